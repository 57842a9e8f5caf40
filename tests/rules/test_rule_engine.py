import itertools
import random
from statistics import mean

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from inference.errors import InputError
from inference.evaluation import Score, make_fold
from inference.lexicon.base import Evidence, Reason, Rule
from inference.lexicon.rules.engine import RuleEngine
from inference.lexicon.rules.matching import Matcher, apply_edits, translations_by_word
from inference.lexicon.rules.mining import mine_rules
from inference.lexicon.rules.patterns import compile_rule
from inference.lexicon.rules.plain import PlainRule, Position
from inference.lexicon.rules.presets import INDONESIAN_MINANGKABAU, as_rules
from inference.lexicon.rules.records import RuleTester
from inference.text import word_key
from tests.shared import SHARED, needs_shared

PRESET = as_rules(INDONESIAN_MINANGKABAU)
ADDED = as_rules(
    (
        PlainRule(Position.BEGINNING, "me", "ma"),
        PlainRule(Position.BEGINNING, "ke", "ka"),
        PlainRule(Position.ENDING, "ing", "iang", ("kan", "an")),
    )
)
SEVERAL = {"meresmikan": "maresmian", "pemilih": "pamiliah", "keringkan": "kariangan"}
STEMS = ["".join(letters) for letters in itertools.product("bdglmn", "iou", "bdglmn")]
# One example from the paper's table for each of its 34 rules.
EXAMPLES = """rusuk:rusuak sama:samo batik:batiak baling:baliang tukar:tuka panas:paneh penuh:penuah laut:lauik
patung:patuang atap:atok kulit:kulik lapis:lapih hidup:hiduik pukul:pukua arahkan:arahan jika:jikok kabur:kabua
giat:giaik mengadu:maadu mengaku:mangaku berlari:balari perjalanan:pajalanan penyabar:panyabar seirama:sairama
retak:ratak tepian:tapian termakan:tamakan kincir:kincia keringat:keringek jasad:jasaik murid:murik gigih:gigiah
arus:aruih hasil:hasia"""


def fitted(pairs=(), rules=(), **options):
    engine = RuleEngine(**options)
    engine.fit(Evidence(pairs, rules=rules))
    return engine


def targets(engine, word, top=5):
    return [proposal.target for proposal in engine.propose([word], top)[0]]


def ending(old, new):
    return PlainRule(Position.ENDING, old, new).as_rule()


@pytest.fixture(scope="module")
def koto():
    lines = (SHARED / "data/lexicon/koto.tsv").read_text(encoding="utf-8").splitlines()
    return [tuple(line.split("\t")) for line in lines[1:]]


def test_each_of_the_papers_rules_gives_its_example_alone():
    engine = fitted(rules=PRESET, one_rule=True)
    used = set()
    for word, translation in (example.split(":") for example in EXAMPLES.split()):
        proposals = {proposal.target: proposal for proposal in engine.propose([word], 20)[0]}
        used.update(proposals[translation].reasons[0].details)
    assert len(PRESET) == 34
    assert used == {rule.name for rule in PRESET}


@pytest.mark.parametrize(("word", "translation"), SEVERAL.items())
def test_several_rules_change_one_word_unless_only_one_is_allowed(word, translation):
    assert translation in targets(fitted(rules=PRESET + ADDED), word)
    assert translation not in targets(fitted(rules=PRESET + ADDED, one_rule=True), word, top=50)


@needs_shared
def test_several_rules_still_combine_once_weighed_on_a_real_dictionary(koto):
    engine = fitted([pair for pair in koto if pair[0] not in SEVERAL], PRESET + ADDED)
    assert all(translation in targets(engine, word) for word, translation in SEVERAL.items())


def test_a_proposal_names_the_rules_that_fired():
    best = fitted(rules=PRESET + ADDED).propose(["keringkan"])[0][0]
    assert best.reasons == (Reason("rules", ("ke- → ka-", "-ing → -iang (+kan, +an)", "-kan → -an")),)


def test_order_decides_between_competing_rules_until_their_record_does():
    rules = [ending("a", "o"), ending("a", "ok")]
    assert targets(fitted(rules=rules), "jika")[0] == "jiko"
    assert targets(fitted(rules=rules[::-1]), "jika")[0] == "jikok"
    assert targets(fitted([(stem + "a", stem + "ok") for stem in STEMS[:5]], rules), "jika")[0] == "jikok"


def test_probabilities_allow_for_words_that_no_rule_explains():
    outcomes = itertools.cycle(["{}o"] * 5 + ["{}a"] * 2 + ["lain"] * 3)
    engine = fitted([(stem + "a", next(outcomes).format(stem)) for stem in STEMS], [ending("a", "o")])
    changed, unchanged = engine.propose(["kata"])[0]
    assert (changed.target, changed.probability) == ("kato", pytest.approx(0.5, abs=0.06))
    assert (unchanged.target, unchanged.probability) == ("kata", pytest.approx(0.2, abs=0.06))


def test_phrases_doubled_words_and_capitals():
    engine = fitted(rules=[ending("a", "o")])
    assert targets(engine, "kata-kata") == ["kato-kato", "kata-kata"]
    assert [targets(engine, word)[0] for word in ("mata kita", "Kota", "KOTA", " -nya ")] == [
        *("mato kito", "Koto", "KOTO", "-nyo")
    ]
    assert targets(engine, " ") == []


def test_a_word_with_a_match_at_every_letter_is_handled_up_to_the_longest_allowed():
    engine = fitted(rules=[Rule("a", "a", "o")])
    assert [targets(engine, "a" * length, top=1) for length in (200, 5000)] == [["o" * 200], []]


