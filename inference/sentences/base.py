"""What every sentence translator learns from, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple, Protocol, Self

from inference.lexicon.base import Progress, WordPair, no_progress

SentencePair = tuple[str, str]


class WordFeatures(NamedTuple):
    """A dictionary pair, with the part of speech and the gender of its target as the dictionary writes them."""

    source: str
    target: str
    part_of_speech: str = ""
    gender: str = ""


@dataclass(frozen=True)
class Resources:
    """Every pair of strings has the language to translate from first."""

    dictionary: Sequence[WordPair] = ()
    # The first corpus is the one most like what will be translated.
    parallel: Sequence[Sequence[SentencePair]] = ()
    # Text in the language to translate into: running lines, or a count for each word.
    texts: Sequence[Sequence[str] | Mapping[str, int]] = ()
    # For those of the dictionary's pairs that have any.
    features: Sequence[WordFeatures] = ()


class Basis(StrEnum):
    DICTIONARY = auto()
    CORPUS = auto()
    GUESS = auto()
    # An auxiliary, a postposition or a pronoun, which a grammar supplies.
    GRAMMAR = auto()
    # A word that nothing is known of, left as it was or transliterated.
    UNKNOWN = auto()
    # Punctuation, a number, a link or a name.
    KEPT = auto()


@dataclass(frozen=True)
class Option:
    text: str
    probability: float
    basis: Basis


@dataclass(frozen=True)
class Piece:
    """A stretch of the output. Its first option is the one used, and is empty for a word that was dropped."""

    source: str
    options: tuple[Option, ...]
    space_before: str = " "


@dataclass(frozen=True)
class Translated:
    pieces: tuple[Piece, ...]
    # How a translator with a grammar arrived at it, in a form that JSON can hold.
    explanation: Mapping[str, Any] | None = None

    @property
    def text(self) -> str:
        output, space = [], None
        for piece in self.pieces:
            # The space before a dropped word serves for the next: "(yang besar" gives "(gede".
            space = piece.space_before if space is None or not piece.space_before else space
            if piece.options[0].text:
                output += [space, piece.options[0].text]
                space = None
        return "".join(output)


class Translator(Protocol):
    def fit(self, resources: Resources, *, seed: int = 0, progress: Progress = no_progress) -> None: ...

    def add_words(self, pairs: Sequence[WordPair]) -> None:
        """Use these dictionary pairs from now on, with no further training."""

    def translate(self, lines: Sequence[str], *, progress: Progress = no_progress) -> list[Translated]: ...

    def save(self, folder: Path) -> None:
        """Write all that `translate` needs, as safetensors, JSON or text."""

    @classmethod
    def load(cls, folder: Path) -> Self: ...
