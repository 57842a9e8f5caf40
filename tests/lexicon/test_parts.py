import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inference.lexicon.alignment import Aligner
from inference.lexicon.base import Evidence, Proposal
from inference.lexicon.engines import create_engine
from inference.lexicon.ngrams import NgramModel, Sequences
from inference.lexicon.spelling import Speller
from tests.lexicon import toy

quick = settings(derandomize=True, max_examples=25, deadline=None)
words = st.text("abcé水 -", min_size=1, max_size=12)
DEVANAGARI = str.maketrans("bgklmnprsaiuo", "बगकलमनपरसािुो")


@quick
@given(st.lists(st.tuples(words, words), min_size=1, max_size=6))
def test_an_alignment_has_a_piece_for_each_letter_and_spells_the_target(pairs):
    aligner = Aligner.learn(pairs[1:])
    alignments = aligner.align(pairs)
    assert [(len(pieces) - 2, "".join(pieces)) for pieces in alignments] == [(len(s), t) for s, t in pairs]
    assert alignments[:1] == aligner.align(pairs[:1])


def test_letters_are_matched_across_scripts_and_unrelated_words_told_apart():
    pairs = [(word, word.translate(DEVANAGARI)) for word in toy.ROOTS]
    aligner = Aligner.learn(pairs)
    assert aligner.align([("kamu", "कामु")]) == [["", "क", "ा", "म", "ु", ""]]
    related, unrelated = aligner.kinship([("kamu", "कामु"), ("kamu", "सिरि")])
    assert related > 0 > unrelated


def test_the_seq2seq_learns_another_script_and_its_search_agrees_with_the_network():
    engine = create_engine("seq2seq")
    engine.fit(Evidence([(word, toy.translate(word).translate(DEVANAGARI)) for word in toy.REGULAR[20:]]))
    new = toy.REGULAR[:20]
    expected = [toy.translate(word).translate(DEVANAGARI) for word in new]
    assert sum(map(str.__eq__, toy.firsts(engine, new), expected)) >= 18

    import torch

    transducer = engine.transducer
    (found,) = transducer.score([(new[0], expected[0])])
    network = transducer.networks[0].cpu()
    columns = [transducer.table.letters(new[:1])[0].tolist(), list(found.script)]
    whole = network(*(torch.tensor(column)[:, None] for column in columns))
    assert found.log_probability == pytest.approx(whole.item(), abs=1e-4)


@pytest.mark.parametrize("order", [1, 2, 4])
def test_ngram_probabilities_add_up_to_nearly_one_and_favour_what_was_seen(order):
    model = NgramModel(Sequences.of_letters(["ab", "ab", "abb", "b", "aab"] * 5), order)
    every = ["".join(letters) for size in range(10) for letters in itertools.product("ab?", repeat=size)]
    chances = dict(zip(every, np.exp(model.log_probabilities(Sequences.of_letters(every))), strict=True))
    assert 0.9 < sum(chances.values()) <= 1.0001
    assert chances["ab"] > chances["a?"]
    assert (chances["ab"] > 1.01 * chances["ba"]) == (order > 1)


@pytest.mark.parametrize(
    ("seed", "headword", "key", "spelt"),
    [
        ([], "Jakarta", "jakarto", "Jakarto"),
        ([], "PBB", "pbb", "PBB"),
        ([], "iPhone", "iphone", "iPhone"),
        ([], "Jawa Barat", "jawo barek", "Jawo Barek"),
        ([], "STRASSE", "straße", "straße"),
        ([("tuhan", "Allah")], "ilahi", "allah", "Allah"),
        ([("anak", "anaʼ")], "tidak", "inda'", "indaʼ"),
        ([("dog", "Hund"), ("cat", "Katze"), ("cow", "Kuh")], "mouse", "maus", "Maus"),
        ([("Air", "aia"), ("Api", "api"), ("Mata", "mato")], "Kata", "kato", "kato"),
    ],
)
def test_proposals_are_spelt_as_the_seed_spells(seed, headword, key, spelt):
    assert Speller.learn(seed).spell(headword, [Proposal(key, 0.5)]) == [Proposal(spelt, 0.5)]
