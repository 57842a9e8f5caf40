import random
import subprocess
import sys
from dataclasses import replace

import pytest

from benchmarks.lexicon import KINDS, figures, proposals_for, read_evidence
from inference.errors import InputError
from inference.evaluation import make_fold
from inference.lexicon.base import Evidence, Reason, Rule
from inference.lexicon.engines import create_engine, engine_parts, load_engine
from inference.text import MAX_WORD_LENGTH, word_key
from tests.lexicon import toy
from tests.shared import SHARED, needs_shared

KNOWN, NEW = toy.ROOTS[:140], toy.ROOTS[140:]
NEW_REGULAR = [root for root in NEW if root not in toy.REPLACED]
REPLACED = list(toy.REPLACED)
# Half of the replaced roots show only in the sentences, and the other half only in the sibling.
IN_SENTENCES, IN_SIBLING = REPLACED[::2], REPLACED[1::2]
REJECTED = (NEW_REGULAR[-1], toy.translate(NEW_REGULAR[-1]))
ODD_WORDS = ["", " ", "-", "a", "日本語", "MAKA", "ma’a", "=1+1", "e\u0301", "ba" * 100, "a b-" * 49, "x" * 5000]


def sentences():
    chance = random.Random(1)
    lines = [chance.sample(toy.REGULAR[:60] + IN_SENTENCES, 5) for _ in range(150)]
    return [(" ".join(line) + ".", " ".join(map(toy.translate, line)) + ".") for line in lines]


EVIDENCE = Evidence(
    pairs=toy.pairs([*KNOWN, *("di" + root for root in KNOWN[:90])]),
    rejected=[REJECTED, *((root, root) for root in KNOWN if root.endswith("a"))],
    rules=[Rule("final a", "a$", "o")],
    parallel=[sentences()],
    texts=[[" ".join(map(toy.translate, toy.REGULAR))], {toy.translate(NEW_REGULAR[0]): 41}],
    siblings={"cousin": toy.pairs(IN_SIBLING)},
)


def fitted(evidence, name="default"):
    engine = create_engine(name)
    engine.fit(evidence)
    return engine


@pytest.fixture(scope="module")
def engine():
    return fitted(EVIDENCE)


def reasons(engine, word):
    return {reason.source: reason.details for reason in engine.propose([word])[0][0].reasons}


def test_sound_changes_are_learnt_and_explained(engine):
    assert toy.share_right(engine, NEW_REGULAR[:-1]) > 0.9
    why = reasons(engine, next(root for root in NEW_REGULAR if root.endswith("a")))
    assert why["seq2seq"] == ("a → o",)
    assert why["rules"]
    assert reasons(engine, NEW_REGULAR[0])["text"] == ("42",)


def test_analogy_carries_a_root_that_no_rule_could_guess(engine):
    roots = [root for root in KNOWN[90:] if root in toy.REPLACED]
    assert toy.share_right(engine, ["di" + root for root in roots]) > 0.9
    assert reasons(engine, "di" + roots[0])["analogy"] == (roots[0], toy.REPLACED[roots[0]])


def test_parallel_sentences_give_words_with_an_example(engine):
    roots = [root for root in NEW if root in IN_SENTENCES]
    assert toy.share_right(engine, roots) == 1
    example = reasons(engine, roots[0])["parallel"]
    assert example in EVIDENCE.parallel[0]
    assert roots[0] in example[0]


def test_a_sibling_lends_its_words(engine):
    roots = [root for root in NEW if root in IN_SIBLING]
    assert toy.share_right(engine, roots) == 1
    assert reasons(engine, roots[0])["sibling"] == ("cousin", toy.REPLACED[roots[0]])


def test_phrases_and_doubled_words_go_word_by_word(engine):
    one, other = REPLACED[:2]
    expected = [f"{toy.REPLACED[one]} {toy.REPLACED[other]}", f"{toy.REPLACED[one]}-{toy.REPLACED[one]}"]
    assert toy.firsts(engine, [f"{one} {other}", f"{one}-{one}"]) == expected


