"""For each row of one sparse matrix, the most similar rows of another, in time that grows with the rows."""

from itertools import pairwise

import numpy as np
from scipy import sparse

_ROWS_A_BLOCK = 1000


def nearest(
    queries: sparse.csr_array, items: sparse.csr_array, count: int, *, work: int = 3000
) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of a query's row and an item's, by dot product.

    A query is looked up by its rarest features, as many as lead to `work` items in all.
    """
    index = sparse.csr_array(items.T)
    reach = np.diff(index.indptr)
    rows, columns = [np.empty(0, int)], [np.empty(0, int)]
    for start in range(0, queries.shape[0], _ROWS_A_BLOCK):
        scores = _rarest(queries[start : start + _ROWS_A_BLOCK], reach, work) @ index
        bounds = scores.indptr.tolist()
        for first, end in pairwise(bounds):
            found = scores.indices[first:end]
            columns.append(
                found[scores.data[first:end].argpartition(-count)[-count:]] if end - first > count else found
            )
        # Joining them lets go of the block's scores.
        columns[-len(bounds) + 1 :] = [np.concatenate(columns[-len(bounds) + 1 :])]
        rows.append(start + np.repeat(np.arange(scores.shape[0]), np.minimum(np.diff(bounds), count)))
    return np.concatenate(rows), np.concatenate(columns)


def _rarest(queries: sparse.csr_array, reach: np.ndarray, work: int) -> sparse.csr_array:
    rows, costs = rows_of(queries), reach[queries.indices]
    order = np.argsort(rows * (int(reach.max(initial=0)) + 1) + costs)
    spent = np.concatenate([[0], np.cumsum(costs[order])])
    queries.data[order[spent[1:] - spent[queries.indptr[rows]] > work]] = 0
    queries.eliminate_zeros()
    return queries


def rows_of(matrix: sparse.csr_array) -> np.ndarray:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def weighted(first: sparse.csr_array, second: sparse.csr_array) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Rows of length 1, in which rare features weigh most."""
    spread = sum(np.bincount(each.indices, np.minimum(each.data, 1), each.shape[1]) for each in (first, second))
    weights = np.log(1 + (first.shape[0] + second.shape[0]) / (1 + spread))

    def unit(matrix: sparse.csr_array) -> sparse.csr_array:
        data, rows = np.log1p(matrix.data) * weights[matrix.indices], rows_of(matrix)
        data /= np.sqrt(np.bincount(rows, data**2))[rows] + 1e-12
        return sparse.csr_array((data.astype(np.float32), matrix.indices, matrix.indptr), matrix.shape)

    return unit(first), unit(second)


def within_groups(
    first: sparse.csr_array, second: sparse.csr_array, groups: tuple[np.ndarray, np.ndarray]
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """With a copy of the features for each group of rows, so that rows of different groups share none."""
    keys = [
        group[rows_of(each)] * each.shape[1] + each.indices for each, group in zip((first, second), groups, strict=True)
    ]
    if not any(group.any() for group in groups):
        return first, second
    features = np.unique(keys[1])

    def copied(matrix: sparse.csr_array, own: np.ndarray) -> sparse.csr_array:
        columns = np.searchsorted(features, own)
        data = matrix.data * (np.append(features, -1)[columns] == own)
        copy = sparse.csr_array((data, columns, matrix.indptr), (matrix.shape[0], len(features) + 1), copy=True)
        copy.eliminate_zeros()
        return copy

    return copied(first, keys[0]), copied(second, keys[1])
