"""Measures engines on pairs that they have not learnt from. Importing this does not load torch."""

import hashlib
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from inference.lexicon.base import Evidence, Proposal
from inference.lexicon.seed import grouped
from inference.text import word_key

TOP = 5
_Z_95 = 1.959964


def wilson_interval(hits: float, total: float) -> tuple[float, float]:
    """The 95% interval of a share."""
    if not total:
        return 0.0, 1.0
    centre = hits + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(hits * (total - hits) / total + _Z_95**2 / 4)
    return max(0.0, (centre - spread) / (total + _Z_95**2)), min(1.0, (centre + spread) / (total + _Z_95**2))


def hit_rank(proposals: Sequence[Proposal], answers: Collection[str]) -> int | None:
    """The place, from 1, of the first proposal that is one of the answers."""
    keys = set(map(word_key, answers))
    return next((rank for rank, proposal in enumerate(proposals, 1) if word_key(proposal.target) in keys), None)


@dataclass(frozen=True)
class Score:
    """How many words had a right first proposal, and how many a right one among five."""

    first: int
    top_five: int
    total: int

    @classmethod
    def of(cls, ranks: Iterable[int | None]) -> "Score":
        places = [rank or math.inf for rank in ranks]
        return cls(places.count(1), sum(place <= TOP for place in places), len(places))


class Split(StrEnum):
    # A headword is held out with all of its translations, and any of them is right.
    HEADWORD = "headword"
    # A pair is held out alone, so its headword may be in training, and only that pair's translation is right.
    PAIR = "pair"


@dataclass(frozen=True)
class Fold:
    training: Evidence
    # The words to translate, and the right answers to each.
    words: list[str]
    answers: list[list[str]]

    def ranks(self, proposals: Sequence[Sequence[Proposal]]) -> list[int | None]:
        return [hit_rank(*each) for each in zip(proposals, self.answers, strict=True)]


def make_fold(evidence: Evidence, number: int, folds: int = 5, split: Split = Split.HEADWORD, salt: str = "") -> Fold:
    """Fold `number`, from 0. It is drawn by hash, so the order and repeats of the pairs make no difference."""
    training, held_out = [], set()
    for pair in evidence.pairs:
        source, target = map(word_key, pair)
        unit = source if split == Split.HEADWORD else f"{source}\t{target}"
        if int(hashlib.sha1((salt + unit).encode(), usedforsecurity=False).hexdigest(), 16) % folds == number:
            held_out.add((source, target))
        else:
            training.append(pair)
    if split == Split.HEADWORD:
        questions = list(grouped(sorted(held_out)).items())
    else:
        questions = [(source, [target]) for source, target in sorted(held_out)]
    # A rejection says something about its headword's answers, so it is held out with them.
    asked = {source for source, _ in held_out}
    rejected = [pair for pair in evidence.rejected if word_key(pair[0]) not in asked]
    return Fold(
        replace(evidence, pairs=training, rejected=rejected),
        [word for word, _ in questions],
        [answers for _, answers in questions],
    )
