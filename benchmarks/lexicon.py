"""Precision and calibration of an engine on the public lexicon tasks, with all of the evidence or with a part.

python -m benchmarks.lexicon --folds 0 --evidence none text parallel sibling all
"""

import argparse
import json
import time
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from benchmarks.tables import read_table
from inference.evaluation import TOP, Fold, Score, make_fold
from inference.lexicon.base import Evidence, Proposal
from inference.lexicon.engines import DEFAULT_ENGINE, create_engine

KINDS = ("parallel", "text", "sibling")


def task_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tasks", nargs="*", help="names from lexicon/tasks.json (default: all)")
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    return parser


def read_tasks(options: argparse.Namespace) -> dict[str, dict]:
    tasks = json.loads((options.data / "data/lexicon/tasks.json").read_text(encoding="utf-8"))
    return {name: tasks[name] for name in options.tasks or tasks}


def read_evidence(shared: Path, task: dict, kinds: Collection[str] = ()) -> Evidence:
    paths = {kind: [shared / "data" / name for name in task[kind] if kind in kinds] for kind in KINDS}
    return Evidence(
        read_table(shared / "data" / task["dictionary"]),
        parallel=[read_table(path) for path in paths["parallel"]],
        texts=[
            {word: int(count) for word, count in read_table(path)}
            if path.suffix == ".tsv"
            else path.read_text(encoding="utf-8").splitlines()
            for path in paths["text"]
        ],
        siblings={path.stem: read_table(path) for path in paths["sibling"]},
    )


def proposals_for(name: str, fold: Fold) -> list[list[Proposal]]:
    engine = create_engine(name)
    engine.fit(fold.training)
    return engine.propose(fold.words, TOP)


def figures(fold: Fold, proposals: Sequence[Sequence[Proposal]]) -> list[float]:
    """In percent: first right, one of five right, and the calibration error at each rank, over ten bins."""
    score = Score.of(fold.ranks(proposals))
    errors = []
    for rank in range(TOP):
        shown = [(each[rank], right) for each, right in zip(proposals, fold.answers, strict=True) if len(each) > rank]
        bins = np.array([min(int(proposal.probability * 10), 9) for proposal, _ in shown], dtype=int)
        gaps = [proposal.probability - (proposal.target in right) for proposal, right in shown]
        errors.append(np.abs(np.bincount(bins, gaps)).sum() / max(len(shown), 1))
    return [100 * share for share in (score.first / score.total, score.top_five / score.total, *errors)]


def main() -> None:
    parser = task_parser(__doc__)
    parser.add_argument("--engine", default=DEFAULT_ENGINE)
    parser.add_argument("--folds", nargs="+", type=int, default=range(5))
    parser.add_argument("--evidence", nargs="+", choices=["none", *KINDS, "all"], default=["all"])
    options = parser.parse_args()
    print("task", "evidence", "first", "five", *(f"ece{rank + 1}" for rank in range(TOP)), "cpu s", sep="\t")
    for name, task in read_tasks(options).items():
        for choice in options.evidence:
            evidence = read_evidence(options.data, task, KINDS if choice == "all" else [choice])
            rows = []
            for number in options.folds:
                fold, start = make_fold(evidence, number), time.process_time()
                rows.append([*figures(fold, proposals_for(options.engine, fold)), time.process_time() - start])
            print(name, choice, *(f"{mean:.1f}" for mean in np.mean(rows, axis=0)), sep="\t", flush=True)


if __name__ == "__main__":
    main()
