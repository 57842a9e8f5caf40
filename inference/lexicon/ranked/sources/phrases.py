"""Phrases and doubled words, a word at a time."""

import math
import re
from collections.abc import Callable, Sequence

from inference.lexicon.ranked.candidates import CandidateTable, Clue, Clues, Source

_SEPARATOR = re.compile("([ -])")
CANDIDATES = 5

# For each word, its likeliest translations with their probabilities.
Translate = Callable[[Sequence[str]], dict[str, dict[str, float]]]


class PhraseSource(Source):
    name = "word-by-word"
    score_names = ("probability",)

    def __init__(self, translate: Translate) -> None:
        self.translate = translate

    def suggest(self, table: CandidateTable) -> list[Clues]:
        words = table.words
        phrases = {word: parts for word in words if len(parts := _SEPARATOR.split(word)) > 1}
        options = self.translate([part for parts in phrases.values() for part in parts[::2] if part])
        return [_combine(phrases[word], options) if word in phrases else {} for word in words]


def _combine(parts: Sequence[str], options: dict[str, dict[str, float]]) -> Clues:
    # A word that comes twice is translated the same way both times.
    distinct = list(dict.fromkeys(filter(None, parts[::2])))
    best: list[tuple[float, tuple[str, ...]]] = [(1.0, ())]
    for part in distinct:
        longer = [(p * q, (*chosen, target)) for p, chosen in best for target, q in options[part].items()]
        best = sorted(longer, reverse=True)[:CANDIDATES]
    clues = {}
    for probability, chosen in best:
        targets = dict(zip(distinct, chosen, strict=True))
        details = tuple(f"{part} → {target}" for part, target in targets.items())
        mean = math.pow(probability, 1 / max(len(distinct), 1))
        clues["".join(targets.get(part, part) for part in parts)] = Clue((mean,), details)
    return clues
