from datetime import timedelta

from django.utils import timezone

from curation.jobs.execution import MAX_ATTEMPTS, execute, recover
from curation.jobs.models import Job
from curation.jobs.services import job
from curation.pairs.models import Role
from inference.errors import InputError
from tests.helpers import api_for, client_for, make_member


@job("Adding a dialect", queue="interactive")
def add_dialect(running, name):
    if not name:
        raise InputError("The name is empty.")
    return running.pair.dialects.create(name=name).name


def test_a_message_delivered_twice_runs_once(pair):
    started = add_dialect.start(pair, name="Agam")
    execute(started.pk)
    execute(started.pk)
    started.refresh_from_db()
    assert (started.state, started.result, started.attempts, pair.dialects.count()) == ("done", "Agam", 1, 1)


def test_a_lock_is_held_until_its_job_ends(pair):
    first = add_dialect.start(pair, lock="dialects", name="Agam")
    assert add_dialect.start(pair, lock="dialects", name="Solok") == first
    execute(first.pk)
    assert add_dialect.start(pair, lock="dialects", name="Solok") != first


def test_the_administrator_is_told_of_a_failure_and_a_speaker_is_not(pair):
    execute(add_dialect.start(pair, name="").pk)
    assert "The name is empty." in client_for(make_member(pair, Role.ADMIN)).get("/pairs/ind-min/").text
    assert api_for(make_member(pair)).get("/api/v1/pairs/ind-min/jobs/").data["count"] == 0


def test_a_silent_job_is_run_again_but_not_for_ever(pair):
    alive, cut_off, hopeless = (add_dialect.start(pair, name=name) for name in "abc")
    Job.objects.update(state=Job.State.RUNNING, attempts=1)
    Job.objects.exclude(pk=alive.pk).update(seen_at=timezone.now() - timedelta(minutes=5))
    Job.objects.filter(pk=hopeless.pk).update(attempts=MAX_ATTEMPTS)
    recover()
    states = dict(Job.objects.values_list("pk", "state"))
    assert states == {alive.pk: "running", cut_off.pk: "queued", hopeless.pk: "failed"}
