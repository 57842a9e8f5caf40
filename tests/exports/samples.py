"""A small dictionary with one of everything, and readers of our files that we did not write."""

import csv
import io
import json
import shutil
import subprocess
import zipfile
from datetime import UTC, datetime

import openpyxl
import pytest

from curation.dictionary.models import Example, Origin, Side, Status, Translation, Word
from curation.dictionary.services import WordSpec, ensure_translations, ensure_words
from curation.exports.selectors import export_of
from curation.imports.models import Import
from tests.helpers import make_member

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext, from poppler-utils")
LIFT_ID = "biso_0b0e1f6c-5a0f-4b0e-9d55-3f1c2a7e8d90"


def add(pair, source, target, *origins, status=Status.IMPORTED, dialects=(), labels=(), **fields):
    """A word is a spelling or a WordSpec. An origin is an Import or a Membership."""
    ids = [
        ensure_words(pair, side, [word if isinstance(word, WordSpec) else WordSpec(word)])[0]
        for side, word in ((Side.SOURCE, source), (Side.TARGET, target))
    ]
    [pk] = ensure_translations(pair, [tuple(ids)], status)
    if fields:
        Translation.objects.filter(pk=pk).update(**fields)
    link = Translation.objects.get(pk=pk)
    for origin in origins:
        kind = (
            {"kind": "import", "batch": origin} if isinstance(origin, Import) else {"kind": "speaker", "member": origin}
        )
        Origin.objects.create(translation=link, **kind)
    link.dialects.add(*(pair.dialects.get_or_create(name=name)[0] for name in dialects))
    link.labels.add(*(pair.labels.get_or_create(name=name)[0] for name in labels))
    return link


def make_import(pair, licence="CC0 1.0", credit="A word list", **fields):
    return Import.objects.create(pair=pair, name="list.csv", licence=licence, credit=credit, **fields)


def restrict(word):
    Word.objects.filter(pk=word.pk).update(restricted=True)


def fill_sample(pair):
    """Six pairs in the dictionary, and three that must stay out of a default export."""
    book = make_import(pair, "CC BY 4.0", "Kamus <Lama> & Sons")
    named = make_member(pair, name="Named Speaker", credit_by_name=True)
    shy = make_member(pair, name="Shy Speaker")
    accepted = {"status": Status.ACCEPTED, "accepted_at": datetime(2025, 8, 17, 12, tzinfo=UTC)}
    water = add(pair, "air", "aia", shy, votes_for=3, votes_against=1, dialects=["Agam"], **accepted)
    add(pair, "air", "ayia", named, votes_for=2, dialects=["Pasisia"], labels=["archaic"], **accepted)
    can = add(pair, WordSpec("bisa", "verb", "", "can"), WordSpec("biso", "verb"), book)
    add(pair, WordSpec("bisa", "noun", "", "venom"), WordSpec("biso", "noun"), book)
    add(pair, "yang", "nan", book)
    add(pair, "=itu", "=a", book)
    Word.objects.filter(pk=can.target_id).update(external_id=LIFT_ID)
    Example.objects.create(word=water.target, text="Aia tu janiah.", translation="Air itu jernih.")
    Example.objects.create(word=water.target, text="Aia untuak inyiak.", translation="Air untuk kakek.")
    add(pair, "padi", "padih", status=Status.PROPOSED, probability=0.25)
    add(pair, "nasi", "nasiak", status=Status.REJECTED)
    restrict(add(pair, "harimau", "inyiak", book).target)


def exported(pair, format, **choices):
    return b"".join(export_of(pair, {"format": format, **choices}, may_see_restricted=True).blocks())


def json_lines(data):
    return [json.loads(line) for line in data.splitlines()]


def table(data, delimiter=","):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def pdf_text(data, *options):
    return subprocess.run(
        ["pdftotext", *options, "-", "-"], input=data, capture_output=True, check=True
    ).stdout.decode()


def text_of(data, format):
    if format == "pdf":
        return " ".join(pdf_text(data).split())
    if format == "xlsx":
        return " ".join(str(cell) for sheet in workbook(data) for row in sheet.values for cell in row)
    return b" ".join(unzipped(data).values()).decode() if format == "cldf" else data.decode()


def body(response):
    assert response.status_code == 200, response.content
    return b"".join(response.streaming_content)
