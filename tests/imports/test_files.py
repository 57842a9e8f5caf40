import subprocess
import sys

import pytest

from curation.imports import files
from inference.errors import InputError
from tests.imports.samples import HEADER, WORDS, table, workbook


@pytest.mark.parametrize(
    "header", [("ind", "min"), ("en", "sw"), ("hin", "urd"), ("qaa", "qab"), ("indonesian", "palembang"), HEADER]
)
def test_a_seed_s_header_is_found_without_knowing_its_languages(header):
    assert files.read_pairs(table([header, *WORDS, ("AIR", "Cai")], "\t").encode()) == WORDS


@pytest.mark.parametrize(
    "data",
    [
        b"kata\r\n\r\nnan\r\nterima kasih\r\nNAN\r\n",
        b"Word\nkata\nnan\nterima kasih",
        b"word\tcount\nkata\t9\nnan\t5\nterima kasih\t2\n",
        b"Daftar\n\nNo;Bahasa Indonesia\n1;kata\n2;nan\n3;terima kasih\n",
        b"1,kata\n2,nan\n3,terima kasih\n",
        b"tembung\tcacah\nkata\t9\nnan\t5\nterima kasih\t2\n",
        b"My list;2024\nNo;Gloss;Kata\n1;word;kata\n2;that;nan\n3;thanks;terima kasih\n",
        workbook(Sheet=[["", "kata"], ["", "nan"], ["", "terima kasih"]]),
    ],
    ids=range(8),
)
def test_word_lists(data):
    assert files.read_words(data) == ["kata", "nan", "terima kasih"]


def test_a_languages_name_further_down_a_list_is_a_word():
    assert files.read_words(b"rumah\nJawa\nnan") == ["rumah", "Jawa", "nan"]


def test_sentences_keep_their_commas_and_stray_quote_marks():
    rows = [('"Ya, saya', '"Iyo, ambo'), ("pergi/pulang", "pai/pulang"), ('datang"', 'tibo"')]
    for some in (rows, rows[:2], [('"ya', 'iyo"'), *rows[1:]]):
        assert files.read_sentence_pairs(table([("ind", "min"), *some], "\t").encode()) == some
    data = b'Minangkabau,Indonesian\n"Iyo, ambo","Ya, saya"\n'
    assert files.read_sentence_pairs(data, source="ind", target="min") == [("Ya, saya", "Iyo, ambo")]


def test_running_text_and_counts():
    lines = [" ".join(["kato,"] * 300), "taun 1945", "lai"]
    assert files.read_text("\n\n".join(lines).encode()) == lines
    for data in (b"word\tcount\nnan\t1200\njo\t7\n", b"nan 1200\njo 7", b'Word,Count\nnan,"1,200"\njo,7\n'):
        assert files.read_text(data) == {"nan": 1200, "jo": 7}
    for data in (b"Count;Word;Note\n1.2E+03;nan;x\n7;jo;x\n1207;Total;\n", b"   1200 nan\n      7 jo\n"):
        assert files.read_text(data) == {"nan": 1200, "jo": 7}
    assert files.read_lines(b"a\r\n\r\nb\xc2\x85c\r\n") == ["a", "", "b c"]


def test_columns_are_found_by_name():
    assert files.read_columns(b"Votes\nLabel;ITEM\nyes;7\n", ["item", "label"]) == [(3, ["7", "yes"])]
    with pytest.raises(InputError, match=r"votes\.csv: .*item, label"):
        files.read_columns(b"item,answer\n7,yes\n", ["item", "label"], "votes.csv")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv"):
        files.read_rows(tmp_path / "absent.csv")


def test_reading_needs_no_django():
    code = (
        "import sys; from curation.imports.files import *; read_pairs(b'a,b\\nc,'); sys.exit('django' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
