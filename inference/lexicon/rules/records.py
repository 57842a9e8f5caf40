"""How a rule fares on known pairs: its matches, its precision and its counter-examples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from rapidfuzz.distance import Levenshtein

from inference.lexicon.base import Rule
from inference.lexicon.rules.matching import Edit, Matcher, apply_edits
from inference.lexicon.rules.mining import RELATED

_T = TypeVar("_T")


@dataclass(frozen=True)
class Example:
    """One match: the word is `before + matched + after`, and the rule puts `new` in place of `matched`."""

    before: str
    matched: str
    after: str
    new: str
    translations: Sequence[str]


@dataclass(frozen=True)
class Record:
    matches: int
    hits: int
    examples: list[Example]
    counter_examples: list[Example]

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Self:
        shown = ([Example(**each) for each in fields[name]] for name in ("examples", "counter_examples"))
        return cls(fields["matches"], fields["hits"], *shown)

    @property
    def misses(self) -> int:
        return self.matches - self.hits

    @property
    def precision(self) -> float | None:
        return self.hits / self.matches if self.matches else None


class RuleTester:
    def __init__(self, known: Mapping[str, Sequence[str]]) -> None:
        self._known = known
        self._matcher = Matcher(list(known))

    def record(self, rule: Rule, examples: int = 0) -> Record:
        """A match is a hit when a translation shows that change, whatever else changes in the word."""
        hits: list[tuple[str, Edit]] = []
        misses: list[tuple[str, Edit]] = []
        for index, edit in self._matcher.edits(rule):
            word = self._matcher.words[index]
            (hits if any(_shows(word, edit, target) for target in self._known[word]) else misses).append((word, edit))
        shown = ([self._example(*match) for match in _spread(found, examples)] for found in (hits, misses))
        return Record(len(hits) + len(misses), len(hits), *shown)

    def _example(self, word: str, edit: Edit) -> Example:
        translations = sorted(self._known[word], key=lambda target: not _shows(word, edit, target))
        start, end, new = edit
        return Example(word[:start], word[start:end], word[end:], new, translations)


def _spread(items: Sequence[_T], count: int) -> list[_T]:
    """From the whole alphabet, not only from its start."""
    count = min(count, len(items))
    return [items[number * len(items) // count] for number in range(count)]


def _shows(word: str, edit: Edit, target: str) -> bool:
    """The edit is a step on a shortest way from the word to a related spelling."""
    changed = apply_edits(word, [edit])
    if changed == target:
        return True
    start, end, new = edit
    if start == 0 and not target.startswith(new):
        return False
    if end == len(word) and not target.endswith(new):
        return False
    distance = Levenshtein.distance
    on_the_way = distance(word, changed) + distance(changed, target) == distance(word, target)
    return on_the_way and Levenshtein.normalized_similarity(changed, target) >= RELATED
