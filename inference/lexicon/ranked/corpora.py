"""Reduces corpora to what the sources need: word counts, and the words that translate each other."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
import regex

from inference.lexicon.base import Evidence
from inference.lexicon.ranked.candidates import likeness, unaccented
from inference.text import MAX_WORD_LENGTH, word_key

_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:['\-\u200c\u200d][\p{L}\p{M}\p{N}]+)*")
# A word's translation is sought this many places either side of where it would stand if order were kept.
REACH = 5
ROUNDS = 5
MAX_TOKENS = 1_000_000
MAX_VOCABULARY = 200_000
LINKS_KEPT = 8
# The corpora that the ranker can tell apart; any further ones count with the last.
CORPORA_APART = 3


# How often a source word was translated by a target word in each corpus, and the number of an example.
Link = tuple[list[float], int]


@dataclass(frozen=True)
class Corpora:
    text_counts: dict[str, int]
    # For each parallel corpus.
    source_counts: list[dict[str, int]]
    target_counts: list[dict[str, int]]
    links: dict[str, dict[str, Link]]
    examples: list[tuple[str, str]]
    # In the target-language lines that have accents, and so were written with care for them.
    careful_counts: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        counts: Counter[str] = Counter()
        careful: Counter[str] = Counter()
        for text in evidence.texts:
            if isinstance(text, Mapping):
                for word, count in text.items():
                    counts[word_key(word)] += max(count, 0)
            else:
                for words in map(_words, text):
                    counts.update(words)
                    careful.update(_if_accented(words))
        corpora = [sorted(set(map(tuple, corpus))) for corpus in evidence.parallel if corpus]
        corpora[CORPORA_APART - 1 :] = filter(None, [list(chain.from_iterable(corpora[CORPORA_APART - 1 :]))])
        sentences = [
            _Sentence(number, pair, source, target)
            for number, corpus in enumerate(corpora)
            for pair in corpus
            if (source := _words(pair[0])) and (target := _words(pair[1]))
        ]
        sentences = sentences[:: sum(len(sentence.source) for sentence in sentences) // MAX_TOKENS + 1]
        careful.update(chain.from_iterable(_if_accented(sentence.target) for sentence in sentences))
        apart = [[sentence for sentence in sentences if sentence.corpus == number] for number in range(len(corpora))]
        return cls(
            _commonest(counts),
            [_commonest(Counter(chain.from_iterable(s.source for s in corpus))) for corpus in apart],
            [_commonest(Counter(chain.from_iterable(s.target for s in corpus))) for corpus in apart],
            *(_link(sentences, len(corpora)) if sentences else ({}, [])),
            _commonest(careful),
        )


class _Sentence(NamedTuple):
    corpus: int
    text: tuple[str, ...]
    source: list[str]
    target: list[str]


def _words(line: str) -> list[str]:
    return _WORD.findall(line.lower().replace("`", "'") if line.isascii() else word_key(line))


def _if_accented(words: list[str]) -> list[str]:
    return words if any(unaccented(word) != word for word in words) else []


def _commonest(counts: Counter[str]) -> dict[str, int]:
    ranked = sorted((-count, word) for word, count in counts.items() if count and 0 < len(word) <= MAX_WORD_LENGTH)
    return {word: -count for count, word in ranked[:MAX_VOCABULARY]}


def _numbered(sentences: Iterable[list[str]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The vocabulary, each token's number in it, and each sentence's length."""
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(word, len(numbers)) for word in sentence] for sentence in sentences]
    tokens = np.fromiter(chain.from_iterable(rows), dtype=np.int64)
    return np.array(list(numbers), dtype=object), tokens, np.array([len(row) for row in rows])


def _link(sentences: Sequence[_Sentence], corpora: int) -> tuple[dict[str, dict[str, Link]], list]:
    """EM in both directions at once. A link is likelier between like spellings, and beside other links."""
    source_words, sources, source_lengths = _numbered(sentence.source for sentence in sentences)
    target_words, targets, target_lengths = _numbered(sentence.target for sentence in sentences)
    sentence_of = np.repeat(np.arange(len(sentences)), source_lengths)
    place = np.arange(len(sources)) - (np.cumsum(source_lengths) - source_lengths)[sentence_of]
    expected = (place + 0.5) * (target_lengths / source_lengths)[sentence_of] - 0.5
    band = np.rint(expected).astype(int)[:, None] + np.arange(-REACH, REACH + 1)
    inside = (band >= 0) & (band < target_lengths[sentence_of, None])
    reader = np.nonzero(inside)[0]
    nearness = np.exp(-0.45 * np.abs(band[inside] - expected[reader])).astype(np.float32)
    written = band[inside] + (np.cumsum(target_lengths) - target_lengths)[sentence_of[reader]]
    # The cell that links the next source token with the next target token, or one past the last cell.
    first_cell = np.searchsorted(reader, np.arange(len(sources) + 2))
    following = first_cell[reader + 1] + written + 1 - np.append(written, 0)[first_cell[reader + 1]]
    following[(following < first_cell[reader + 1]) | (following >= first_cell[reader + 2])] = len(reader)

    keys, pair_of = np.unique(sources[reader] * len(target_words) + targets[written], return_inverse=True)
    source_of, target_of = np.divmod(keys, len(target_words))
    alike = likeness(source_words[source_of].tolist(), target_words[target_of].tolist())
    prior = 0.002 + np.maximum(alike - 0.45, 0) ** 2 * 3
    source_totals, target_totals = np.bincount(sources)[source_of], np.bincount(targets)[target_of]
    counts: np.ndarray = np.bincount(pair_of, nearness) * 0.3
    chances = np.zeros(len(reader) + 1, dtype=np.float32)
    for _ in range(ROUNDS):
        strength = ((counts + prior) / np.sqrt((source_totals + 1.0) * (target_totals + 1))).astype(np.float32)
        beside = chances[following]
        beside += np.bincount(following, chances[:-1], len(chances))[:-1]
        weights = strength[pair_of] * nearness * (1 + 6 * beside) ** 2
        forwards = weights / (np.bincount(reader, weights) + 0.01).astype(np.float32)[reader]
        chances[:-1] = forwards * weights / (np.bincount(written, weights) + 0.01).astype(np.float32)[written]
        counts = np.bincount(pair_of, chances[:-1])

    order = np.lexsort((-counts, source_of))
    kept = order[np.arange(len(order)) - np.searchsorted(source_of, source_of) < LINKS_KEPT]
    kept = kept[counts[kept] > 0.02]
    corpus_of = np.array([sentence.corpus for sentence in sentences])[sentence_of[reader]]
    apart = np.column_stack([np.bincount(pair_of, chances[:-1] * (corpus_of == n))[kept] for n in range(corpora)])
    # The example is a short sentence in which the link is sure.
    merit = np.rint(chances[:-1] * 1e6 / (10 + source_lengths[sentence_of[reader]])).astype(np.int64)
    best = np.zeros(len(keys), dtype=np.int64)
    np.maximum.at(best, pair_of, merit * len(sentences) + sentence_of[reader])
    used, examples = np.unique(best[kept] % len(sentences), return_inverse=True)
    links: dict[str, dict[str, Link]] = {}
    words = source_words[source_of[kept]], target_words[target_of[kept]]
    for source, target, counts_apart, example in zip(*words, apart.round(2).tolist(), examples.tolist(), strict=True):
        links.setdefault(source, {})[target] = (counts_apart, example)
    return links, [sentences[number].text for number in used.tolist()]
