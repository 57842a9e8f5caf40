"""All the sentences of one language, as arrays."""

from array import array
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy import sparse

from inference.aligning.base import Document
from inference.sentences.tokens import tokenize


def keys_of(sentence: str) -> list[str]:
    """Words, numbers and punctuation: all are evidence."""
    return list(chain.from_iterable(map(_keys_of_piece, sentence.split())))


@lru_cache(maxsize=100_000)
def _keys_of_piece(piece: str) -> tuple[str, ...]:
    # Languages that double a word, or join two, do not do so in the same places.
    return tuple(part for token in tokenize(piece) for part in (token.key.split("-") if token.is_word else [token.key]))


class Side:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.names = [document.name for document in documents]
        paragraphs = [paragraph for document in documents for paragraph in document.paragraphs]
        self.sentences = list(chain.from_iterable(paragraphs))
        sizes = [sum(map(len, document.paragraphs)) for document in documents]
        self.document_starts, self.document_of = _starts(sizes), np.repeat(np.arange(len(sizes)), sizes)
        self.paragraph_starts = _starts(list(map(len, paragraphs)))
        self.character_starts = _starts(list(map(len, self.sentences)))
        self.words, self.tokens, self.token_starts = numbered(map(keys_of, self.sentences))
        self.counts = bags(self.tokens, self.token_starts, len(self.words))

    def __len__(self) -> int:
        return len(self.sentences)

    def keys(self, start: int, count: int) -> list[str]:
        return [self.words[token] for token in self.tokens[self.token_starts[start] : self.token_starts[start + count]]]

    def spans(self, starts: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The tokens of `count` sentences from each start, and for each token the index of its start."""
        first, lengths = self.token_starts[starts], self.token_starts[starts + count] - self.token_starts[starts]
        owners = np.repeat(np.arange(len(starts)), lengths)
        return self.tokens[np.arange(len(owners)) + (first - np.cumsum(lengths) + lengths)[owners]], owners


def numbered(rows: Iterable[Iterable[Hashable]]) -> tuple[list, np.ndarray, np.ndarray]:
    """The distinct items, the number of each item in turn, and where each row starts among those."""
    numbers: dict[Hashable, int] = {}
    items, starts = array("i"), [0]
    for row in rows:
        items.extend([numbers.setdefault(item, len(numbers)) for item in row])
        starts.append(len(items))
    return list(numbers), np.array(items, np.int32), np.array(starts)


def bags(items: np.ndarray, starts: np.ndarray, width: int) -> sparse.csr_array:
    """How often each row has each item."""
    counts = sparse.csr_array((np.ones(len(items), np.float32), items, starts), (len(starts) - 1, width), copy=True)
    counts.sum_duplicates()
    return counts


def _starts(sizes: list[int]) -> np.ndarray:
    return np.cumsum([0, *sizes])
