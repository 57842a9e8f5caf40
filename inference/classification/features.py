"""Lines of text as sparse rows, in which each word, phrase or run of letters has a column chosen by its hash."""

import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from inference.classification.base import LONGEST_LINE
from inference.sentences.tokens import Token, tokenize
from inference.text import clean

_BITS = 22
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_DIGITS = re.compile(r"\d+")
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_STEM = 5


class View(NamedTuple):
    """One kind of feature."""

    counts: sparse.csr_array
    # Its share of a row's squared length, and the power to which its features' rarity counts.
    share: float
    rarity: float


class Texts:
    """Lines that are cut into tokens only once, however many models read them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.tokens = [tokenize(clean(line[:LONGEST_LINE])) for line in lines]

    def __len__(self) -> int:
        return len(self.tokens)

    def only(self, chosen: np.ndarray) -> "Texts":
        part = Texts(())
        part.tokens = [self.tokens[row] for row in np.flatnonzero(chosen)]
        return part

    @cached_property
    def words(self) -> list[dict[str, bool]]:
        """Each line's distinct words, cut at hyphens as wordfreq's are, and whether each looks like a name."""
        return list(map(_words, self.tokens))

    @cached_property
    def keys(self) -> list[list[str]]:
        return [[token.key for token in line if token.is_word] for line in self.tokens]

    def phrases(self, lengths: Iterable[int]) -> sparse.csr_array:
        return _runs(*_numbered(self.keys), lengths)

    def views(self) -> list[View]:
        plain = [[_plain(token.key) for token in line] for line in self.tokens]
        as_typed = [[token.text for token in line] for line in self.tokens]
        stems = _numbered([[key[:_STEM] for key in line] for line in self.keys])
        ends = [[*("^" + key for key in line[:3]), *(key + "$" for key in line[-4:])] for line in plain]
        return [
            View(_runs(*self._characters(plain), range(3, 7)), 0.35, 1),
            # Capitals, emoticons and the way that numbers are written.
            View(_runs(*self._characters(as_typed), (1, 2, 3), bits=19), 0.12, 1),
            View(_runs(*_numbered([["^", *line, "$"] for line in plain]), (1, 2), bits=21), 0.17, 0.5),
            View(_runs(*_numbered(ends), (1,), bits=18), 0.05, 0),
            View(_neighbours(*stems, reach=3, bits=21), 0.13, 0.5),
            View(_neighbours(*stems, reach=12), 0.18, 0),
        ]

    def _characters(self, spellings: list[list[str]]) -> tuple[np.ndarray, list[int]]:
        lines = [
            " " + "".join(token.space_before + text for token, text in zip(tokens, texts, strict=True)) + " "
            for tokens, texts in zip(self.tokens, spellings, strict=True)
        ]
        return np.frombuffer("".join(lines).encode("utf-32-le"), np.uint32).astype(np.uint64), list(map(len, lines))


def _words(tokens: list[Token]) -> dict[str, bool]:
    words = [token for token in tokens if token.is_word]
    capitals = [token.text[0].isupper() for token in words]
    # In a headline or a shout, capitals mark nothing.
    marks_names = sum(capitals) < 0.8 * len(words)
    found: dict[str, bool] = {}
    for place, token in enumerate(words):
        for part in token.key.split("-"):
            found[part] = marks_names and place > 0 and capitals[place] and found.get(part, True)
    return found


@lru_cache(maxsize=100_000)
def _plain(key: str) -> str:
    """One link, mention or number is as good as another, and so is a letter however long it is drawn out."""
    if key.startswith(("http://", "https://", "www.")):
        return "http"
    return "@" if key.startswith("@") else _DRAWN_OUT.sub(r"\1\1", _DIGITS.sub("0", key))


def _numbered(lines: Sequence[Sequence[str]]) -> tuple[np.ndarray, list[int]]:
    numbers = np.array([zlib.crc32(word.encode()) for line in lines for word in line], np.uint64)
    return numbers, list(map(len, lines))


def _runs(numbers: np.ndarray, sizes: list[int], lengths: Iterable[int], bits: int = _BITS) -> sparse.csr_array:
    rows, found = _rows(sizes), []
    hashes, wanted = np.zeros(len(numbers) + 1, np.uint64), set(lengths)
    for length in range(1, max(wanted) + 1):
        hashes = _mixed(hashes[:-1] + numbers[length - 1 :])
        if length in wanted:
            found.append(_cells(hashes, rows, length - 1))
    return _counted(found, len(sizes), bits)


def _neighbours(numbers: np.ndarray, sizes: list[int], reach: int, bits: int = _BITS) -> sparse.csr_array:
    rows, mixed = _rows(sizes), _mixed(numbers)
    found = [_cells(_mixed(mixed[:-gap] + mixed[gap:]), rows, gap) for gap in range(1, reach + 1)]
    return _counted(found, len(sizes), bits)


def _rows(sizes: list[int]) -> np.ndarray:
    return np.repeat(np.arange(len(sizes), dtype=np.uint64), sizes)


def _mixed(numbers: np.ndarray) -> np.ndarray:
    numbers = numbers * _MIXER
    return numbers ^ (numbers >> 29)


def _cells(hashes: np.ndarray, rows: np.ndarray, reach: int) -> np.ndarray:
    """Row and column in one number, for the features that end in the line where they begin."""
    starts = rows[: len(hashes)]
    return (starts << _BITS | hashes >> (64 - _BITS))[starts == rows[reach:]]


def _counted(found: list[np.ndarray], height: int, bits: int) -> sparse.csr_array:
    cells, counts = np.unique(np.concatenate(found) >> (_BITS - bits), return_counts=True)
    starts = np.searchsorted(cells, np.arange(height + 1, dtype=np.uint64) << bits).astype(np.int32)
    columns = (cells & (2**bits - 1)).astype(np.int32)
    return sparse.csr_array((counts.astype(np.float32), columns, starts), shape=(height, 2**bits))
