import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.experiments import jobs
from curation.experiments.models import Experiment
from curation.jobs.execution import execute
from curation.pairs.models import Role
from tests.experiments.samples import PAIRS
from tests.helpers import add_translations, api_for, client_for, make_member, run_jobs


@pytest.fixture
def researcher(pair):
    add_translations(pair, PAIRS)
    return make_member(pair, Role.RESEARCHER)


def start(member, **plan):
    return api_for(member).post(f"/api/v1/pairs/{member.pair.slug}/experiments/", {"engines": ["copy"]} | plan)


def address(member, started):
    return f"/api/v1/pairs/{member.pair.slug}/experiments/{started.data['id']}/"


def test_an_experiment_gives_way_to_other_jobs_and_keeps_its_own_pairs(pair, researcher, monkeypatch):
    monkeypatch.setattr(jobs, "TURN_SECONDS", 0)
    started = start(researcher, engines=["rules", "copy"], folds=2)
    execute(started.data["job"]["id"])
    partial = api_for(researcher).get(address(researcher, started)).data
    assert (partial["is_complete"], partial["job"]["state"], len(partial["results"])) == (False, "queued", 1)
    assert "Waiting for a worker" in client_for(researcher).get(Experiment.objects.get().get_absolute_url()).text
    add_translations(pair, [(f"baru{n}", f"baru{n}") for n in range(20)])
    run_jobs()
    results = api_for(researcher).get(address(researcher, started)).data["results"]
    assert [(each["engine"], each["first"], each["total"]) for each in results] == [
        ("rules", 1, len(PAIRS)),
        ("copy", 1 / 3, len(PAIRS)),
    ]
    assert Experiment.objects.get().snapshot is None


def test_the_report_has_the_folds_the_sweep_and_the_table_against_rules(pair, researcher):
    client = client_for(researcher)
    form = {"engines": ["bilstm-small"], "sweep": "small", "split": "pair", "folds": 2, "first_only": "on"}
    report = client.post(f"/pairs/{pair.slug}/experiments/", form).url
    assert client.get(report + "sweep.svg").status_code == 404
    run_jobs()
    page = client.get(report).text
    assert all(text in page for text in ("BPE 300, small", "By word pair", "sweep.svg", "Rules wrong"))
    assert "Vocabulary size" in client.get(report + "sweep.svg").text
    assert b"".join(client.get(report + "folds.csv").streaming_content).count(b"-small,pair,1,") == 8


def test_too_few_words_is_refused_at_once(pair):
    assert "at least 50" in start(make_member(pair, Role.RESEARCHER)).data["detail"]


def test_one_experiment_runs_at_a_time_and_full_size_needs_an_administrator(pair, researcher):
    assert "at least one engine" in start(researcher, engines=[]).data["detail"]
    assert "only an administrator" in start(researcher, sweep="full").data["detail"]
    assert start(make_member(pair, Role.SPEAKER)).status_code == 403
    assert start(make_member(pair, Role.ADMIN), engines=["bilstm"]).status_code == 202
    assert "running already" in start(researcher).data["detail"]


def test_only_its_author_or_an_administrator_deletes_an_experiment(pair, researcher):
    started = start(researcher)
    assert api_for(make_member(pair, Role.RESEARCHER)).delete(address(researcher, started)).status_code == 403
    assert api_for(researcher).delete(address(researcher, started)).status_code == 204
    run_jobs()
    assert not Experiment.objects.exists()


def test_deleting_an_experiment_stops_it_in_the_middle_of_a_fold(researcher, monkeypatch):
    reached = []

    def deleted_meanwhile(evidence, plan, engine, fold, progress):
        Experiment.objects.all().delete()
        reached.append("before")
        progress(0.5)
        reached.append("after")

    monkeypatch.setattr(jobs, "_CHECK_SECONDS", 0)
    monkeypatch.setattr(jobs, "run_trial", deleted_meanwhile)
    start(researcher)
    run_jobs()
    assert reached == ["before"]


def test_the_list_takes_no_more_queries_for_more_experiments(pair, researcher):
    client, counts = client_for(researcher), set()
    for _ in range(3):
        start(researcher, tested=1)
        run_jobs()
        with CaptureQueriesContext(connection) as captured:
            assert "Copy the word" in client.get(f"/pairs/{pair.slug}/experiments/").text
        counts.add(len(captured))
    assert len(counts) == 1
