"""What an aligner is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

MIN_SCORE = 0.5


class Document(NamedTuple):
    name: str
    # Each paragraph is its sentences.
    paragraphs: Sequence[Sequence[str]]


class Match(NamedTuple):
    """Two stretches of text that translate each other. Positions count a document's sentences from 0."""

    source: str
    target: str
    score: float
    source_document: str
    target_document: str
    source_position: int
    target_position: int


@dataclass
class Alignment:
    """The matches, in the order of the source documents."""

    matches: list[Match] = field(default_factory=list)
    source_sentences: int = 0
    target_sentences: int = 0
    # The names of the documents for which no counterpart was found.
    unmatched_sources: list[str] = field(default_factory=list)
    unmatched_targets: list[str] = field(default_factory=list)


class Bead(NamedTuple):
    """A match by the numbers of its sentences among all those of their side."""

    source: int
    target: int
    score: float
    sources: int = 1
    targets: int = 1
