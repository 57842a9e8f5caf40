"""The package as pip installs it, away from the checkout.

The environment borrows this one's dependencies. With CLEAN_INSTALL=1 it gets its own, which takes minutes, and the
last commit is installed from git too.
"""

import os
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
from tests.servers import wait_for
from tests.site import ROOT, prepared_site
from tests.site_wide.community import table
from tests.training.toy import NEW, pairs, translate

IS_CLEAN = bool(os.environ.get("CLEAN_INSTALL"))
PIP = [sys.executable, "-m", "pip", "--quiet"]

pytestmark = [pytest.mark.stack, pytest.mark.timeout(3600 if IS_CLEAN else 600)]


@pytest.fixture(params=["wheel", "git"] if IS_CLEAN else ["wheel"])
def command(request, tmp_path):
    package, environment = f"git+{ROOT.as_uri()}", tmp_path / "venv"
    if request.param == "wheel":
        subprocess.run([*PIP, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("*.whl")
    venv.create(environment)
    paths = sysconfig.get_paths("venv", vars={"base": environment, "platbase": environment})
    options = ["--no-compile"] if IS_CLEAN else ["--no-compile", "--no-deps"]
    subprocess.run([*PIP, "--python", environment, "install", *options, package], check=True, cwd=tmp_path)
    if not IS_CLEAN:
        Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    yield [shutil.which("lexsphere", path=paths["scripts"])]
    shutil.rmtree(environment)


def test_the_installed_package_runs_the_whole_loop_through_the_api(command, tmp_path):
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
        if not IS_CLEAN:  # the default engine takes longer, and needs the most dependencies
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
