"""Which document of one language goes with which of the other."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from inference.aligning.mining import Groups
from inference.aligning.search import nearest, weighted
from inference.aligning.sides import Side, bags
from inference.text import word_key

LEAST_LIKENESS = 0.1
_SUFFIX = re.compile(r"\.(txt|md|docx|html?)$")


def pair_documents(source: Side, target: Side, associations: sparse.csr_array) -> Groups:
    """For each document of each side, a number that it shares with its counterpart, or -1.

    A side's only document goes with all of the other side's, as a book does with its chapters.
    """
    if 1 in (len(source.names), len(target.names)):
        return np.zeros(len(source.names), int), np.zeros(len(target.names), int)
    groups = np.full(len(source.names), -1), np.full(len(target.names), -1)
    titles = _titles(source.names), _titles(target.names)
    for number, title in enumerate(title for title in titles[0] if title in titles[1]):
        groups[0][titles[0][title]] = groups[1][titles[1][title]] = number
    left = np.flatnonzero(groups[0] < 0), np.flatnonzero(groups[1] < 0)
    if len(left[0]) and len(left[1]):
        first, second = weighted(_counts(source) @ associations, _counts(target))
        first, second = first[left[0]], second[left[1]]
        rows, columns = nearest(first, second, 3, work=50_000)
        likeness = first[rows].multiply(second[columns]).sum(axis=1)
        for number, index in enumerate(np.argsort(-likeness), len(source.names)):
            one, other = left[0][rows[index]], left[1][columns[index]]
            if likeness[index] > LEAST_LIKENESS and groups[0][one] == groups[1][other] == -1:
                groups[0][one] = groups[1][other] = number
    return groups


def _titles(names: Sequence[str]) -> dict[tuple[str, ...], int]:
    """Names without what all of them have, such as a folder or a language's code. One that recurs is left out."""
    parts = [re.findall(r"[^\W_]+", _SUFFIX.sub("", word_key(name))) for name in names]
    shared = {part for part in set.intersection(*map(set, parts)) if not part.isdigit()}
    titles = [tuple(part.lstrip("0") for part in each if part not in shared) for each in parts]
    counts = Counter(titles)
    return {title: number for number, title in enumerate(titles) if counts[title] == 1}


def _counts(side: Side) -> sparse.csr_array:
    """Without punctuation, which any two documents share."""
    counts = bags(side.tokens, side.token_starts[side.document_starts], len(side.words))
    counts.data *= np.array([word[:1].isalnum() for word in side.words])[counts.indices]
    counts.eliminate_zeros()
    return counts
