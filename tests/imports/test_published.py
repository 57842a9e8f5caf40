"""Real files, against results that others worked out."""

import csv

import pytest

from curation.imports import files
from inference.errors import InputError
from inference.text import clean
from tests.imports.samples import read, spellings
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared

LANGUAGES = {
    "lift/flex-allfields.lift": "th",
    "lift/flex-lotud-first800.lift": "dtr",
    "lift/flex-natqgu-first700.lift": "ntu",
    "lift/flex-resembli.lift": "ags",
    "lift/kamsem4-v0.10.lift": "sza",
    "lift/wesay-biatah.lift": "bth",
    "lift/wesay-thai-food.lift": "th",
    "sfm/bambara-bom.db": "bm",
    "sfm/kalamang-first1000.sfm": "kgv",
    "sfm/kamsem4.db": "sza",
    "sfm/pemon-cp1252.db": "aoc",
    "sfm/wersing.sfm": "kvw",
}


def rows_of(path):
    with (SHARED / path).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


@pytest.mark.parametrize(
    ("path", "target", "task"),
    [
        ("minangnlp/kamus_minang_id.dic", "min", "koto"),
        ("sphere/Indonesian-Minangkabau.csv", "min", "min"),
        ("sphere/Indonesian-Malay.csv", "zlm", "zlm"),
        ("sphere/Indonesian-Palembang.csv", "mui", "mui"),
        ("sphere/Indonesian-Javanese.csv", "jav", "jav"),
        ("sphere/Indonesian-Sundanese.csv", "sun", "sun"),
    ],
)
def test_published_dictionaries(path, target, task):
    def written(word):
        return (f"{word.spelling}({word.sense_note})" if word.sense_note else word.spelling).lower()

    reading = read((SHARED / "data/published" / path).read_bytes(), "ind", target)
    found = {(written(pair.source), written(pair.target)) for pair in reading.pairs}
    expected = {tuple(cell.replace(" (", "(") for cell in row) for row in rows_of(f"data/lexicon/{task}.tsv")}
    # One cell is damaged beyond repair (“â°”), and comes in as it is.
    assert {source for source, _target in found ^ expected} == ({"ungkapan"} if task == "min" else set())
    assert not reading.doubt


@pytest.mark.parametrize("name", ["english", "javanese", "minangkabau", "sundanese"])
def test_nusax_lexicons(name):
    reading = read((SHARED / f"data/published/nusax/{name}.csv").read_bytes(), "ind", name[:3])
    assert (reading.roles, reading.problems, reading.doubt) == ({"source": "2", "target": "3"}, [], "")
    assert len(reading.pairs) >= reading.entries > 600


@pytest.mark.parametrize("path", LANGUAGES)
def test_lift_and_toolbox_files(path):
    [(_, entries, senses, headword, gloss, language)] = (
        row for row in rows_of("formats/expected.tsv") if row[0] == path
    )
    reading = read((SHARED / "formats" / path).read_bytes(), language, LANGUAGES[path])
    assert (reading.entries, reading.doubt) == (int(entries), "")
    # The expected counts leave out a sense that starts with \ps alone.
    assert reading.senses - int(senses) == (path in ("sfm/bambara-bom.db", "sfm/wersing.sfm"))
    assert (clean(gloss), clean(headword)) in spellings(reading)


def test_a_zip_gives_what_its_lift_file_does():
    plain, packed = (
        read((SHARED / f"formats/lift/flex-resembli.{end}").read_bytes(), "en", "ags") for end in ("lift", "zip")
    )
    assert packed.pairs == plain.pairs


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("formats/lift/wesay-thai-unversioned-first500.lift", "early draft of LIFT"),
        ("formats/sfm/dict-l-8bit.db", "mixed encodings"),
        ("inputs/two-dictionaries.zip", "two LIFT files"),
        ("inputs/empty.csv", "empty"),
        ("inputs/cut-short.lift", "ends early, at line 7"),
    ],
)
def test_refused_files(path, cause):
    with pytest.raises(InputError, match=cause):
        files.read_pairs(SHARED / path)


def test_files_as_people_save_them():
    rows = [row for row in rows_of("inputs/expected.tsv") if row[1]]
    names = {row[0] for row in rows}
    found = {
        (name, *pair)
        for name in names
        for pair in files.read_pairs(SHARED / "inputs" / name, source="ind", target="sun")
    }
    assert found == {tuple(row[:3]) for row in rows}
