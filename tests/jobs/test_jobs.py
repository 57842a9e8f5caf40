import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import OperationalError, connection, transaction
from django.utils import timezone

from curation.jobs.execution import MAX_ATTEMPTS, execute, recover
from curation.jobs.models import Job
from curation.jobs.services import job
from curation.pairs.models import Role
from inference.errors import InputError
from tests.helpers import api_for, client_for, make_member, run_jobs
from tests.servers import wait_for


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


in_hand, may_end = threading.Event(), threading.Event()


@job("Holding the write lock", queue="interactive")
def write_slowly(running):
    with transaction.atomic():
        running.pair.dialects.create(name="Agam")
        in_hand.set()
        assert may_end.wait(120)


@job("Losing the database", queue="interactive")
def lose_the_database(running):
    raise OperationalError("database is locked")


@job("Going on for ever", queue="interactive")
def read_for_ever(running):
    Job.objects.update(attempts=2)  # as when another machine has started it again
    wait_for(running.pair.dialects.exists, "a query to be refused")


def as_a_worker(job_id):
    try:
        execute(job_id)
    finally:
        connection.close()


def test_a_job_whose_heartbeat_is_held_up_is_not_taken_for_dead(transactional_db, pair):
    started = write_slowly.start(pair)
    with ThreadPoolExecutor() as worker:
        running = worker.submit(as_a_worker, started.pk)
        try:
            assert in_hand.wait(120)
            recover(silence=timedelta(0), resend_after=timedelta(0))
            execute(started.pk)
            assert Job.objects.values_list("state", "attempts").get() == ("running", 1)
        finally:
            may_end.set()
    running.result()
    assert Job.objects.values_list("state", "attempts").get() == ("done", 1)


def test_a_worker_lets_go_of_a_job_that_another_has_taken_over(transactional_db, pair, caplog):
    execute(read_for_ever.start(pair).pk)
    assert "was taken from this worker" in caplog.text
    assert Job.objects.values_list("state", "attempts").get() == ("running", 2)


def test_trouble_with_the_database_is_tried_again_but_not_for_ever(pair):
    lose_the_database.start(pair)
    run_jobs(allow_failure=True)
    outcome = Job.objects.values_list("state", "attempts", "error").get()
    assert outcome == ("failed", MAX_ATTEMPTS, "OperationalError: database is locked")
