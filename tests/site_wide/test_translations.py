import os
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest

import curation

APPS = sorted(path.parent for path in Path(curation.__file__).parent.glob("*/__init__.py"))
CATALOGUE = "locale/id/LC_MESSAGES/django.po"


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    """Every string that the source marks, as gettext finds it."""
    if not shutil.which("xgettext"):
        pytest.skip("needs GNU gettext")
    copy = tmp_path_factory.mktemp("messages") / "curation"
    shutil.copytree(APPS[0].parent, copy, ignore=shutil.ignore_patterns("locale", "__pycache__", "static"))
    (copy / "locale").mkdir()
    command = [sys.executable, "-m", "django", "makemessages", "-l", "id"]
    subprocess.run(command, cwd=copy, check=True, env=os.environ | {"DJANGO_SETTINGS_MODULE": ""})
    return polib.pofile(copy / CATALOGUE)


def test_the_whole_interface_is_in_indonesian(extracted):
    compiled = [polib.mofile((app / CATALOGUE).with_suffix(".mo")) for app in APPS if (app / CATALOGUE).exists()]
    translated = {entry.msgid_with_context for catalogue in compiled for entry in catalogue}
    assert len(extracted) > 500
    assert [entry.msgid for entry in extracted if entry.msgid_with_context not in translated] == []


def test_the_compiled_catalogues_are_current():
    for path in (app / CATALOGUE for app in APPS if (app / CATALOGUE).exists()):
        source, compiled = (
            {entry.msgid_with_context: entry.msgstr or entry.msgstr_plural for entry in entries}
            for entries in (polib.pofile(path).translated_entries(), polib.mofile(path.with_suffix(".mo")))
        )
        assert compiled == source, path
