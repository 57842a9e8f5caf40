"""How many of the paper's rules mining finds, how well rules propose, and how fast.

python -m benchmarks.rules [--data ../shared]
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.tables import read_table
from inference.evaluation import Score, make_fold
from inference.lexicon.base import Evidence, Rule
from inference.lexicon.rules.choices import find_changes
from inference.lexicon.rules.engine import RuleEngine
from inference.lexicon.rules.matching import translations_by_word
from inference.lexicon.rules.mining import mine_rules
from inference.lexicon.rules.presets import INDONESIAN_MINANGKABAU, as_rules

PRESET = as_rules(INDONESIAN_MINANGKABAU)


def report_mining(pairs: list[tuple[str, str]]) -> None:
    known = translations_by_word(pairs)
    mined = [each.rule.as_rule() for each in mine_rules(known)]
    for limit in (34, len(mined)):
        print(f"Among the first {limit} mined rules, letter for letter: {len(set(mined[:limit]) & set(PRESET))} of 34")
    missing = [rule for rule in PRESET if rule not in mined]
    for rule in missing:
        # A wider mined rule covers this one if it makes the same change wherever this one does.
        changes = find_changes(list(known), [rule, *mined])
        own = [len(rules) > 1 for word in changes for _, rules in word if rules[0] == 0]
        print(f"  {rule.name}: {'covered by a wider rule' if all(own) else 'not found'}")


def report_precision(label: str, pairs: list[tuple[str, str]], rules: list[Rule], **options: bool) -> RuleEngine:
    ranks, gaps, engine = [], defaultdict(float), RuleEngine(**options)
    fitting = 0.0
    for number in range(5):
        fold = make_fold(Evidence(pairs, rules=rules), number)
        started = time.process_time()
        engine.fit(fold.training)
        fitting += time.process_time() - started
        proposals = engine.propose(fold.words)
        for (best, *_), rank in zip(proposals, fold.ranks(proposals), strict=True):
            ranks.append(rank)
            gaps[int(10 * best.probability)] += best.probability - (rank == 1)
    score = Score.of(ranks)
    figures = (score.first, score.top_five, sum(map(abs, gaps.values())))
    print(label, *(f"{100 * figure / score.total:.1f}" for figure in figures), f"{fitting / 5:.1f}", sep="\t")
    return engine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    folder = parser.parse_args().data / "data/lexicon"
    koto = read_table(folder / "koto.tsv")
    report_mining(koto)
    print("rules\tfirst\ttop five\tcalibration error\tCPU seconds to fit")
    report_precision("koto, the 34, one a word", koto, PRESET, one_rule=True)
    engines = {
        "the 34": report_precision("koto, the 34", koto, PRESET),
        "mined rules": report_precision("koto, mined", koto, []),
    }
    report_precision("koto, both", koto, PRESET, always_mine=True)
    for task in ("min", "zlm", "mui", "jav", "sun"):
        report_precision(f"{task}, mined", read_table(folder / f"{task}.tsv"), [])
    words = (folder / "ind.words.txt").read_text(encoding="utf-8").splitlines()
    for label, engine in engines.items():
        started = time.process_time()
        engine.propose(words)
        print(f"{len(words):,} words with {label}: {time.process_time() - started:.1f} CPU seconds")


if __name__ == "__main__":
    main()
