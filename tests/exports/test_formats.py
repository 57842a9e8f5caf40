import io
import subprocess
import sys
import zipfile
from functools import cache

import pytest
from django.db.models import TextField, Value
from django.db.models.functions import Concat
from lxml import etree
from openpyxl.utils.escape import unescape
from pycldf import Dataset

from curation.dictionary.models import Example, Status, Word
from curation.dictionary.services import WordSpec
from curation.exports.formats import FORMATS
from curation.exports.formats.cldf import METADATA
from curation.exports.spreadsheets import csv_response
from curation.pairs.services import create_pair
from inference.errors import InputError
from tests.exports.samples import (
    LIFT_ID,
    add,
    body,
    exported,
    fill_sample,
    json_lines,
    make_import,
    needs_poppler,
    table,
    text_of,
    unzipped,
    workbook,
)
from tests.shared import SHARED, needs_shared

every_format = pytest.mark.parametrize(
    "format", [pytest.param(name, marks=[needs_poppler] * (name == "pdf")) for name in FORMATS]
)
FORMULAS = ["=1+1", "+A1", "-an", "@SUM(A1)", "'=a", "{=A1}", "<r>a<b</r>", "_x0041_", "http://example.org"]
AWKWARD = 'a\t"b"\r\n<c> & ]]> \\lx #d $e$ \x0b'
TEI = {"t": "http://www.tei-c.org/ns/1.0"}


@cache
def schema(format):
    return etree.RelaxNG(
        file=SHARED / "formats" / {"lift": "lift/lift-0.13.rng", "tei": "tei/TEILex0-0.9.4.rng"}[format]
    )


def add_awkward(pair):
    link = add(
        pair, '"<&', WordSpec("#\\a,b", "<n>", "&", '"'), make_import(pair, AWKWARD, AWKWARD), dialects=[AWKWARD]
    )
    for word in (link.source, link.target):
        Example.objects.create(word=word, text=AWKWARD, translation=AWKWARD)
    Example.objects.create(word=link.target, text="With no translation")


def cldf(data, folder):
    zipfile.ZipFile(io.BytesIO(data)).extractall(folder)
    return Dataset.from_metadata(folder / METADATA)


@every_format
def test_a_file_has_the_dictionary_and_its_credits_and_nothing_private(sample, format):
    text = text_of(exported(sample, format), format)
    for wanted in (
        "aia",
        "nan",
        "=a",
        "venom",
        "Agam",
        "archaic",
        "Aia tu janiah.",
        "CC BY 4.0",
        "Lama",
        "CC BY-SA 4.0",
    ):
        assert wanted in text
    for unwanted in ("padih", "nasiak", "inyiak", "harimau", "Shy", "unchecked"):
        assert unwanted not in text
    assert ("Named Speaker" in text) == (format not in ("csv", "tsv", "jsonl"))


@every_format
@pytest.mark.parametrize("is_demo", [True, False])
def test_model_written_pairs_are_labelled(db, format, is_demo):
    pair = create_pair("ind", "min", is_demo=is_demo)
    add(pair, "air", "aia", make_import(pair, model_written=not is_demo))
    assert "model-written and unchecked" in text_of(exported(pair, format), format)


def test_only_the_model_written_rows_carry_the_notice(pair):
    guessed = make_import(pair, model_written=True)
    add(pair, "a", "a", guessed)
    add(pair, "b", "b", guessed, status=Status.ACCEPTED)
    add(pair, "c", "c", make_import(pair))
    notices = [row["notice"] for row in json_lines(exported(pair, "jsonl"))]
    assert notices == ["model-written and unchecked", "model-written, since accepted", ""]


def test_tsv_starts_with_source_and_target_and_tells_how_each_pair_is_known(sample):
    data = exported(sample, "tsv")
    assert data.startswith(b"source\ttarget\t")
    columns = ("status", "origin", "votes_for", "votes_against", "licence")
    rows = {row["target"]: row for row in table(data, "\t")}
    assert [rows["aia"][column] for column in columns] == ["accepted", "speaker", "3", "1", "CC BY-SA 4.0"]
    assert [rows["nan"][column] for column in columns] == ["imported", "import", "0", "0", "CC BY 4.0"]
    assert (rows["aia"]["date"], rows["nan"]["credit"]) == ("2025-08-17", "Kamus <Lama> & Sons")


def test_nothing_becomes_a_formula(pair, tmp_path):
    for text in FORMULAS:
        link = add(pair, text, WordSpec(text, text, text, text), make_import(pair, text, text), labels=[text])
        Example.objects.create(word=link.target, text=text, translation=text)
    archive = exported(pair, "cldf")
    tables = [table(exported(pair, "csv")), table(exported(pair, "tsv"), "\t")]
    tables += [table(data) for name, data in unzipped(archive).items() if name.endswith(".csv")]
    assert not [cell for rows in tables for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]

    book = workbook(exported(pair, "xlsx"))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    spellings = {unescape(cell.value) for cell in book.active["A"][1:]}
    assert spellings == {row["Headword"] for row in cldf(archive, tmp_path)["EntryTable"]} == set(FORMULAS)
    assert {row["source"] for row in json_lines(exported(pair, "jsonl"))} == set(FORMULAS)


