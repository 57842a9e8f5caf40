import json
import sys
from secrets import token_hex

import pytest
from django.core.management import call_command

from curation.pairs.models import Role
from tests.helpers import api_for, client_for, make_member
from tests.site import ROOT, Site


def unmigrated_site(folder, **environment):
    return Site(folder / "home", [sys.executable, ROOT / "manage.py"], LEXSPHERE_SECRET_KEY=token_hex(), **environment)


def test_the_deployment_checks_are_clean_behind_https(tmp_path):
    site = unmigrated_site(tmp_path, LEXSPHERE_PUBLIC_URL="https://kamus.example")
    assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING").stdout


@pytest.mark.django_db
def test_the_models_have_their_migrations():
    call_command("makemigrations", "--check", "--dry-run", "--noinput")


def test_the_web_process_loads_no_machine_learning_and_logs_json(tmp_path):
    script = (
        "import logging, sys, lexsphere.wsgi, lexsphere.urls;"
        "heavy = {'torch', 'lightgbm', 'spacy', 'sklearn'};"
        "logging.getLogger('curation').warning('%s', sorted(heavy & set(sys.modules)))"
    )
    logged = unmigrated_site(tmp_path, LEXSPHERE_LOG_FORMAT="json").run("shell", "-v0", "-c", script).stderr
    assert json.loads(logged)["message"] == "[]"


def test_pages_allow_no_inline_script_and_no_other_host(db, client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_writes_are_limited_for_each_person(pair, settings):
    settings.MAX_WRITES_A_MINUTE = 2
    eager, other = api_for(make_member(pair)), api_for(make_member(pair))
    codes = [eager.put("/api/v1/pairs/ind-min/me/", {"agreed": True}).status_code for _ in range(5)]
    assert (codes[0], 429 in codes) == (200, True)
    assert other.put("/api/v1/pairs/ind-min/me/", {"agreed": True}).status_code == 200


def test_an_oversized_upload_is_refused_unread(pair):
    client = client_for(make_member(pair, Role.ADMIN))
    response = client.post("/pairs/ind-min/imports/", b"", "text/plain", CONTENT_LENGTH=str(2**40))
    assert (response.status_code, "at most 256 MB" in response.text) == (413, True)


def test_a_null_character_in_an_address_is_refused(pair):
    assert api_for(make_member(pair)).get("/api/v1/pairs/?page=%00").status_code == 400