def test_a_rejected_pair_is_not_proposed_again(engine):
    targets = [proposal.target for proposal in engine.propose([REJECTED[0]], 20)[0]]
    assert targets
    assert REJECTED[1] not in targets


def test_a_seed_word_gets_its_own_translation_first_and_once(engine):
    first, *others = engine.propose([KNOWN[0]])[0]
    assert (first.target, first.probability, first.reasons) == (toy.translate(KNOWN[0]), 1, (Reason("dictionary"),))
    assert first.target not in [proposal.target for proposal in others]


def test_proposals_are_distinct_clean_and_in_order_for_any_word(engine):
    for each in (engine, engine_parts(engine)["seq2seq"]):
        for word, proposals in zip(ODD_WORDS, each.propose(ODD_WORDS), strict=True):
            assert bool(proposals) == (0 < len(word.strip()) <= MAX_WORD_LENGTH)
            keys = {word_key(proposal.target) for proposal in proposals}
            assert len(keys) == len(proposals) <= 5
            assert all(0 < len(key) <= MAX_WORD_LENGTH for key in keys)
            chances = [proposal.probability for proposal in proposals]
            assert chances == sorted(chances, reverse=True)
            assert all(0 <= chance <= 1 for chance in chances)


def test_batching_does_not_change_a_proposal(engine):
    words = [*NEW, *("di" + root for root in NEW), *ODD_WORDS[:9]]
    together = engine.propose(words)
    assert [engine.propose([word])[0] for word in words[::9]] == together[::9]
    assert engine.propose(words[:40][::-1]) == together[:40][::-1]


def test_order_and_repeats_of_the_evidence_do_not_change_a_proposal(engine):
    other = replace(EVIDENCE, pairs=EVIDENCE.pairs[::-1] + EVIDENCE.pairs[:9], parallel=[EVIDENCE.parallel[0][::-1]])
    assert fitted(other).propose(NEW) == engine.propose(NEW)


def test_a_saved_engine_proposes_the_same(engine, tmp_path):
    engine.save(tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".safetensors"}
    words = [*toy.ROOTS[130:], *("di" + root for root in NEW)]
    assert load_engine("default", tmp_path).propose(words) == engine.propose(words)


def test_its_parts_propose_without_more_training(engine):
    parts = engine_parts(engine)
    assert set(parts) == {"seq2seq", "rules"}
    assert all(toy.share_right(part, NEW_REGULAR) > 0.8 for part in parts.values())


@pytest.mark.parametrize("name", ["default", "seq2seq", "copy"])
@pytest.mark.parametrize("pairs", [[], [("air", "aia")], [("", "x"), ("水", "물")]])
def test_with_next_to_no_seed_the_guess_is_the_word_itself_and_unsure(name, pairs, tmp_path):
    fitted(Evidence(pairs), name).save(tmp_path)
    (first, *_), nothing = load_engine(name, tmp_path).propose(["Buku", ""])
    assert (first.target, nothing) == ("Buku", [])
    assert first.probability <= 0.5


def test_sentences_alone_are_enough_to_start():
    assert toy.share_right(fitted(Evidence([], parallel=EVIDENCE.parallel)), IN_SENTENCES) > 0.9


def test_an_unknown_engine_is_refused_with_the_choices():
    with pytest.raises(InputError, match="seq2seq"):
        create_engine("oracle")


def test_the_table_of_engines_does_not_load_torch():
    code = "import sys, inference.lexicon.engines as e; e.create_engine('copy'); sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@needs_shared
def test_a_small_real_seed_beats_copying_with_honest_probabilities():
    task = {"dictionary": "lexicon/min.tsv"} | dict.fromkeys(KINDS, ())
    whole = make_fold(read_evidence(SHARED, task), 0)
    headwords = set(sorted(dict(whole.training.pairs))[::20])
    fold = replace(whole, training=Evidence([pair for pair in whole.training.pairs if pair[0] in headwords]))
    first, five, *errors = figures(fold, proposals_for("default", fold))
    assert five > first > figures(fold, proposals_for("copy", fold))[0] + 10
    assert max(errors) < 10
