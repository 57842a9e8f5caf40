"""First proposals from small seeds and no other evidence, beside Phonetisaurus and copying the word.

python -m benchmarks.lexicon_curve --plot docs/images/learning-curve.svg
"""

import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.lexicon import figures, proposals_for, read_evidence, read_tasks, task_parser
from inference.evaluation import Fold, make_fold
from inference.lexicon.base import Evidence, Proposal
from inference.lexicon.engines import DEFAULT_ENGINE

STYLES = {"LexSphere": "o-", "Phonetisaurus": "s-", "copy the word": "k:"}


def peer_proposals(peer: Path, fold: Fold) -> list[list[Proposal]]:
    with tempfile.TemporaryDirectory() as scratch:
        seed, words, out = (Path(scratch, name) for name in ("seed.tsv", "words.txt", "out.tsv"))
        seed.write_text("\n".join(["source\ttarget", *map("\t".join, fold.training.pairs)]), encoding="utf-8")
        words.write_text("\n".join(fold.words), encoding="utf-8")
        call = [sys.executable, peer, "--seed", seed, "--words", words, "--top", "1", "--out", out]
        subprocess.run(call, check=True, capture_output=True)
        first = dict(line.split("\t")[:2] for line in out.read_text(encoding="utf-8").splitlines())
    return [[Proposal(first.get(word, ""), 1.0)] for word in fold.words]


def first_right(peer: Path, fold: Fold) -> list[float]:
    rivals = proposals_for(DEFAULT_ENGINE, fold), peer_proposals(peer, fold), proposals_for("copy", fold)
    return [figures(fold, proposals)[0] for proposals in rivals]


def plot(curves: dict[str, list[list[float]]], sizes: list[int], path: Path) -> None:
    figure = Figure(figsize=(8, 4.8), layout="constrained")
    for number, (task, rows) in enumerate(curves.items(), 1):
        axes = figure.add_subplot(-(-len(curves) // 3), 3, number, title=task, xscale="log")
        for values, style in zip(zip(*rows, strict=True), STYLES.values(), strict=True):
            axes.plot(sizes, values, style, markersize=4)
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.minorticks_off()
        axes.spines[["top", "right"]].set_visible(False)
    figure.supxlabel("seed pairs")
    figure.supylabel("first proposal right (%)")
    figure.legend(list(STYLES), loc="outside upper center", ncols=len(STYLES), frameon=False)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = task_parser(__doc__)
    parser.add_argument("--peer", type=Path, help="default: bin/peer-phonetisaurus in the data folder")
    parser.add_argument("--fold", type=int, default=1)
    parser.add_argument("--sizes", nargs="+", type=int, default=[100, 300, 1000])
    parser.add_argument("--samples", type=int, default=3, help="seeds drawn at each size")
    parser.add_argument("--plot", type=Path)
    options = parser.parse_args()
    peer = options.peer or options.data / "bin/peer-phonetisaurus"
    curves: dict[str, list[list[float]]] = {}
    print("task", "pairs", *STYLES, "least lead", sep="\t")
    for name, task in read_tasks(options).items():
        whole = make_fold(read_evidence(options.data, task), options.fold)
        pairs = whole.training.pairs
        orders = [random.Random(sample).sample(pairs, len(pairs)) for sample in range(options.samples)]
        for size in options.sizes:
            firsts = np.array([first_right(peer, replace(whole, training=Evidence(order[:size]))) for order in orders])
            curves.setdefault(name, []).append(firsts.mean(axis=0).tolist())
            least_lead = (firsts[:, 0] - firsts[:, 1:].max(axis=1)).min()
            print(name, size, *(f"{figure:.1f}" for figure in (*curves[name][-1], least_lead)), sep="\t", flush=True)
    if options.plot:
        plot(curves, options.sizes, options.plot)


if __name__ == "__main__":
    main()
