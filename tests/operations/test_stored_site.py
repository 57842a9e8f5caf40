"""What the first release stored must open, whole, in every later one. Never make this fixture again."""

import json
import zipfile
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client

from curation.accounts.models import User
from curation.pairs.models import Pair
from curation.training.guesses import guess
from tests.helpers import PASSWORD, run_jobs
from tests.site import Site
from tests.site_wide.community import crawl
from tests.training.toy import translate

# Made on SQLite by tests.site_wide.community.populate, with the default engine.
STORED = Path(__file__).parent / "fixtures/site-0.1.zip"


@pytest.mark.django_db(transaction=True)
def test_the_first_releases_backup_opens_whole():
    call_command("restore", STORED)
    with zipfile.ZipFile(STORED) as backup:
        tables = [name for name in backup.namelist() if name.startswith("tables/")]
        stored = {Path(name).stem: len(backup.read(name).splitlines()) - 1 for name in tables}
    models = {model._meta.label_lower: model for model in apps.get_models(include_auto_created=True)}
    assert {label: models[label]._base_manager.count() for label in stored} == stored

    client, pair = Client(), Pair.objects.get()
    client.post("/sign-in/", {"login": User.objects.get(is_superuser=True).username, "password": PASSWORD})
    pages = crawl(client, ["/"])
    assert len(pages) > 45
    assert [address for address, response in pages.items() if response.status_code >= 400] == []

    guess(pair, ["sapuna"], anonymous=False, wait=0)
    run_jobs()
    assert guess(pair, ["sapuna"], anonymous=False, wait=0).by_word["sapuna"][0].target == translate("sapuna")


def test_the_embedded_database_is_backed_up_before_it_migrates(tmp_path):
    site = Site(tmp_path / "home")
    site.run("migrate", "operations", "zero")
    assert "before upgrading" in site.run("reset_link").stderr
    with zipfile.ZipFile(next((site.home / "backups").iterdir())) as backup:
        assert "operations" not in {app for app, _name in json.loads(backup.read("manifest.json"))["migrations"]}
