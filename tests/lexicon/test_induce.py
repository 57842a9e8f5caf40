import csv
import os

import pytest
from django.core.management import CommandError, call_command

from curation.imports import files
from inference.lexicon import sharing
from inference.lexicon.base import Evidence
from inference.lexicon.engines import create_engine
from tests.lexicon import toy


@pytest.fixture
def induce(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "seed.csv").write_text("source;target\nmata;mato\nkata;kato\nyang;nan\n", encoding="utf-8")

    def run(*options, words="rasa\nyang\n", rules=None):
        (tmp_path / "words.txt").write_text(words, encoding="utf-8")
        if rules:
            (tmp_path / "rules.tsv").write_text(rules, encoding="utf-8")
            options += ("--rules", "rules.tsv")
        call_command("induce", "--seed", "seed.csv", "--words", "words.txt", "--out", "out.tsv", *options)
        with (tmp_path / "out.tsv").open(encoding="utf-8", newline="") as file:
            return [
                (row["source"], row["target"], float(row["probability"]))
                for row in csv.DictReader(file, delimiter="\t")
            ]

    return run


def test_it_writes_the_best_proposals_in_the_order_of_the_list(induce):
    rows = induce("--top", "1")
    assert [row[:2] for row in rows] == [("rasa", "raso"), ("yang", "nan")]
    assert 0 < rows[0][2] < rows[1][2] == 1


def test_words_come_back_as_they_went_in_unless_they_are_formulas(induce):
    words = ["nan", "-nya", 'kata "kita"', "Ma’af"]
    rows = induce("--engine", "copy", words="\n".join([*words, "=SUM(A1)"]))
    assert [row[:2] for row in rows] == [(word, word) for word in [*words, "'=SUM(A1)"]]


def test_a_list_shared_among_processes_gets_the_same_proposals(monkeypatch):
    engine = create_engine("default")
    engine.fit(Evidence(toy.pairs(toy.ROOTS[:100])))
    words = [*toy.ROOTS[90:], "Kata-kata"]
    alone = sharing.guess_all("default", engine, words, 5, 1)
    assert [alone[word][0][0] for word in words] == toy.firsts(engine, words)

    monkeypatch.setattr(sharing, "WORDS_AT_ONCE", 20)
    monkeypatch.setattr(sharing, "WORDS_A_PROCESS", 20)
    propose, here, shown = engine.propose, [], []

    def noted(chunk, top):
        here.extend(chunk)
        return propose(chunk, top)

    engine.propose = noted
    assert sharing.guess_all("default", engine, words, 5, 2, shown.append) == alone
    assert len(here) < len(words)
    assert shown == sorted(shown)
    assert shown[-1] == 1


def test_a_helper_that_is_killed_is_named_and_nothing_is_written(induce, tmp_path, monkeypatch):
    class Fatal(str):
        def __reduce__(self):
            return os._exit, (1,)

    monkeypatch.setattr(sharing, "WORDS_A_PROCESS", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(files, "read_words", lambda path: ["rasa", Fatal("yang")])
    with pytest.raises(CommandError, match="Try --processes 1"):
        induce("--engine", "copy")
    assert not (tmp_path / "out.tsv").exists()


def test_rules_come_from_a_preset_or_a_file(induce):
    assert "duduak" in [row[1] for row in induce("--engine", "rules", "--rules", "ind-min", words="duduk")]
    assert "dudu" in [
        row[1] for row in induce("--engine", "rules", words="duduk", rules="pattern\treplacement\nk$\t\n")
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--top", "0"], "--top must be from 1"),
        (["--processes", "0"], "--processes must be at least 1"),
        (["--engine", "oracle"], "no engine called"),
        (["--rules", "ind-xyz"], "presets are: ind-min"),
        (["--sibling", "missing.tsv"], "missing.tsv"),
        (["--out", "seed.csv"], "overwrite an input"),
        (["--out", "nowhere/out.tsv"], "no such folder"),
    ],
)
def test_a_slip_is_named_and_nothing_is_written(induce, tmp_path, options, message):
    with pytest.raises(CommandError, match=message):
        induce(*options)
    assert not (tmp_path / "out.tsv").exists()
    assert "mato" in (tmp_path / "seed.csv").read_text(encoding="utf-8")


def test_a_broken_rule_is_named_by_its_line(induce):
    with pytest.raises(CommandError, match=r"rules\.tsv: Line 3"):
        induce(rules="pattern\treplacement\na$\to\n(a\to\n")
