"""One fold of the paper's main model at full size, scored every few epochs so that a run cut short still counts.

python -m benchmarks.paper_full_size [--data ../shared] [--save FOLDER]

The scores along the way choose nothing: the result is the last epoch's.
"""

import argparse
import time
from pathlib import Path

import torch

from benchmarks.tables import read_table
from inference.evaluation import Score, make_fold
from inference.lexicon.base import Evidence
from inference.lexicon.paper.engine import PaperEngine
from inference.lexicon.paper.presets import PRESETS

SCORE_EVERY = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    parser.add_argument("--save", type=Path, help="a folder for the model")
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    fold = make_fold(Evidence(read_table(options.data / "data/lexicon/koto.tsv")), 0)
    engine = PaperEngine(PRESETS["bilstm"])

    def report(fraction: float) -> None:
        epoch = round(fraction * engine.settings.epochs)
        row = [epoch, f"{time.process_time() / 60:.1f}"]
        if epoch % SCORE_EVERY == 0:
            score = Score.of(fold.ranks(engine.propose(fold.words)))
            row += [f"{score.first / score.total:.1%}", f"{score.top_five / score.total:.1%}", score.total]
            if options.save:
                engine.save(options.save)
        print(*row, sep="\t", flush=True)

    print("epoch\tCPU minutes\tfirst\ttop five\theadwords")
    engine.fit(fold.training, progress=report)


if __name__ == "__main__":
    main()
