"""What a corpus says of each word: its translations alone and beside a neighbour, and a language model."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Self

from inference.sentences.selection.examples import Example

EDGE = "\n"
Tally = dict[str, int]
NOTHING: Any = {}


class Rows(dict[str, Any]):
    """A row of counts for each word. A stored row is parsed when it is first read, so that a model loads at once."""

    def __init__(self, stored: dict[str, str] | None = None) -> None:
        super().__init__()
        self._stored = stored or {}

    def __missing__(self, word: str) -> Any:
        return self.setdefault(word, json.loads(self._stored[word])) if word in self._stored else NOTHING

    def stored(self) -> dict[str, str]:
        return self._stored or {
            word: json.dumps(row, ensure_ascii=False, separators=(",", ":")) for word, row in self.items()
        }


@dataclass
class LanguageModel:
    words: Tally = field(default_factory=dict)
    following: Rows = field(default_factory=Rows)
    size: int = 0

    def add(self, words: list[str], weight: int = 1) -> None:
        for first, second in pairwise([EDGE, *words, EDGE]):
            _count(self.words, second, weight)
            _count(self.following.setdefault(first, {}), second, weight)
        self.size += weight * (len(words) + 1)

    def add_counts(self, counts: Mapping[str, int]) -> None:
        for word, times in counts.items():
            _count(self.words, word, times)
        self.size += sum(counts.values())

    def affinity(self, first: str, second: str) -> float:
        """How much more often the two stand together than chance would have it."""
        expected = self.words.get(first, 0) * self.words.get(second, 0) / (self.size + 1)
        return (self.following[first].get(second, 0) + 0.2) / (expected + 0.2)

    def stored(self) -> list[Any]:
        return [self.words, self.following.stored(), self.size]

    @classmethod
    def restored(cls, words: Tally, following: dict[str, str], size: int) -> Self:
        return cls(words, Rows(following), size)


@dataclass
class Counts:
    """Examples can be taken out again, so that one is never described by counts that hold its own answer."""

    language: LanguageModel = field(default_factory=LanguageModel)
    as_translation: Tally = field(default_factory=dict)
    # By word: a tally of its translations.
    alone: Rows = field(default_factory=Rows)
    moves_right: Rows = field(default_factory=Rows)
    moves_left: Rows = field(default_factory=Rows)
    # By word and then by neighbour.
    after: Rows = field(default_factory=Rows)
    before: Rows = field(default_factory=Rows)

    def add(self, examples: Iterable[Example], weight: int = 1) -> Self:
        for source, became, swaps, target in examples:
            for left, word, right, translation in zip(
                [EDGE, *source], source, [*source[1:], EDGE], became, strict=False
            ):
                _count(self.alone.setdefault(word, {}), translation, weight)
                _count(self.after.setdefault(word, {}).setdefault(left, {}), translation, weight)
                _count(self.before.setdefault(word, {}).setdefault(right, {}), translation, weight)
                _count(self.as_translation, translation, weight)
            for at in swaps:
                _count(self.moves_right.setdefault(source[at], {}), became[at], weight)
                _count(self.moves_left.setdefault(source[at + 1], {}), became[at + 1], weight)
            self.language.add(target, weight)
        return self

    def stored(self) -> list[Any]:
        tables = self.alone, self.moves_right, self.moves_left, self.after, self.before
        return [self.language.stored(), self.as_translation, *(table.stored() for table in tables)]

    @classmethod
    def restored(cls, language: list[Any], as_translation: Tally, *tables: dict[str, str]) -> Self:
        return cls(LanguageModel.restored(*language), as_translation, *map(Rows, tables))


def _count(tally: Tally, key: str, weight: int) -> None:
    if total := tally.get(key, 0) + weight:
        tally[key] = total
    else:
        tally.pop(key, None)
