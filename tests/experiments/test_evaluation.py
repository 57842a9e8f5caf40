import json

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from inference.evaluation import Score, Split, hit_rank, make_fold, wilson_interval
from inference.experiments import Plan, run_trial, summarise
from inference.lexicon.base import Evidence, Proposal, Rule
from tests.experiments.samples import PAIRS

WORDS = st.text("abAB", min_size=1, max_size=2)


def test_wilsons_interval_matches_newcombes_worked_examples():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_scoring_ignores_case_and_counts_only_five_proposals():
    assert hit_rank([Proposal("ayia", 0.6), Proposal("Aia", 0.3)], ["aia"]) == 2
    assert Score.of([1, 2, 5, 6, None]) == Score(first=1, top_five=3, total=5)


@given(st.lists(st.tuples(WORDS, WORDS), max_size=30), st.sampled_from(Split))
def test_folds_hold_each_pair_out_once_and_leak_nothing(pairs, split):
    held_out = []
    for number in range(3):
        fold = make_fold(Evidence(pairs, rejected=pairs), number, 3, split)
        own = [(word, answer) for word, answers in zip(fold.words, fold.answers, strict=True) for answer in answers]
        held_out += own
        trained = {(source.lower(), target.lower()) for source, target in fold.training.pairs}
        assert not trained & set(own)
        assert not {source.lower() for source, _ in fold.training.rejected} & set(fold.words)
        if split == Split.HEADWORD:
            assert not {source for source, _ in trained} & set(fold.words)
    assert sorted(held_out) == sorted({(source.lower(), target.lower()) for source, target in pairs})


def test_split_by_pair_asks_for_that_pairs_own_translation():
    evidence = Evidence([*PAIRS, *((source, source) for source, _ in PAIRS)])
    for split, share in ((Split.HEADWORD, 1), (Split.PAIR, 0.6)):
        plan = Plan(["copy"], split)
        assert summarise([run_trial(evidence, plan, *step) for step in plan.steps()])[0].first == share


def test_the_table_against_rules_counts_only_words_that_change():
    evidence, plan = Evidence(PAIRS, rules=[Rule("a", "a$", "o")]), Plan(["bilstm-small"], folds=2, tested=1)
    words = make_fold(evidence, 0, 2).words
    cells = summarise([run_trial(evidence, plan, "bilstm-small", 0)])[0].against_rules
    assert cells.both + cells.only_rules == sum(word.endswith("a") for word in words)
    assert cells.only_engine + cells.neither == sum(word.endswith("uk") for word in words)


@pytest.fixture
def seed(tmp_path):
    path = tmp_path / "seed.tsv"
    path.write_text("".join(f"{source}\t{target}\n" for source, target in [("source", "target"), *PAIRS]))
    return path


def test_the_command_works_on_files_alone(seed, tmp_path, capsys):
    call_command("evaluate", "--seed", seed, "--engine", "rules", "copy", "--folds", 3, "--out", tmp_path / "out.json")
    rows = {line.split()[0]: line.split()[1] for line in capsys.readouterr().out.splitlines() if line}
    assert (rows["rules"], rows["copy"]) == ("100.0", "33.3")
    assert len(json.loads((tmp_path / "out.json").read_text())["trials"]) == 6


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--engine", "magic"], "no engine called 'magic'"),
        (["--folds", "1"], "from 2 to 10"),
        (["--tested", "6"], "from 1 to 5"),
        (["--plot", "sweep.svg"], "needs --sweep"),
    ],
)
def test_the_command_names_the_cause_of_an_error(seed, options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("evaluate", "--seed", seed, *options)
