import pytest

from curation.jobs.execution import execute
from curation.translating import live
from inference.sentences import translators


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setitem(translators._CLASSES, "default", "tests.translating.toy:Quick")


@pytest.fixture
def worker(monkeypatch):
    """An interactive worker that is done before the web process looks."""
    ask = live._ask

    def ask_and_answer(*arguments, **request):
        jobs, is_new = ask(*arguments, **request)
        for job in jobs.all():
            execute(job.pk)
        return jobs, is_new

    monkeypatch.setattr(live, "_ask", ask_and_answer)
