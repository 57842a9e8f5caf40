"""Sentences in the made-up language of the training tests, and a quick stand-in for the default engine."""

import random
from dataclasses import replace

from curation.texts.services import add_sentences
from curation.translating.services import nudge
from inference.sentences.base import Basis, Option
from inference.sentences.tokens import words_of
from inference.sentences.word_by_word import WordByWord
from tests.helpers import add_translations, run_jobs
from tests.training.toy import WORDS, pairs, translate


def sentences(count, seed=0):
    chance = random.Random(seed)
    drawn = [chance.sample(WORDS[:40], 5) for _ in range(count)]
    return [(" ".join(words).capitalize() + ".", " ".join(map(translate, words)).capitalize() + ".") for words in drawn]


def trained(pair, count=60):
    """A dictionary of 20 of the sentences' 40 words, and whatever trains by itself."""
    add_translations(pair, pairs(0, 20))
    corpus = add_sentences(pair, sentences(count), name="stories")
    nudge(pair)
    run_jobs()
    return corpus


class Quick(WordByWord):
    """Learns the words of sentences by their places, and guesses that any other takes an -x. It needs no torch."""

    def fit(self, resources, **options):
        rows = [row for corpus in resources.parallel for row in corpus]
        learned = [each for given, answer in rows for each in zip(words_of(given), words_of(answer), strict=False)]
        super().fit(replace(resources, dictionary=[*resources.dictionary, *learned]))

    def translate(self, lines, **options):
        def guessed(piece):
            guess = Option(piece.source + "x", 0.4, Basis.GUESS)
            return replace(piece, options=(guess, *piece.options)) if piece.options[0].basis == Basis.UNKNOWN else piece

        return [replace(line, pieces=tuple(map(guessed, line.pieces))) for line in super().translate(lines)]
