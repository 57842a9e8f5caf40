import io
import json
import unicodedata

import openpyxl
import pytest

from curation.imports import files, limits
from curation.imports.records import Example
from inference.errors import InputError
from tests.imports.samples import HEADER, WORDS, read, spellings, table, workbook, zipped

CLEAN = table([HEADER, *WORDS])
REVERSED = [row[::-1] for row in WORDS]
SAME_AS_CLEAN = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Excel's Unicode text": table([HEADER, *WORDS], "\t", "\r\n").encode("utf-16"),
    "semicolons in Windows-1252": table([HEADER, *WORDS], ";", "\r\n").encode("cp1252"),
    "old Mac line ends": table([HEADER, *WORDS], end="\r"),
    "Excel's separator hint": "sep=;\r\n" + table([HEADER, *WORDS], ";"),
    "bars": table([HEADER, *WORDS], " | "),
    "a Markdown table in its fence": "```md\n"
    + table((("", *row, "") for row in [HEADER, ("---", "---"), *WORDS]), "|")
    + "```\n",
    "a stray NUL": CLEAN.replace("cai", "cai\0"),
    "one JSON array": json.dumps([dict(zip(HEADER, row, strict=True)) for row in WORDS], indent=1),
    "title and blank rows": "Kamus kecil,\n,\n" + CLEAN.replace("air", ",\n\nair") + ",\n",
    "title with a comma": "Kamus kecil, edisi 2\nDibuat:,2024-01-05\n\n" + CLEAN,
    "title and no header": "Kamus kecil\n\n" + table(WORDS),
    "no header": table(WORDS, "\t"),
    "no header, target first": table(REVERSED, ", "),
    "no header, numbered": table((str(n), *row) for n, row in enumerate(WORDS)),
    "header in the other order": table([("SUNDANESE", "INDONESIAN"), *REVERSED]),
    "header in Indonesian": table([("No", "Bahasa Indonesia", "Basa Sunda"), *(("1", *row) for row in WORDS)]),
    "header of codes": table([("su", "id"), *REVERSED]),
    "header of roles": table([("Target", "Source"), *REVERSED]),
    "header that names no language": table([("kata", "arti"), *WORDS]),
    "header that names one language": table([("indonesian", "priangan"), *WORDS]),
    "header repeated": table([HEADER, *WORDS[:2], HEADER, *WORDS[2:]]),
    "unnamed row numbers": table([("", *HEADER), *(("0", *row) for row in WORDS)]),
    "empty columns": table(("", a, "", b, "") for a, b in [HEADER, *WORDS]),
    "a column of notes first": table([("Notes", *HEADER), *(("checked", *row) for row in WORDS)]),
    "stray spaces": table([f" {cell}\xa0" for cell in row] for row in [HEADER, *WORDS]),
    "quotes and spaces": table(([f'"{cell}" ' for cell in row] for row in [HEADER, *WORDS]), ", "),
    "quoted TSV": table(([f'"{cell}"' for cell in row] for row in [HEADER, *WORDS]), "\t"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "UTF-8 misread and saved again": CLEAN.encode().decode("cp1252"),
    "UTF-8 misread and put in lower case": CLEAN.encode().decode("cp1252").lower(),
    "workbook with a cover sheet": workbook(About=[["Kamus kecil"]], Words=[["Kamus"], [], HEADER, *WORDS]),
    "JSON Lines": "".join(f'{{"target": "{b}", "source": "{a}"}}\r\n\r\n' for a, b in WORDS),
}


@pytest.mark.parametrize("name", SAME_AS_CLEAN)
def test_a_file_as_people_save_it_reads_like_a_clean_one(name):
    reading = read(SAME_AS_CLEAN[name])
    assert (spellings(reading), reading.problems, reading.doubt) == (WORDS, [], "")


@pytest.mark.parametrize(
    "first",
    [
        ("nan", "null"),
        ("kata", "kecap"),
        ("indonesia", "indonésia"),
        ("sunda", "sunda"),
        ("ada", "aya"),
        ("di", "di"),
        ("dan", "jeung"),
        ("no", "nomer"),
    ],
)
def test_a_first_row_of_words_is_not_taken_for_a_header(first):
    data = table([first, *WORDS])
    assert spellings(read(data)) == files.read_pairs(data.encode()) == [first, *WORDS]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("dahar, tuang;neda", ["dahar", "tuang", "neda"]),
        ("tangan ang/kau", ["tangan ang", "tangan kau"]),
        ("kalah/ndak manang", ["kalah", "ndak manang"]),
        ("baya / bahya", ["baya", "bahya"]),
        ("<b>dahar</b>&nbsp;<br>tuang", ["dahar", "tuang"]),
        ("k<um>aha", ["k<um>aha"]),
        ("1/2", ["1/2"]),
        ("1,000", ["1,000"]),
        ("gedok (raih, sampai), giyuk", ["gedok", "giyuk"]),
        ("ayam(na)", ["ayam(na)"]),
        ("Muhun, hatur nuhun.", ["Muhun, hatur nuhun."]),
        ("dewaso.", ["dewaso"]),
        ("jst.", ["jst."]),
        ("irmã»", ["irmã»"]),
        ("ɔ̃ŋ’ʔa", ["ɔ̃ŋ’ʔa"]),
    ],
)
def test_the_words_in_a_cell(cell, words):
    data = table([HEADER, ("x", cell)], "\t")
    assert spellings(read(data)) == [("x", word) for word in words]
    assert spellings(read(data, split=False)) == [("x", cell)]


