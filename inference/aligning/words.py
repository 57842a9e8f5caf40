"""How strongly each source word goes with each target word, from 0 to 1: by spelling, dictionary and corpus."""

import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import product

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel
from scipy import sparse

from inference.aligning.search import nearest, weighted
from inference.aligning.sides import bags, keys_of, numbered
from inference.lexicon.base import WordPair
from inference.sentences.word_alignment import align_words

Strengths = Mapping[WordPair, float]
Keys = Sequence[str]

# Word alignment costs the product of a pair's lengths. It is given no more than this in all.
MOST_CELLS = 1_500_000
LONGEST_LEARNED = 80
LONGEST_ENTRY = 3
FAINTEST = 0.03
_LEAST_LIKENESS = 0.5
_LEAST_INFLECTED_LIKENESS = 0.65


def listed(dictionary: Iterable[WordPair]) -> dict[WordPair, float]:
    """The words of a phrase share its strength."""
    strengths: dict[WordPair, float] = {}
    for source, target in dictionary:
        first, second = keys_of(source), keys_of(target)
        if max(len(first), len(second)) <= LONGEST_ENTRY:
            for pair in product(first, second):
                strengths[pair] = max(strengths.get(pair, 0), 1 / (len(first) * len(second)))
    return strengths


def learned(sentences: Iterable[tuple[Keys, Keys]], known: Container[WordPair], *, discount: int = 0) -> Strengths:
    """From as many of the first sentences as can be afforded. Each pair's first `discount` links do not count."""
    chosen, cells = [], 0
    for source, target in sentences:
        if source and target and max(len(source), len(target)) <= LONGEST_LEARNED:
            chosen.append((source, target))
            if (cells := cells + max(len(source), len(target)) ** 2) > MOST_CELLS:
                break
    links = Counter(
        (source[position], word)
        for (source, target), positions in zip(chosen, align_words(chosen, known), strict=True)
        for word, position in zip(target, positions.tolist(), strict=True)
        if position >= 0
    )
    sources, targets = (Counter(word for pair in chosen for word in pair[side]) for side in (0, 1))
    return {
        (source, target): min(1, strength)
        for (source, target), count in links.items()
        if (strength := (count - discount) / ((sources[source] * targets[target]) ** 0.5 + 0.5 - discount)) > FAINTEST
    }


def as_matrix(strengths: Strengths, sources: Keys, targets: Keys) -> sparse.csr_array:
    """Every word of `strengths` must be among the sources or targets."""
    rows, columns = ({word: number for number, word in enumerate(words)} for words in (sources, targets))
    places = [rows[source] for source, _ in strengths], [columns[target] for _, target in strengths]
    return sparse.csr_array((np.fromiter(strengths.values(), np.float32), places), (len(sources), len(targets)))


def associations(sources: Keys, targets: Keys, known: Strengths) -> sparse.csr_array:
    """A known pair also serves for words that are spelled much like its own, as inflected forms are."""
    matrix = _alike(sources, targets, _LEAST_LIKENESS, 8)
    if known:
        heads, glosses = (list(dict.fromkeys(pair[side] for pair in known)) for side in (0, 1))
        into, out_of = (
            _alike(*words, _LEAST_INFLECTED_LIKENESS, 3) for words in ((sources, heads), (targets, glosses))
        )
        matrix = matrix.maximum((into @ as_matrix(known, heads, glosses) @ out_of.T).minimum(1))
    matrix.data[matrix.data < FAINTEST] = 0
    matrix.eliminate_zeros()
    return matrix


def _alike(words: Keys, others: Keys, least: float, count: int) -> sparse.csr_array:
    plain = np.array([_plain(word) for word in (*words, *others)], object)
    grams, items, starts = numbered(map(_grams, plain))
    counts = bags(items, starts, len(grams))
    rows, columns = nearest(*weighted(counts[: len(words)], counts[len(words) :]), count, work=1500)
    likeness = process.cpdist(plain[rows], plain[len(words) + columns], scorer=Indel.normalized_similarity)
    strength = (np.maximum(likeness - least, 0) / (1 - least)) ** 1.5
    return sparse.csr_array((strength.astype(np.float32), (rows, columns)), (len(words), len(others)))


def _plain(word: str) -> str:
    """Without Latin accents, and with the digits of every script as 0 to 9."""
    if word.isascii():
        return word
    letters = (letter for letter in unicodedata.normalize("NFKD", word) if not "\u0300" <= letter <= "\u036f")
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in letters)


def _grams(word: str) -> list[str]:
    """A number or a link is like no other."""
    if len(word) > 40 or not word[:1].isalpha():
        return [f"={word}"]
    padded = f" {word} "
    consonants = "".join(letter for letter in word if letter not in "aeiouh")
    return [f"={word}", f"~{consonants}", *(padded[start : start + 3] for start in range(len(word)))]
