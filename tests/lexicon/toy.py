"""A made-up pair of languages: a final a becomes o, and di- becomes ta-, but one root in four is replaced."""

import random
import re

_random = random.Random(0)
_syllables = [consonant + vowel for consonant in "bgklmnprs" for vowel in "aiu"]
_words = list(dict.fromkeys("".join(_random.choices(_syllables, k=3)) for _ in range(400)))
ROOTS = _words[:200]
REPLACED = {
    root: word.translate(str.maketrans("aiu", "eey")) for root, word in zip(ROOTS[::4], _words[200:], strict=False)
}
REGULAR = [root for root in ROOTS if root not in REPLACED]


def translate(word):
    if word.startswith("di"):
        return "ta" + translate(word[2:])
    return REPLACED.get(word) or re.sub("a$", "o", word)


def pairs(words):
    return [(word, translate(word)) for word in words]


def firsts(engine, words):
    return [proposals[0].target for proposals in engine.propose(words)]


def share_right(engine, words):
    return sum(first == translate(word) for word, first in zip(words, firsts(engine, words), strict=True)) / len(words)
