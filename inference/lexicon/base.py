"""What every engine learns from, and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, Self

WordPair = tuple[str, str]
Progress = Callable[[float], None]


def no_progress(fraction: float) -> None:
    """The default for callers that show no progress."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage, which takes the whole from `start` to `end`."""
    return lambda fraction: progress(start + (end - start) * fraction)


@dataclass(frozen=True)
class Rule:
    """A spelling change: a regular expression and what replaces its match."""

    name: str
    pattern: str
    replacement: str


@dataclass(frozen=True)
class Evidence:
    """Everything known about a language pair. Every pair of strings has the source language first."""

    pairs: Sequence[WordPair]
    rejected: Sequence[WordPair] = ()
    rules: Sequence[Rule] = ()
    # Corpora of translated sentences.
    parallel: Sequence[Sequence[tuple[str, str]]] = ()
    # Target-language text: running lines, or a count for each word.
    texts: Sequence[Sequence[str] | Mapping[str, int]] = ()
    # Dictionaries from the same source language into others, by name.
    siblings: Mapping[str, Sequence[WordPair]] = field(default_factory=dict)


@dataclass(frozen=True)
class Reason:
    """Why a word was proposed: the source of evidence, and its particulars.

    source        details
    dictionary    none: the pair is in the seed
    copy          none: the word is unchanged
    seq2seq       the spelling changes, each like "a → o"
    rules         the names of the rules that fired
    analogy       a related headword, and its translation
    word-by-word  each part of a phrase or doubled word, like "anak → bocah"
    parallel      a source sentence, and its translation
    text          how often the word occurs in the target language's texts
    sibling       the sibling dictionary's name, and its word
    synonym       a headword of like meaning, and its translation
    """

    source: str
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Proposal:
    target: str
    probability: float
    reasons: tuple[Reason, ...] = ()


class Engine(Protocol):
    """The same evidence and seed give the same proposals, whatever the order of the pairs or the batch of words."""

    def fit(self, evidence: Evidence, *, seed: int = 0, progress: Progress = no_progress) -> None: ...

    def propose(self, words: Sequence[str], top: int = 5, *, progress: Progress = no_progress) -> list[list[Proposal]]:
        """For each word, up to `top` proposals, best first."""

    def save(self, folder: Path) -> None:
        """Write all that `propose` needs, as safetensors, JSON or text."""

    @classmethod
    def load(cls, folder: Path) -> Self: ...
