import io
import zipfile
from datetime import timedelta

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage, storages
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from curation.dictionary.models import Recording
from curation.jobs.models import Job
from curation.operations import archive
from curation.operations.backups import NAME, stored_backups
from curation.operations.tasks import back_up_daily
from curation.pairs.services import create_pair
from tests.helpers import add_translations, make_member, run_jobs

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _no_stored_backups():
    for _made, name in stored_backups():
        storages["backups"].delete(name)


def every_row():
    kept = [m for m in apps.get_models(include_auto_created=True) if m._meta.app_label not in archive.NOT_KEPT]
    return {model._meta.label: list(model._base_manager.order_by("pk").values_list()) for model in kept}


def contents(path):
    with zipfile.ZipFile(path) as backup:
        return {name: backup.read(name) for name in backup.namelist() if name != "manifest.json"}


@pytest.fixture
def recording(pair):
    word = add_translations(pair, [("tidur", "saré"), ("=a", 'کتاب "x"\\')])[0].target
    return Recording.objects.create(word=word, speaker=make_member(pair), file=ContentFile(b"sound", "sare.wav"))


def test_a_backup_comes_back_whole_and_what_it_replaces_is_kept(recording, tmp_path):
    before, name, path = every_row(), recording.file.name, tmp_path / "site.zip"
    call_command("backup", path)
    recording.delete()
    create_pair("ind", "jav")
    with pytest.raises(CommandError, match="--replace"):
        call_command("restore", path)
    call_command("restore", path, "--replace")
    assert every_row() == before
    with default_storage.open(name) as file:
        assert file.read() == b"sound"
    assert len(stored_backups()) == 1
    assert create_pair("ind", "sun").pk > recording.word.pair_id


@pytest.mark.parametrize("damage", ["cut short", "flipped", "another zip", "newer"])
def test_a_bad_backup_changes_nothing(recording, tmp_path, damage):
    before, path = every_row(), tmp_path / "site.zip"
    call_command("backup", path)
    data = path.read_bytes()
    if damage == "cut short":
        path.write_bytes(data[: len(data) // 2])
    elif damage == "flipped":
        path.write_bytes(
            data.replace(b"files/" + recording.file.name.encode(), b"x" * (6 + len(recording.file.name)), 1)
        )
    else:
        with zipfile.ZipFile(path, "w") as other:
            other.writestr("manifest.json" if damage == "newer" else "a", '{"format":1,"migrations":[["pairs","9"]]}')
    with pytest.raises(CommandError, match="newer" if damage == "newer" else "damaged"):
        call_command("restore", path, "--replace")
    assert every_row() == before


def test_a_backup_is_one_moment_and_holds_up_no_writer(pair, monkeypatch):
    write_table, other = archive._write_table, connection.copy()

    def write_while_the_site_changes(backup, table):
        with other.cursor() as cursor:
            cursor.execute("INSERT INTO pairs_dialect (pair_id, name) VALUES (%s, %s)", [pair.pk, table._meta.label])
        write_table(backup, table)

    monkeypatch.setattr(archive, "_write_table", write_while_the_site_changes)
    archive.write(output := io.BytesIO())
    other.close()
    assert pair.dialects.count() > 10
    assert len(contents(output)["tables/pairs.dialect.jsonl"].splitlines()) == 1


def test_a_lost_file_is_named_and_the_rest_is_saved(recording):
    default_storage.delete(recording.file.name)
    assert archive.write(io.BytesIO()) == [recording.file.name]


def test_one_backup_is_made_a_day_and_old_ones_go(pair):
    for days in range(2, 2 + settings.BACKUPS_KEPT):
        storages["backups"].save((timezone.now() - timedelta(days)).strftime(NAME), ContentFile(b"old"))
    back_up_daily()
    run_jobs()
    Job.objects.all().delete()
    back_up_daily()
    assert not Job.objects.exists()
    assert len(stored_backups()) == settings.BACKUPS_KEPT
    assert stored_backups()[0][0] > timezone.now() - timedelta(hours=1)
