"""Parts with a home each, as if on separate machines. They share PostgreSQL, Redis and a stand-in for S3."""

import io
import os
import subprocess
import sys
import zipfile
from contextlib import ExitStack, suppress

import boto3
import httpx
import pytest

from tests.faults.campaign import MID_TRAINING, Campaign, fault_settings
from tests.servers import free_port, wait_for
from tests.site import needs_servers, prepared_site

pytestmark = [needs_servers, pytest.mark.stack]


def answers(address):
    with suppress(httpx.TransportError):
        return httpx.get(address, trust_env=False, timeout=60)


@pytest.fixture
def s3(monkeypatch):
    """A bucket on a loopback server, and the settings that lead there and nowhere else."""
    port = free_port()
    settings = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": "dummy",
        "AWS_SECRET_ACCESS_KEY": "dummy",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": "127.0.0.1",
    }
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    command = [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: answers(f"{settings['AWS_ENDPOINT_URL']}/moto-api/data.json"), "the stand-in for S3")
            bucket = boto3.Session().resource("s3").create_bucket(Bucket="lexsphere")
            yield bucket, settings | {"LEXSPHERE_S3_BUCKET": bucket.name}
        finally:
            server.kill()


def test_parts_that_share_no_disk_make_one_site(s3, tmp_path):
    bucket, settings = s3
    settings |= fault_settings(tmp_path) | {"LEXSPHERE_SECRET_KEY": "the same on every machine"}
    with prepared_site(tmp_path, **settings) as site, ExitStack() as machines:
        campaign = Campaign(site)
        ports = [free_port(), free_port()]
        parts = [("web", "--processes=1", f"--port={port}") for port in ports]
        parts += [("worker", "train"), ("worker", "train"), ("worker", "interactive")]
        for number, part in enumerate(parts):
            machines.enter_context(site.running(*part, LEXSPHERE_HOME=str(tmp_path / f"machine {number}")))
        first, second = (f"http://127.0.0.1:{port}" for port in ports)
        wait_for(lambda: answers(f"{first}/ready/") and answers(f"{second}/ready/"), "the web servers")
        campaign.wait_until_idle()

        # A file goes from one web server to the worker, and is confirmed through the other.
        campaign.url = first
        upload = campaign.upload(100)
        campaign.url = second
        assert campaign.finished(campaign.post(upload + "confirm/", json={})["job"])["state"] == "done"
        assert campaign.get(upload)["added"] == 100

        # A card is dealt by one, and a phone that heard nothing sends its answer to both.
        answer = campaign.draft_answer()
        campaign.url = first
        assert campaign.send(answer) == "saved"
        campaign.url = second
        assert campaign.send(answer) == "duplicate"
        campaign.assert_no_answer_is_lost()

        # While one worker trains, the other is given the same message, as after Redis's visibility timeout.
        campaign.wait_until_idle()
        with campaign.gate(MID_TRAINING) as held:
            job = campaign.retrain()
            held()
            campaign.deliver("run_job", job, queue="train")
            campaign.deliver("curation.operations.tasks.back_up_daily", queue="train")
            (backup,) = wait_for(lambda: list(bucket.objects.filter(Prefix="backups/")), "the backup")
        assert campaign.finished(job).items() >= {"state": "done", "attempts": 1}.items()
        assert campaign.serving == 2 == campaign.count("training_modelrun")
        campaign.assert_guesses()

        model = f"files/{campaign.sql('SELECT archive FROM training_modelrun WHERE number = 1')[0]}"
        with zipfile.ZipFile(io.BytesIO(backup.get()["Body"].read())) as archive:
            assert archive.read(model) == bucket.Object(model).get()["Body"].read()
            assert answer["id"] in archive.read("tables/review.answer.jsonl").decode()
        assert backup.key.removeprefix("backups/") in campaign.page("/status/")
        kept = {path.name for path in tmp_path.glob("machine */**/*") if path.is_file() and path.suffix != ".lock"}
        assert kept <= {"secret-key"}
        assert "Traceback" not in site.output
