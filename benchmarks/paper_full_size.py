"""One fold of koto by one of the paper's models, scored every few epochs so that a run cut short still counts.

python -m benchmarks.paper_full_size [bilstm] [--split pair] [--data ../shared]

The scores along the way choose nothing: the result is the last epoch's.
"""

import argparse
import time
from pathlib import Path

import torch

from benchmarks.tables import read_table
from inference.evaluation import Score, Split, make_fold
from inference.experiments import against_rules
from inference.lexicon.base import Evidence
from inference.lexicon.paper.engine import PaperEngine
from inference.lexicon.paper.presets import PRESETS
from inference.lexicon.rules.presets import INDONESIAN_MINANGKABAU, as_rules

SCORE_EVERY = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model", nargs="?", choices=PRESETS, default="bilstm")
    parser.add_argument("--split", type=Split, choices=Split, default=Split.HEADWORD)
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    evidence = Evidence(read_table(options.data / "data/lexicon/koto.tsv"), rules=as_rules(INDONESIAN_MINANGKABAU))
    fold = make_fold(evidence, 0, split=options.split)
    engine, started = PaperEngine(PRESETS[options.model]), time.perf_counter()

    def report(fraction: float) -> None:
        epoch = round(fraction * engine.settings.epochs)
        if epoch % SCORE_EVERY == 0:
            ranks = fold.ranks(engine.propose(fold.words))
            score, seconds = Score.of(ranks), round(time.perf_counter() - started)
            shares = (f"{hits / score.total:.1%}" for hits in (score.first, score.top_five))
            print(epoch, seconds, *shares, score.total, sep="\t", flush=True)
            if fraction == 1:
                print(against_rules(fold, ranks))

    print("epoch", "seconds", "first", "top five", "words", sep="\t")
    engine.fit(fold.training, progress=report)


if __name__ == "__main__":
    main()
