"""A dictionary as the models see it: word keys, each pair once, in one order."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from inference.lexicon.base import WordPair
from inference.text import word_key


def grouped(pairs: Iterable[WordPair]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for first, second in pairs:
        groups.setdefault(first, []).append(second)
    return groups


@dataclass(frozen=True)
class Seed:
    pairs: list[WordPair]

    @classmethod
    def of(cls, pairs: Iterable[WordPair]) -> Self:
        keys = {(word_key(source), word_key(target)) for source, target in pairs}
        return cls(sorted(pair for pair in keys if all(pair)))

    @cached_property
    def translations(self) -> dict[str, list[str]]:
        return grouped(self.pairs)

    @cached_property
    def headwords(self) -> dict[str, list[str]]:
        """The source words of each target word."""
        return grouped((target, source) for source, target in self.pairs)
