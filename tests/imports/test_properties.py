import csv
import io
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.imports import files
from curation.imports.mapping import escape_formula, join_list, split_list, unescape_formula
from inference.errors import InputError
from inference.text import MAX_WORD_LENGTH, clean
from tests.imports.samples import HEADER, WORDS, entry, lift, read, spellings, table, toolbox, workbook, zipped

LIFT = lift(*(entry(*row) for row in WORDS))
SEEDS = {
    "csv": table([HEADER, *WORDS]).encode(),
    "tsv": table(WORDS, "\t").encode("utf-16"),
    "xlsx": workbook(Sheet=[HEADER, *WORDS]),
    "jsonl": b'{"source": "a", "target": "b", "credits": [{"licence": "MIT"}], "source_examples": [{"text": "c"}]}\n'
    * 2,
    "lift": LIFT.encode(),
    "zip": zipped({"a.lift": LIFT}),
    "mdf": toolbox(WORDS).encode(),
}
PIECES = [*"\"',;|/\\\t\r\n ()<>&{}[]=.:0aé\0", "\\lx ", "\\sn", "\\se x", "null", "<sense>", "\\ud800", "source"]
texts = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
edits = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 30), texts.map(str.encode) | st.binary(max_size=3)), max_size=4
)


@given(
    member=st.sampled_from(["worksheets/sheet1", "sharedStrings", "workbook"]),
    place=st.integers(0, 999),
    new=texts | st.sampled_from(["0", "99999999999", "ZZZ", "-1"]),
)
def test_a_workbook_with_damaged_xml_gives_a_message(member, place, new):
    with zipfile.ZipFile(io.BytesIO(SEEDS["xlsx"])) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    xml = parts[name := f"xl/{member}.xml"]
    values = list(re.finditer(r'(?<==")[^"]*|(?<=>)[^<]+', xml))
    start, end = values[place % len(values)].span()
    with suppress(InputError):
        assert len(read(zipped(parts | {name: xml[:start] + new + xml[end:]})).pairs) <= len(WORDS) + 1


@pytest.mark.parametrize("name", SEEDS)
@given(edits=edits)
def test_a_damaged_file_gives_clean_words_or_a_message(name, edits):
    data = SEEDS[name]
    for place, length, new in edits:
        start = int(place * len(data))
        data = data[:start] + new + data[start + (len(new) if data.startswith(b"PK") else length) :]
    with suppress(InputError):
        for word in (word for pair in spellings(read(data)) for word in pair):
            assert word == clean(word)
            assert 0 < len(word) <= MAX_WORD_LENGTH
    for reader in (files.read_words, files.read_text, files.read_sentence_pairs):
        with suppress(InputError):
            reader(data)


@given(
    rows=st.lists(st.tuples(*[texts.map(clean).filter(bool)] * 2), min_size=1, max_size=5),
    delimiter=st.sampled_from(",;\t"),
)
def test_whatever_a_spreadsheet_saves_is_read_back(rows, delimiter):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows([HEADER, *rows])
    assert [tuple(row.cells) for row in files.read_rows(buffer.getvalue().encode())] == [HEADER, *rows]


@given(st.text("'=+-@a\t"))
def test_the_formula_escape_is_safe_and_reversible(cell):
    assert not escape_formula(cell).startswith(("=", "+", "-", "@", "\t"))
    assert unescape_formula(escape_formula(cell)) == cell


@given(st.lists(texts.map(clean), max_size=4).filter(lambda items: items != [""]))
def test_a_list_in_a_cell_is_reversible(items):
    assert split_list(clean(join_list(items))) == items
