"""A direction is named by the side of the pair that it translates into."""

from collections.abc import Iterable
from typing import NamedTuple

from curation.dictionary.models import Side
from curation.pairs.languages import Language
from curation.pairs.models import Pair

BOTH = (Side.TARGET, Side.SOURCE)


class Direction(NamedTuple):
    into: Side
    given: Language
    wanted: Language

    def __str__(self) -> str:
        return f"{self.given} → {self.wanted}"


def direction_of(pair: Pair, into: str) -> Direction:
    if into == Side.SOURCE:
        return Direction(Side.SOURCE, pair.target, pair.source)
    return Direction(Side.TARGET, pair.source, pair.target)


def directed(rows: Iterable[tuple[str, str]], into: str) -> list[tuple[str, str]]:
    """From the pair's order to the direction's, or back."""
    return [(second, first) for first, second in rows] if into == Side.SOURCE else list(rows)
