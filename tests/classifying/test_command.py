import io

import pytest
import xlsxwriter
from django.core.management import CommandError, call_command

from curation.classifying.tables import read_examples, read_unlabelled
from inference.errors import InputError
from tests.classifying import samples

ROWS = [("Lamak, bana", "Pos"), ("nan", "neg"), ('Inyo "rancak"', "Pos"), ("Buruak", "neg")]
TSV = samples.table(ROWS)


def workbook(rows):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return data.getvalue()


@pytest.fixture
def classify(tmp_path):
    def run(lines, *options, table=None):
        train, source, out = (tmp_path / name for name in ("train.tsv", "in.txt", "out.txt"))
        train.write_text(table or samples.table(samples.opinions(40)))
        source.write_text("".join(f"{line}\n" for line in lines))
        call_command("classify", "--train", train, "--input", source, "--out", out, *options)
        return out.read_text().splitlines()

    return run


@pytest.mark.parametrize(
    "data",
    [
        TSV.encode("utf-16"),
        (samples.table(ROWS[:2]) + samples.table(ROWS[2:])).encode(),
        TSV.partition("\n")[2].encode(),
        ("Ulasan hotel\n\n" + TSV.replace("\t", ";").replace("\n", ";;\r\n")).encode("utf-8-sig"),
        b',text,ind,label\n0,"Lamak, bana",a,Pos\n1,nan,b,neg\n2,"Inyo ""rancak""",c, pos\n3,Buruak,d,NEG\n',
        workbook([("text", "label"), *ROWS]),
    ],
)
def test_a_table_as_people_save_it(data):
    assert read_examples(data).rows == ROWS


def test_incomplete_rows_are_counted():
    examples = read_examples(f"{TSV}no label\n\tneg\n".encode())
    assert (examples.rows, examples.skipped) == (ROWS, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("text\none\ntwo\n", "label in its last"),
        ("text,label\n", "two different labels"),
        ("text,label\na,x\nb,x\n", "two different labels"),
        ("text,label\na,x\nb,y\nc,x\nwell, then,y\n", "Line 5 has more cells"),
        (samples.table([row[::-1] for row in ROWS]), "must hold the labels"),
    ],
)
def test_a_table_that_cannot_teach_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=f"mine.csv: .*{cause}"):
        read_examples(text.encode(), "mine.csv")


def test_lines_to_label_come_from_text_or_a_tables_first_column():
    assert read_unlabelled(b"a, b\n\nc, d\n", "lines.txt") == ["a, b", "", "c, d"]
    assert read_unlabelled(workbook([("no", "text"), (1, "a, b"), (2, "c")]), "Lines.XLSX") == ["a, b", "c"]


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b'\r\ntext,note\r\n\r\na,"x\r\n\r\ny\r\n"\r\n,\r\n"",""\r\nb,\r\n,z\r\nc,\r\n', "t.csv"),
        (b"text\n\na\n \n\nb\n\nc\n\n", "t.tsv"),
        (b'\n{"text": "a"}\n\n\n{"text": "b"}\n{"text": ""}\n{"text": "c"}\n', "t.jsonl"),
        (workbook([(text,) for text in ("text", "", "a", "", "", "b", "", "c")]), "t.xlsx"),
    ],
    ids=["csv", "tsv", "jsonl", "xlsx"],
)
def test_blank_rows_keep_their_places(data, name):
    assert read_unlabelled(data, name) == ["", "a", "", "", "b", "", "c"]


def test_a_label_a_line_and_doubts_on_request(classify, capsys):
    (good, _), (bad, _) = samples.opinions(2, seed=1)
    assert classify([good, "", bad]) == ["good", "", "bad"]
    detailed = [line.split("\t") for line in classify([good, samples.RUSSIAN], "--details", "--engine=naive-bayes")]
    assert (detailed[0][0], float(detailed[0][1]) > 0.8, [row[2] for row in detailed]) == (
        "good",
        True,
        ["", "unfamiliar"],
    )
    assert "Unsure of 1." in capsys.readouterr().out


def test_it_labels_through_translation(classify, tmp_path):
    (tmp_path / "words.tsv").write_text(samples.table(samples.dictionary(), ("source", "target")))
    lines, truth = zip(*((samples.translated(text), label) for text, label in samples.opinions(20, 1)), strict=True)
    options = ["--dictionary", tmp_path / "words.tsv", "--reverse", "--translator", "word-by-word"]
    assert classify(lines) != list(truth)
    assert classify(lines, *options) == list(truth)


@pytest.mark.parametrize(("option", "cause"), [("--engine=svm", "Choose from: default"), ("--reverse", "--dictionary")])
def test_a_wrong_option_is_named(classify, option, cause):
    with pytest.raises(CommandError, match=cause):
        classify(["a"], option)
