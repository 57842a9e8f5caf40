"""The sentence report: each translator's held-out scores, and what speakers think of its work."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from curation.pairs.models import Pair
from curation.rating.models import SCALE, Correction
from curation.rating.selectors import counted_ratings, waiting_items
from curation.reports.estimates import FEWEST
from curation.translating.directions import BOTH, Direction, direction_of
from curation.translating.models import TrainedTranslator
from curation.translating.selectors import yardstick
from inference.consensus.agreement import ordinal_alpha

COPY = "copy"


@dataclass(frozen=True)
class Scored:
    engine: str
    held_out: int
    # An inference.sentences.scores.Scores, as it is stored.
    scores: Any
    # False for one that was tested before the corpora last changed, on other sentences.
    is_comparable: bool = True


@dataclass(frozen=True)
class Judged:
    """One scale. Each sentence counts once, by the mean of its ratings."""

    mean: float
    # Half of the 95% interval. None under FEWEST sentences.
    margin: float | None
    alpha: float | None
    # How many ratings were 1, 2, 3, 4 and 5.
    counts: list[int]


@dataclass(frozen=True)
class Rated:
    engine: str
    sentences: int
    rated_twice: int
    ratings: int
    adequacy: Judged
    fluency: Judged


@dataclass(frozen=True)
class Section:
    direction: Direction
    scored: list[Scored]
    rated: list[Rated]


@dataclass(frozen=True)
class Report:
    directions: list[Section]
    ratings: int
    corrections_accepted: int
    sentences_waiting: int


def report_of(pair: Pair) -> Report:
    # For each direction and engine, each item's ratings by hand: a facilitator's guests count as one.
    ratings: dict[tuple[str, str], dict[int, dict[int, tuple[int, int]]]] = defaultdict(lambda: defaultdict(dict))
    fields = "card__item__into", "card__item__engines", "card__item", "card__voter__hand", "adequacy", "fluency"
    rows = list(counted_ratings(pair).values_list(*fields))
    for into, engines, item, hand, adequacy, fluency in rows:
        for engine in engines:
            ratings[into, engine][item].setdefault(hand, (adequacy, fluency))
    tested = list(pair.translators.filter(held_out__gt=0))
    sections = [
        Section(
            direction_of(pair, into),
            _scored([each for each in tested if each.into == into]),
            [
                _rated(engine, [list(by_hand.values()) for by_hand in items.values()])
                for (its_direction, engine), items in sorted(ratings.items())
                if its_direction == into
            ],
        )
        for into in BOTH
    ]
    accepted = Correction.objects.filter(item__pair=pair, is_in_corpus=True)
    return Report(sections, len(rows), accepted.count(), waiting_items(pair).count())


def _scored(tested: Sequence[TrainedTranslator]) -> list[Scored]:
    if not tested:
        return []
    latest = yardstick(tested)
    rows = [
        Scored(each.engine, each.held_out, each.scores, each.held_out_checksum == latest.held_out_checksum)
        for each in tested
    ]
    return [*sorted(rows, key=lambda row: -row.scores["chrf"]), Scored(COPY, latest.held_out, latest.copy_scores)]


def _rated(engine: str, items: Sequence[Sequence[tuple[int, int]]]) -> Rated:
    adequacy, fluency = (_judged([[rating[scale] for rating in item] for item in items]) for scale in (0, 1))
    return Rated(engine, len(items), sum(len(item) > 1 for item in items), sum(map(len, items)), adequacy, fluency)


def _judged(items: Sequence[Sequence[int]]) -> Judged:
    means = [fmean(item) for item in items]
    margin = 1.96 * stdev(means) / sqrt(len(means)) if len(means) >= FEWEST else None
    counts = [sum(item.count(value) for item in items) for value in SCALE]
    return Judged(fmean(means), margin, ordinal_alpha(Counter(map(tuple, items))), counts)
