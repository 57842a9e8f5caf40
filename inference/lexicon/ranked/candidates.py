"""The interface of a source of evidence, and the table of candidates that all sources fill."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from inference.lexicon.base import Reason
from inference.text import MAX_WORD_LENGTH

Columns = dict[str, np.ndarray]

SEPARATORS = " -'"
# In other scripts, a candidate's cousins are just its twins.
WEAK_LETTERS = "aeiouh"


class Clue(NamedTuple):
    """A source's figures for one candidate, its confidence first, and the details of the `Reason` to show."""

    scores: tuple[float, ...]
    details: tuple[str, ...] = ()


Clues = dict[str, Clue]


def best_of(clues: Clues, count: int) -> Clues:
    return dict(sorted(clues.items(), key=lambda item: -item[1].scores[0])[:count])


def likeness(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
    """From 0 to 1, for each two strings side by side."""
    return cpdist(left, right, scorer=Indel.normalized_similarity, dtype=np.float32).ravel()


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def rows_of(sizes: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Given every group's size: the rows of these groups, and for each row its group's place among these."""
    places = np.repeat(np.arange(len(groups)), sizes[groups])
    return np.arange(len(places)) + (sizes.cumsum()[groups] - sizes[groups].cumsum())[places], places


class Source:
    """Suggests translations, describes anybody's suggestions to the ranker, or both. All words are word keys.

    A source never looks a word's own entry up in the seed: the ranker learns from seed words as if they were new.
    """

    name: str
    # The `Reason.source` to give, where it is not the name.
    reason = ""
    # What a clue's scores are called.
    score_names: tuple[str, ...] = ()

    def suggest(self, table: "CandidateTable") -> list[Clues]:
        """Each word's candidates, best first. The table has its words and the earlier sources' suggestions."""
        return [{} for _ in table.words]

    def describe(self, table: "CandidateTable") -> Columns:
        """Features besides the clues' scores, with a value for every candidate."""
        return {}

    def explain(self, table: "CandidateTable", index: int, target: str) -> tuple[str, ...] | None:
        """The details of the reason for this proposal, if this source has one."""
        clue = table.suggestions[self.name][index].get(target)
        return clue.details if clue else None


class CandidateTable:
    """A row for each candidate of each word. A word's rows are together."""

    def __init__(
        self, words: Sequence[str], sources: Sequence[Source], barred: Mapping[str, Collection[str]] | None = None
    ) -> None:
        self.words, self.sources = words, sources
        self.suggestions: dict[str, list[Clues]] = {}
        # What a source worked out while suggesting, and needs again to describe or explain.
        self.notes: dict[str, Any] = {}
        for source in sources:
            self.suggestions[source.name] = source.suggest(self)
        self.targets: list[str] = []
        self._rows: list[dict[str, int]] = []
        for word, *suggested in zip(words, *self.suggestions.values(), strict=True):
            out = barred.get(word, ()) if barred else ()
            found = {word: None} | {target: None for clues in suggested for target in clues}
            kept = [target for target in found if 0 < len(target) <= MAX_WORD_LENGTH and target not in out]
            self._rows.append(dict(zip(kept, range(len(self.targets), len(self.targets) + len(kept)), strict=True)))
            self.targets += kept
        self.owners = np.repeat(np.arange(len(words)), [len(rows) for rows in self._rows])

    @cached_property
    def headwords(self) -> list[str]:
        return self.spread(self.words)

    @cached_property
    def plain_targets(self) -> list[str]:
        return list(map(unaccented, self.targets))

    @cached_property
    def twins(self) -> np.ndarray:
        """A number for each row, the same for a word's candidates that differ only in accents and spacing."""
        return self._alike_without(SEPARATORS)

    @cached_property
    def cousins(self) -> np.ndarray:
        """The same for those that differ only where dialects and spellers mostly do."""
        return self._alike_without(SEPARATORS + WEAK_LETTERS)

    def _alike_without(self, letters: str) -> np.ndarray:
        # One call for all rows is several times faster, and no word key has a line break.
        rests = "\n".join(self.plain_targets).translate(dict.fromkeys(map(ord, letters))).split("\n")
        keys = zip(self.owners.tolist(), rests, strict=False)
        firsts: dict[tuple[int, str], int] = {}
        return np.fromiter(map(firsts.setdefault, keys, range(len(self.targets))), dtype=int)

    def favourites(self, count: int) -> Iterator[tuple[int, str]]:
        """The first suggestions of each source so far, with the index of their word."""
        for suggested in self.suggestions.values():
            for index, clues in enumerate(suggested):
                for target in islice(clues, count):
                    yield index, target

    def spread(self, for_each_word: Sequence[str]) -> list[str]:
        return np.array(for_each_word, dtype=object)[self.owners].tolist()

    def by_word(self, values: Iterable[float]) -> np.ndarray:
        return np.fromiter(values, dtype=np.float32, count=len(self.words))[self.owners]

    def by_row(self, values: Iterable[float]) -> np.ndarray:
        return np.fromiter(values, dtype=np.float32, count=len(self.targets))

    def rows_of(self, indexes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return rows_of(np.bincount(self.owners, minlength=len(self.words)), indexes)

    def best(self, values: np.ndarray) -> np.ndarray:
        """For each row, the greatest value among its word's rows."""
        greatest = np.full(len(self.words), -np.inf, dtype=values.dtype)
        np.maximum.at(greatest, self.owners, values)
        return greatest[self.owners]

    def of_twins(self, values: np.ndarray) -> np.ndarray:
        """For each row, the greatest value among the candidates that are its twins."""
        greatest = np.zeros(len(values), dtype=values.dtype)
        np.maximum.at(greatest, self.twins, values)
        return greatest[self.twins]

    @staticmethod
    def pooled(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
        """For each row, the total of its group: its twins, say."""
        return np.bincount(groups, values)[groups]

    def behind(self, values: np.ndarray, at_most: float = 25) -> np.ndarray:
        """How far each row is below its word's best, as a number up to 0."""
        return np.maximum(values - self.best(values), -at_most)

    def features(self, names: Iterable[str]) -> np.ndarray:
        return np.array([self.columns[name] for name in names], dtype=np.float32).T.copy()

    def reasons(self, index: int, target: str) -> tuple[Reason, ...]:
        """Why the word at this index should be translated so."""
        explained = [(source.reason or source.name, source.explain(self, index, target)) for source in self.sources]
        return tuple([Reason(name, details) for name, details in explained if details is not None])

    @cached_property
    def columns(self) -> Columns:
        columns: Columns = {}
        for source in self.sources:
            described = self._clue_columns(source) | source.describe(self)
            columns |= {f"{source.name}: {name}": values for name, values in described.items()}
        return columns

    def _clue_columns(self, source: Source) -> Columns:
        if not source.score_names:
            return {}
        names = [*source.score_names, "pooled", "best", "log", "with cousins", "near best"]
        suggested = self.suggestions[source.name]
        if not any(suggested):
            return dict.fromkeys(names, np.zeros(len(self.targets), dtype=np.float32))
        # What is barred has no row, and goes to a spare one.
        rows = [known.get(target, -1) for known, clues in zip(self._rows, suggested, strict=True) for target in clues]
        figures = chain.from_iterable([clue.scores for clues in suggested for clue in clues.values()])
        scores = np.zeros((len(source.score_names), len(self.targets) + 1), dtype=np.float32)
        scores[:, rows] = np.fromiter(figures, dtype=np.float32).reshape(len(rows), -1).T
        own, *others = scores[:, :-1]
        # Casual writing drops accents and moves spaces, so evidence for one spelling is evidence for the word.
        pooled = self.pooled(own, self.twins)
        # A source's favourite also speaks for other spellings of itself.
        favourites = self.spread([next(iter(clues), "") for clues in suggested])
        columns = [
            own,
            *map(self.of_twins, others),
            pooled,
            self.best(own),
            np.log1p(200 * (pooled + own) / 2),
            np.log1p(50 * self.pooled(own, self.cousins)),
            likeness(self.targets, favourites),
        ]
        return dict(zip(names, columns, strict=True))
