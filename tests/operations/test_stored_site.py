"""What a release stored must open, whole, in every later one. Never make these fixtures again."""

import json
import zipfile
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client

from curation.accounts.models import User
from curation.classifying.services import label
from curation.pairs.models import Pair
from curation.training.guesses import guess
from curation.translating import serving
from tests.classifying.samples import opinions
from tests.helpers import PASSWORD, run_jobs
from tests.site import Site
from tests.site_wide.community import crawl
from tests.training.toy import translate
from tests.translating.toy import sentences

# Made on SQLite by tests.site_wide.community.populate, with the default engine. The second also has the default
# translator and classifier, and an English-Hindi pair with the transfer engine.
FIXTURES = Path(__file__).parent / "fixtures"


def open_whole(name):
    call_command("restore", FIXTURES / name)
    with zipfile.ZipFile(FIXTURES / name) as backup:
        tables = [name for name in backup.namelist() if name.startswith("tables/")]
        stored = {Path(name).stem: len(backup.read(name).splitlines()) - 1 for name in tables}
    models = {model._meta.label_lower: model for model in apps.get_models(include_auto_created=True)}
    assert {label: models[label]._base_manager.count() for label in stored} == stored

    client, pair = Client(), Pair.objects.get(slug="ind-min")
    client.post("/sign-in/", {"login": User.objects.get(is_superuser=True).username, "password": PASSWORD})
    pages = crawl(client, ["/"])
    assert len(pages) > 45
    assert [address for address, response in pages.items() if response.status_code >= 400] == []

    guess(pair, ["sapuna"], anonymous=False, wait=0)
    run_jobs()
    assert guess(pair, ["sapuna"], anonymous=False, wait=0).by_word["sapuna"][0].target == translate("sapuna")
    return pair


@pytest.mark.django_db(transaction=True)
def test_the_first_releases_backup_opens_whole():
    assert open_whole("site-0.1.zip").corpora.exists()


@pytest.mark.django_db(transaction=True)
def test_the_second_releases_translators_and_classifiers_work():
    pair, hindi = open_whole("site-0.2.zip"), Pair.objects.get(slug="eng-hin")
    given, expected = sentences(1, seed=0)[0]
    assert serving.translate(pair, [given], engine="default")[0].text == expected
    assert serving.translate(hindi, ["The girl saw the boy."], engine="transfer")[0].text == "लड़की ने लड़के को देखा।"

    texts, labels = zip(*opinions(4, seed=1), strict=True)
    for classifier in pair.classifiers.all():
        labelling = label(pair, classifier, by=classifier.created_by, text="\n".join(texts))
        run_jobs()
        assert tuple(labelling.lines.values_list("label", flat=True)) == labels
    assert {classifier.engine for classifier in pair.classifiers.all()} == {"default", "naive-bayes"}


def test_the_embedded_database_is_backed_up_before_it_migrates(tmp_path):
    site = Site(tmp_path / "home")
    site.run("migrate", "operations", "zero")
    assert "before upgrading" in site.run("reset_link").stderr
    with zipfile.ZipFile(next((site.home / "backups").iterdir())) as backup:
        assert "operations" not in {app for app, _name in json.loads(backup.read("manifest.json"))["migrations"]}