def test_other_downloads_escape_text_and_leave_numbers():
    response = csv_response('a"b.csv', ["=word", "n", "none"], iter([("-an", -1, None)]))
    assert body(response).decode() == "\ufeff'=word,n,none\r\n'-an,-1,\r\n"
    assert response["Content-Disposition"] == 'attachment; filename="a\\"b.csv"'


def test_excel_refuses_a_cell_that_it_would_cut_short(pair):
    Example.objects.create(word=add(pair, "air", "aia").target, text="a" * 40_000)
    with pytest.raises(InputError, match="Row 2"):
        exported(pair, "xlsx")


@needs_shared
@pytest.mark.parametrize("format", ["lift", "tei"])
def test_xml_passes_its_schema_empty_or_full(pair, format):
    schema(format).assertValid(etree.fromstring(exported(pair, format)))
    fill_sample(pair)
    add_awkward(pair)
    for headword in ("source", "target"):
        tree = etree.fromstring(exported(pair, format, headword=headword, status=Status.values, restricted=True))
        schema(format).assertValid(tree)


def test_cldf_passes_its_validator_empty_or_full(pair, tmp_path):
    assert cldf(exported(pair, "cldf"), tmp_path / "empty").validate()
    fill_sample(pair)
    add_awkward(pair)
    dataset = cldf(exported(pair, "cldf", status=Status.values), tmp_path)
    done = subprocess.run([sys.executable, "-m", "pycldf", "validate", tmp_path / METADATA], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    headwords = {row["ID"]: row["Headword"] for row in dataset["EntryTable"]}
    senses = {(headwords[row["Entry_ID"]], row["Description"], row["Votes_For"]) for row in dataset["SenseTable"]}
    assert len(senses) == 8 and {("aia", "air", 3), ("=a", "=itu", 0), ("#\\a,b", '"<&', 0)} < senses


def test_an_empty_dictionary_gives_valid_tables(pair):
    assert exported(pair, "jsonl") == b""
    assert exported(pair, "csv").decode("utf-8-sig").startswith("source,target,") and not table(exported(pair, "csv"))
    assert [row[:2] for row in workbook(exported(pair, "xlsx")).active.values] == [("source", "target")]
    assert exported(pair, "mdf").startswith(b"\\_sh ") and b"\\lx" not in exported(pair, "mdf")


def test_lift_keeps_imported_ids_and_gives_the_same_ones_each_time(sample):
    data = exported(sample, "lift")
    tree = etree.fromstring(data)
    [entry] = tree.xpath("entry[@id=$id]", id=LIFT_ID)
    assert entry.get("guid") == LIFT_ID[-36:]
    assert entry.xpath("lexical-unit/form[@lang='min']/text/text()") == ["biso"]
    assert entry.xpath("sense/gloss[@lang='id']/text/text()") == ["bisa"]
    assert tree.xpath("entry[@order]/@order") == ["1", "2"]
    assert exported(sample, "lift") == data


@pytest.mark.parametrize("external_id", [LIFT_ID, Concat("spelling", Value(LIFT_ID[-37:]), output_field=TextField())])
def test_lift_ids_stay_unique_when_an_entry_was_split_by_respelling(sample, external_id):
    Word.objects.filter(side="target").update(external_id=external_id)
    tree = etree.fromstring(exported(sample, "lift"))
    for ids in (tree.xpath("entry/@id"), tree.xpath("entry/@guid")):
        assert len(set(ids)) == len(tree.findall("entry")) == 5
    assert LIFT_ID[-36:] in tree.xpath("entry/@guid")


def test_tei_groups_a_headwords_translations(sample):
    tree = etree.fromstring(exported(sample, "tei", headword="source"))
    [entry] = tree.xpath("//t:entry[t:form/t:orth='air']", namespaces=TEI)
    assert entry.xpath("t:sense/t:cit/t:form/t:orth/text()", namespaces=TEI) == ["aia", "ayia"]
    assert entry.xpath("t:sense/t:note[@type='votes_for']/text()", namespaces=TEI) == ["3", "2"]


def test_no_text_can_begin_a_marker_in_mdf(pair):
    Example.objects.create(word=add(pair, "air", "aia").target, text="a\n\\lx forged\u2028\\lx too")
    assert [line for line in exported(pair, "mdf").decode().splitlines() if line.startswith("\\lx")] == ["\\lx aia"]