def test_with_no_rules_it_mines_its_own_in_any_script():
    stems = ["".join(letters) for letters in itertools.product("бвгдж", "иу", "лмн")]
    engine = fitted([(f"по{stem}а", f"па{stem}я") for stem in stems])
    assert targets(engine, "посеса")[0] == "пасеся"


def test_mined_rules_can_stand_beside_written_ones():
    pairs, rules = (
        [(stem + "uk", stem + "uak") for stem in STEMS],
        [PlainRule(Position.BEGINNING, "me", "ma").as_rule()],
    )
    assert "mataruak" in targets(fitted(pairs, rules, always_mine=True), "metaruk")
    assert "mataruak" not in targets(fitted(pairs, rules), "metaruk")


def test_proposals_do_not_depend_on_order_batch_or_saving(tmp_path):
    pairs = [(f"me{stem}uk", f"ma{stem}uak") for stem in STEMS[:30]] + [(stem, stem) for stem in STEMS]
    words = ["metaruk", "duduk", "me", "metaruk"]
    engine = fitted(pairs)
    expected = engine.propose(words)
    engine.save(tmp_path)
    assert expected[0][0].target == "mataruak"
    assert [RuleEngine.load(tmp_path).propose([word])[0] for word in words] == expected
    assert fitted(random.Random(1).sample(pairs, len(pairs))).propose(words) == expected


@given(st.lists(st.text("aeukrt -'İé\n", max_size=9), max_size=5))
def test_any_words_get_distinct_proposals_in_order(words):
    for proposals in fitted(rules=[*PRESET, Rule("odd", "[^k]?", "")]).propose(words):
        chances = [proposal.probability for proposal in proposals]
        assert chances == sorted(chances, reverse=True)
        assert all(0 < chance < 1 for chance in chances)
        keys = [word_key(proposal.target) for proposal in proposals]
        assert len(set(keys)) == len(keys)
        assert all(keys)


@given(
    st.lists(st.text("abk", min_size=1, max_size=5), max_size=6),
    st.sampled_from([r"a$", r"^a", r".$", r"(?<=a)k?", r"[^a]b", r"\Aa", r"(a|b)\s?k", r"(?<!b)a(?!k)", r"K+"]),
)
def test_scanning_many_words_agrees_with_substituting_in_each(words, pattern):
    found = list(Matcher(words).edits(Rule("rule", pattern, "x")))
    for number, word in enumerate(words):
        edits = [edit for index, edit in found if index == number]
        assert apply_edits(word, edits) == regex.sub(pattern, "x", word, flags=regex.IGNORECASE)


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        ("", "", "no pattern"),
        ("(a", "", "not a valid"),
        ("(a)", r"\2", "replacement"),
        ("a", "\\", "replacement"),
        ("a", r"\g<x>", "replacement"),
        ("a" * 301, "", "longer than"),
        ("a{4000000000}", "", "repeats too much"),
        ("((a{200}){200}){200}", "", "repeats too much"),
        ("(" * 25 + "a" + ")+" * 25, "", "repeats too much"),
        ("(" * 100 + "a" + ")" * 100, "", "groups"),
        ("(?x)a{1 0 0 0 0 0 0}", "", "flags"),
        ("(?R)", "", "recursion"),
        (r"a\Kb", "", "recursion"),
        ("^(a|a|aa)+$", "", "too long"),
    ],
)
def test_a_faulty_or_runaway_rule_is_refused_with_its_cause(pattern, replacement, cause):
    with pytest.raises(InputError, match=cause):
        compile_rule(Rule("mine", pattern, replacement))


@given(st.text(r"ab()[]{}?*+|\^$.,1<>=!:Pgp-", min_size=1, max_size=10), st.text(r"a\1g<>N{}x", max_size=5))
def test_any_pattern_either_works_or_is_refused(pattern, replacement):
    try:
        proposals = targets(fitted(rules=[Rule("mine", pattern, replacement)]), "a", top=200)
    except InputError as error:
        assert "mine" in str(error)
    else:
        assert "a" in proposals


def test_a_rule_that_runs_away_only_on_some_words_is_timed_out():
    engine = fitted(rules=[Rule("sly", "^xy(a|a|aa)+$", "")])
    with pytest.raises(InputError, match=r"sly.*too long"):
        engine.propose(["xy" + "a" * 80 + "b"])


def test_a_record_credits_a_rule_among_other_changes_but_not_by_chance():
    known = translations_by_word([("pemilih", "pamiliah"), ("putih", "putih"), ("sedih", "ibo"), ("gigih", "gigieh")])
    record = RuleTester(known).record(ending("ih", "iah"), examples=5)
    assert (record.matches, record.hits) == (4, 1)
    assert [example.before for example in record.counter_examples] == ["gig", "put", "sed"]


def test_mining_ranks_a_regular_change_first_and_ignores_a_lone_one():
    pairs = [(stem + "uk", stem + "uak") for stem in STEMS[:40]] + [(stem + "ukan", stem + "ukan") for stem in STEMS]
    pairs += [(stem + "ak", stem + "ak") for stem in STEMS] + [("ketiga", "ketigo")]
    assert [(each.rule.name, each.hits, each.matches) for each in mine_rules(translations_by_word(pairs))] == [
        ("-uk → -uak", 40, 40)
    ]


@needs_shared
def test_mined_rules_hold_most_of_the_papers_and_beat_them_with_honest_probabilities(koto):
    fold = make_fold(Evidence(koto), 0)
    engine = fitted(fold.training.pairs)
    proposals = engine.propose(fold.words)
    score = Score.of(fold.ranks(proposals))
    assert len(set(engine.rules) & set(PRESET)) >= 22
    assert score.first / score.total > 0.74
    assert mean(best.probability for best, *_ in proposals) == pytest.approx(score.first / score.total, abs=0.04)