def test_a_phrase_with_a_comma_on_both_sides_stays_whole():
    phrase = ("selamat pagi, Pak", "wilujeng énjing, Pa")
    assert spellings(read(table([HEADER, phrase], "\t"))) == [phrase]


def test_other_columns_belong_to_the_word_that_comes_first():
    reading = read('Sunda,Indonesia,POS,Dialect,Example,Remarks\ncai,air (minum),n,"Banten, Priangan",Cai tiis.,ok\n')
    [pair] = reading.pairs
    assert (pair.source.spelling, pair.source.sense_note) == ("air", "minum")
    assert (pair.target.part_of_speech, pair.target.examples) == ("n", (Example("Cai tiis."),))
    assert (pair.dialects, reading.not_kept) == (("Banten", "Priangan"), {"Remarks": 1})


def test_problem_rows_have_the_line_on_which_they_start():
    rows = ['"dua\nbaris",x', "", "kosong,", "makan,dahar,tuang", f"{'a' * 201},b", "-an,#NAME?", "rusak,sar\ufffd"]
    reading = read(CLEAN + "\n".join(rows))
    assert spellings(reading) == [*WORDS, ("dua baris", "x")]
    causes = {10: "missing", 11: "more cells", 12: "longer than 200", 13: "formula", 14: "letter was lost"}
    assert [problem.line for problem in reading.problems] == list(causes)
    assert all(causes[line] in reason for line, reason, _cells in reading.problems)


def test_a_workbook_s_numbers_and_booleans_are_words():
    reading = read(workbook(Sheet=[HEADER, [7, "tujuh"], [True, "leres"], ["nan", "NA"]]))
    assert spellings(reading) == [("7", "tujuh"), ("true", "leres"), ("nan", "NA")]


def test_a_merged_cell_holds_for_each_of_its_rows():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Sheet=[HEADER, ["makan", "dahar"], ["", "tuang"]])))
    book.active.merge_cells("A2:A3")
    book.save(saved := io.BytesIO())
    assert spellings(read(saved.getvalue())) == [("makan", "dahar"), ("makan", "tuang")]


def test_direction():
    assert "Sundanese first" in read(table(REVERSED)).notices[0]
    assert spellings(read(table([HEADER[::-1], *REVERSED]), swap=True)) == WORDS
    assert spellings(read(table(REVERSED), "kvw", "sun", swap=True)) == WORDS
    # wordfreq would answer for Indonesian when asked for Minangkabau.
    assert spellings(read(table(REVERSED), "min", "sun")) == REVERSED


@pytest.mark.parametrize(
    ("data", "choices", "cause"),
    [
        (CLEAN, {"swap": True}, "clearly has the source"),
        (table(WORDS), {"swap": True}, "clearly has the source"),
        (table([HEADER, *REVERSED]), {}, "look reversed"),
        (CLEAN.replace("Sundanese", "Javanese"), {}, "another language"),
        ("source,target,source_language,target_language\nair,aia,id,min\n", {}, "other languages"),
    ],
)
def test_a_doubt_stands_until_the_columns_are_chosen(data, choices, cause):
    assert cause in read(data, **choices).doubt
    assert read(data, fields={"source": "1", "target": "2"}).doubt == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b",,\n,,\n", "empty"),
        (b"No,Sundanese,dialect\n1,cai,Banten\n", "one column of words"),
        (b"air\ntidur\n", "one column"),
        (b'a,b\nc,"d\ne,f\n', "Line 2.*quote"),
        ("вода,су\nхлебушек,ипи\n".encode("cp1251"), "encoding"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not text"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "XLSX"),
        (zipped({"content.xml": ""}), "OpenDocument"),
        (workbook(Sheet=WORDS)[:-40], "damaged"),
        (workbook(Sheet={0: HEADER, 1_000_000: ["x"] * 100}), "more cells than the limit"),
        (b"a," * 300, "more columns than the limit"),
        (b"a,b\n" * (limits.MAX_ROWS + 1), "more rows than the limit"),
        (b'{"source": "a", "target": "b"}\n{"source": ' + b"[" * 100_000, "Line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_sizes_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 10_000)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 10_000)
    for data, cause in [
        (b"a,b\n" * 3000, "The file is larger"),
        (zipped({"a.lift": " " * 20_000}), "Unpacked"),
        (workbook(Sheet=WORDS), "Unpacked"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(data)


@pytest.mark.parametrize("header", ["eng,hin,pos,gender", "source,target,pos,Gender"])
def test_a_bare_gender_beside_english_is_the_other_words(header):
    (pair,) = read(f"{header}\nbook,किताब,n,f\n", "eng", "hin").pairs
    assert (pair.source[:3], pair.target[:3]) == (("book", "n", ""), ("किताब", "", "f"))
    (pair,) = read(f"{header.replace('eng', 'fra')}\nlivre,किताब,n,m\n", "fra", "hin").pairs
    assert (pair.source.gender, pair.target.gender) == ("m", "")
