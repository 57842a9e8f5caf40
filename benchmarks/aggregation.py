"""Accuracy of `aggregate` on real crowds' votes, beside majority vote and Dawid-Skene.

python -m benchmarks.aggregation
"""

import argparse
import csv
from pathlib import Path

import numpy as np
from scipy.special import softmax

from inference.consensus.aggregation import aggregate


def read(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))[1:]


def dawid_skene(votes: list[list[str]], rounds: int) -> dict[str, str]:
    """Expectation-maximisation over a confusion matrix for each worker. With no rounds it is majority vote."""
    (items, item), (workers, worker), (labels, label) = (np.unique(c, return_inverse=True) for c in np.array(votes).T)
    chances = np.zeros((len(items), len(labels)))
    np.add.at(chances, (item, label), 1)
    chances /= chances.sum(axis=1, keepdims=True)
    for _round in range(rounds):
        confusion = np.full((len(workers), len(labels), len(labels)), 1e-10)
        np.add.at(confusion, (worker, label), chances[item])
        evidence = np.tile(np.log(chances.mean(axis=0)), (len(items), 1))
        np.add.at(evidence, item, np.log(confusion / confusion.sum(axis=1, keepdims=True))[worker, label])
        chances = softmax(evidence, axis=1)
    return dict(zip(items, labels[chances.argmax(axis=1)], strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    print("set\tmajority\tDawid-Skene\taggregate")
    for path in sorted(parser.parse_args().shared.glob("data/crowd/*/votes.csv")):
        votes, truth = read(path), read(path.with_name("truth.csv"))
        ours = {found.item: found.label for found in aggregate((item, worker, label) for item, worker, label in votes)}
        methods = [dawid_skene(votes, 0), dawid_skene(votes, 50), ours]
        scores = [100 * sum(labels.get(item) == label for item, label in truth) / len(truth) for labels in methods]
        print(path.parent.name, *(f"{score:.1f}" for score in scores), sep="\t")


if __name__ == "__main__":
    main()
