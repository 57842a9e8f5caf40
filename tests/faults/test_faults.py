"""One site, started by the launcher, goes through every fault in turn. A corrupt model is in tests/training."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.faults.campaign import (
    MID_ANSWER,
    MID_CHANGE_OF_MODEL,
    MID_IMPORT,
    PAIR,
    STARTED_AGAIN,
    Campaign,
    fault_settings,
)
from tests.servers import wait_for
from tests.site import needs_servers, prepared_site

pytestmark = pytest.mark.stack


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    with prepared_site(folder, own_postgres=True, **fault_settings(folder)) as site:
        campaign = Campaign(site)
        campaign.let_a_minute_pass()
        site.start()
        campaign.wait_until_idle()
        yield campaign


@pytest.fixture
def campaign(started):
    """Whatever the fault, afterwards no job is stuck, a model serves, and every answer is there once."""
    started.sql("UPDATE jobs_job SET attempts = 1, state = 'done' WHERE finished_at IS NOT NULL")
    assert STARTED_AGAIN not in started.page(PAIR)
    started.answer()
    yield started
    started.wait_until_idle()
    started.assert_guesses()
    started.answer()
    started.assert_no_answer_is_lost()


def is_ready(campaign):
    with suppress(httpx.HTTPError):
        return campaign.request("GET", "/ready/")


def test_the_worker_is_killed_in_mid_training(campaign):
    old = campaign.serving
    with campaign.gate(MID_CHANGE_OF_MODEL) as held:
        job = campaign.retrain()
        held().kill()
    assert campaign.serving == old
    campaign.assert_guesses()
    campaign.answer()

    campaign.let_a_minute_pass()
    assert campaign.finished(job).items() >= {"state": "done", "attempts": 2}.items()
    assert campaign.serving == old + 1 == campaign.count("training_modelrun")
    assert STARTED_AGAIN in campaign.page(PAIR)


def test_the_worker_is_killed_in_mid_import(campaign):
    def sizes():
        return [campaign.count(f"dictionary_{table}") for table in ("word", "translation", "origin")]

    upload, before = campaign.upload(100), sizes()
    with campaign.gate(MID_IMPORT) as held:
        job = campaign.post(upload + "confirm/", json={})["job"]
        held().kill()
    assert (sizes(), campaign.get(upload)["state"]) == (before, "pending")

    campaign.let_a_minute_pass()
    assert campaign.finished(job).items() >= {"state": "done", "attempts": 2}.items()
    assert campaign.get(upload).items() >= {"state": "imported", "added": 100}.items()
    assert sizes()[1:] == [before[1] + 100, before[2] + 100]
    assert STARTED_AGAIN in campaign.page(PAIR)


def test_an_answer_given_during_an_import_is_saved(campaign):
    upload, answer = campaign.upload(100), campaign.draft_answer()
    with ThreadPoolExecutor() as phone, campaign.gate(MID_IMPORT) as held:
        job = campaign.post(upload + "confirm/", json={})["job"]
        held()
        sending = phone.submit(campaign.send, answer)
        if campaign.site.environment["DATABASE_URL"]:
            assert sending.result() == "saved"
        else:  # SQLite has one writer at a time
            assert wait([sending], timeout=1).not_done
    assert (sending.result(), campaign.finished(job)["state"]) == ("saved", "done")


def test_the_web_server_is_killed_in_mid_answer(campaign):
    answer, server = campaign.draft_answer(), campaign.site.part("web")
    with ThreadPoolExecutor() as phone, campaign.gate(MID_ANSWER) as held:
        sending = phone.submit(campaign.send, answer)
        for process in (held(), server):
            process.kill()
    assert isinstance(sending.exception(), httpx.TransportError)
    campaign.assert_no_answer_is_lost()

    wait_for(lambda: "stopped, and is being started again" in campaign.site.output.partition("`web ")[2], "a restart")
    wait_for(lambda: is_ready(campaign), "the web server")
    assert [campaign.send(answer), campaign.send(answer)] == ["saved", "duplicate"]


@needs_servers
def test_redis_is_stopped(campaign):
    old, parts = campaign.serving, campaign.site.process.children()
    campaign.site.redis.stop()
    try:
        job = campaign.retrain()
        campaign.answer()
        assert campaign.get("lookup/", q="lalalaka", guess=True)["guess_state"] == "pending"
        assert is_ready(campaign).json() == {"database": True, "broker": False}
        assert "The broker does not answer" in campaign.page("/status/")
        assert (campaign.get(f"jobs/{job}/")["state"], campaign.serving) == ("queued", old)
    finally:
        campaign.site.redis.start()

    campaign.let_a_minute_pass()
    assert campaign.finished(job).items() >= {"state": "done", "attempts": 1}.items()
    assert campaign.site.process.children() == parts


@needs_servers
def test_postgres_crashes_in_mid_training(campaign):
    old, answer, parts = campaign.serving, campaign.draft_answer(), campaign.site.process.children()
    with campaign.gate(MID_CHANGE_OF_MODEL) as held:
        job = campaign.retrain()
        held()
        campaign.site.postgres.stop()
    try:
        with pytest.raises(httpx.HTTPStatusError, match="Server error"):
            campaign.send(answer)
        with pytest.raises(httpx.HTTPStatusError, match="503"):
            campaign.request("GET", "/ready/")
        wait_for(lambda: f"Job {job} waits for the database" in campaign.site.output, "the worker to notice")
    finally:
        campaign.site.postgres.start()

    assert campaign.send(answer) == "saved"
    assert campaign.finished(job).items() >= {"state": "done", "attempts": 2}.items()
    assert campaign.serving == old + 1
    assert STARTED_AGAIN in campaign.page(PAIR)
    assert campaign.site.process.children() == parts


@contextmanager
def full_disk(folder):
    """The folder's files, on a small file system of their own that has no room left."""
    kept = shutil.copytree(folder, folder.with_name("kept"))
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("needs to mount a tmpfs")
    try:
        shutil.copytree(kept, folder, dirs_exist_ok=True)
        (folder / "ballast").write_bytes(bytes(shutil.disk_usage(folder).free))
        yield
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


def test_the_disk_of_the_models_is_full(campaign):
    old, models = campaign.serving, campaign.site.home / "files" / "models"
    with full_disk(models):
        files = sorted(models.iterdir())
        assert campaign.finished(campaign.retrain())["state"] == "failed"
        assert (campaign.serving, sorted(models.iterdir())) == (old, files)
        assert "No space left on device" in campaign.page(PAIR)
        campaign.assert_guesses()
        campaign.answer()
    assert campaign.finished(campaign.retrain())["state"] == "done"
    assert campaign.serving == old + 1
