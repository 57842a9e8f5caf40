"""Lines of text as sparse rows, in which each word, phrase or run of letters has a column chosen by its hash."""

import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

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
_NEAR, _FAR = 3, 12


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

    def views(self) -> list[sparse.csr_array]:
        """Runs of characters; words and marks, alone and in twos; pairs of stems, near each other and further apart."""
        plain = [[_plain(token.key) for token in line] for line in self.tokens]
        spaced = [
            "".join(" " + key if token.space_before else key for token, key in zip(line, keys, strict=True))
            for line, keys in zip(self.tokens, plain, strict=True)
        ]
        points = np.frombuffer("".join(f" {line} " for line in spaced).encode("utf-32-le"), np.uint32)
        stems = _numbered([[key[:_STEM] for key in line] for line in self.keys])
        return [
            _runs(points.astype(np.uint64), [len(line) + 2 for line in spaced], range(3, 7)),
            _runs(*_numbered([["^", *line, "$"] for line in plain]), (1, 2)),
            _neighbours(*stems, _NEAR),
            _neighbours(*stems, _FAR),
        ]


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


def _runs(numbers: np.ndarray, sizes: list[int], lengths: Iterable[int]) -> sparse.csr_array:
    rows, found = _rows(sizes), []
    hashes, wanted = np.zeros(len(numbers) + 1, np.uint64), set(lengths)
    for length in range(1, max(wanted) + 1):
        hashes = _mixed(hashes[:-1] + numbers[length - 1 :])
        if length in wanted:
            found.append(_cells(hashes, rows, length - 1))
    return _counted(found, len(sizes))


def _neighbours(numbers: np.ndarray, sizes: list[int], reach: int) -> sparse.csr_array:
    rows, mixed = _rows(sizes), _mixed(numbers)
    found = [_cells(_mixed(mixed[:-gap] + mixed[gap:]), rows, gap) for gap in range(1, reach + 1)]
    return _counted(found, len(sizes))


def _rows(sizes: list[int]) -> np.ndarray:
    return np.repeat(np.arange(len(sizes), dtype=np.uint64), sizes)


def _mixed(numbers: np.ndarray) -> np.ndarray:
    numbers = numbers * _MIXER
    return numbers ^ (numbers >> 29)


def _cells(hashes: np.ndarray, rows: np.ndarray, reach: int) -> np.ndarray:
    """Row and column in one number, for the features that end in the line where they begin."""
    starts = rows[: len(hashes)]
    return (starts << _BITS | hashes >> (64 - _BITS))[starts == rows[reach:]]


def _counted(found: list[np.ndarray], height: int) -> sparse.csr_array:
    cells, counts = np.unique(np.concatenate(found), return_counts=True)
    starts = np.searchsorted(cells, np.arange(height + 1, dtype=np.uint64) << _BITS).astype(np.int32)
    columns = (cells & (2**_BITS - 1)).astype(np.int32)
    return sparse.csr_array((counts.astype(np.float32), columns, starts), shape=(height, 2**_BITS))
