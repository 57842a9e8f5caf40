"""The package as pip installs it, away from the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from uuid import uuid4

import httpx
import pytest

from tests.helpers import PASSWORD
from tests.site import ROOT, prepared_site, wait_for
from tests.site_wide.community import table
from tests.training.toy import NEW, pairs, translate


@pytest.fixture
def command(tmp_path):
    """`lexsphere` from a wheel built here. The environment borrows the dependencies, which take minutes to install."""
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, ROOT], check=True)
    venv.create(tmp_path / "venv")
    paths = sysconfig.get_paths("venv", vars={"base": tmp_path / "venv", "platbase": tmp_path / "venv"})
    install = ["--python", tmp_path / "venv", "install", "--no-deps", "--no-compile", *tmp_path.glob("*.whl")]
    subprocess.run([*pip, *install], check=True)
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return [shutil.which("lexsphere", path=paths["scripts"])]


def test_the_wheel_runs_the_whole_loop_through_the_api(command, tmp_path):
    with prepared_site(tmp_path, command=command) as site, httpx.Client(base_url=site.url, timeout=120) as web:
        site.start()
        page = web.get(site.setup_link, headers={"Accept-Language": "id"})
        assert "Selamat datang" in page.text
        assert web.get("/static/core/site.css").is_success
        account = {"name": "Administrator", "password": PASSWORD}
        web.post(site.setup_link, data=account | {"csrfmiddlewaretoken": web.cookies["csrftoken"]})
        web.cookies.clear()

        def call(method, path, token=None, **options):
            headers = {"Authorization": f"Token {token}"} if token else {}
            response = web.request(method, f"/api/v1/{path}", headers=headers, **options)
            assert response.is_success, response.text
            return response.json() if response.headers.get("Content-Type") == "application/json" else response.text

        def admin(method, path, **options):
            return call(method, f"pairs/ind-min/{path}", key, **options)

        key = call("POST", "tokens/", json=account)["token"]
        call("POST", "pairs/", key, json={"source": "id", "target": "min"})
        admin("PATCH", "training/settings/", json={"engine": "rules"})
        (tmp_path / "seed.csv").write_bytes(table(pairs(0, 80)))
        site.run("import_dictionary", "seed.csv", "--source", "ind", "--target", "min")
        listed = admin("POST", "word-lists/", json={"text": "\n".join(NEW)})
        admin("POST", f"word-lists/{listed['id']}/confirm/", json={})
        wait_for(lambda: admin("GET", "proposals/")["count"], "proposals")

        invitation = admin("POST", "invitations/", json={})["key"]
        for name in ("First speaker", "Second speaker"):
            joined = call("POST", f"join/{invitation}/", json={"name": name, "password": PASSWORD, "agreed": True})
            while cards := call("POST", "pairs/ind-min/cards/", joined["token"], json={"count": 10})["cards"]:
                answers = [answer_to(card) for card in cards]
                call("POST", "pairs/ind-min/answers/", joined["token"], json={"answers": answers})

        job = admin("POST", "models/")
        wait_for(lambda: admin("GET", f"jobs/{job['id']}/")["state"] == "done", "the retraining")
        wait_for(lambda: admin("GET", "reports/")["count"], "a report")
        exported = admin("GET", "export/", params={"format": "tsv", "status": "accepted"})
        assert [tuple(line.split("\t")[:2]) for line in sorted(exported.splitlines()[1:])] == sorted(
            (word, translate(word)) for word in NEW
        )
        site.run("export_dictionary", "--source", "ind", "--target", "min", "--format", "pdf", "--out", "kamus.pdf")
        assert (tmp_path / "kamus.pdf").read_bytes().startswith(b"%PDF")
        assert call("POST", "demo/", key)
        assert "Traceback" not in site.output


def answer_to(card):
    return {
        "id": str(uuid4()),
        "kind": "answer",
        "card": card["id"],
        "typed": [{"spelling": translate(card["headword"])}],
    }
