"""The transfer engine on Tatoeba sentences, beside other engines, and its order network on rules held out.

python -m benchmarks.transfer [hin urd network] [--engines default lstm ...] [--develop] [--data ../shared]

An English sentence is held out when its SHA-1 mod 5 is 0. With --develop those are left out altogether, and the
sentences with remainder 1 are scored.
"""

import argparse
import hashlib
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import zip_longest
from pathlib import Path

import sacrebleu

from benchmarks.tables import read_table
from inference.lexicon.triangulation import triangulate
from inference.sentences.base import Basis, Resources, Translated, WordFeatures
from inference.sentences.transfer.network import OrderNetwork, examples
from inference.sentences.transfer.rules import DEFAULT_RULES, parts_of, read_rules
from inference.sentences.translators import TRANSFER, translator_class


def dictionary(data: Path, language: str) -> list[WordFeatures]:
    """Urdu's is what the pivot engine proposes through Hindi, unreviewed."""
    english, urdu = (
        [WordFeatures(*line.split("\t")) for line in (data / name).read_text(encoding="utf-8").splitlines()[1:]]
        for name in ("eng-hin.words.tsv", "urd-hin.words.tsv")
    )
    if language == "hin":
        return english
    described = {entry.source: entry[2:] for entry in reversed(urdu)}
    found = triangulate(*([(entry.target, entry.source) for entry in entries] for entries in (english, urdu)))
    return [WordFeatures(word, each.target, *described.get(each.target, ())) for word in found for each in found[word]]


def measure(data: Path, language: str, engines: list[str], *, develop: bool) -> None:
    fifths: list[list[tuple[str, str]]] = [[] for _ in range(5)]
    for row in read_table(data / f"eng-{language}.sentences.tsv"):
        fifths[int(hashlib.sha1(row[0].encode()).hexdigest(), 16) % 5].append(row)
    tested, training = fifths[develop], [row for fifth in fifths[develop + 1 :] for row in fifth]
    references: dict[str, list[str | None]] = {}
    for english, translation in tested:
        references.setdefault(english, []).append(translation)
    columns = [list(column) for column in zip_longest(*references.values())]
    entries = dictionary(data, language)
    resources = Resources(list(dict.fromkeys(entry[:2] for entry in entries)), [training], features=entries)
    print(f"{language}: {len(references)} sentences, {len(tested)} translations, {len(training)} training pairs")
    runs = [(f"{TRANSFER}, dictionary alone", TRANSFER, replace(resources, parallel=()))]
    for label, engine, given in runs + [(engine, engine, resources) for engine in (TRANSFER, *engines)]:
        translator, start = translator_class(engine)(), time.process_time()
        translator.fit(given)
        fitted = time.process_time()
        lines = dict(zip(references, translator.translate(list(references)), strict=True))
        speed = f"{fitted - start:.0f} s to train, {len(lines) / (time.process_time() - fitted):.0f} lines a second"
        together = _scores([line.text for line in lines.values()], columns)
        by_row = _scores([lines[english].text for english, _ in tested], [[translation for _, translation in tested]])
        print(f"  {label}: {together}; row by row {by_row}; {speed}", flush=True)
        if engine == TRANSFER:
            print(f"    {_coverage(list(lines.values()))}")


def _scores(output: list[str], references: list) -> str:
    bleu = sacrebleu.corpus_bleu(output, references, tokenize="intl").score
    return f"BLEU {bleu:.1f}, chrF {sacrebleu.corpus_chrf(output, references).score:.1f}"


def _coverage(lines: list[Translated]) -> str:
    counts: Counter[str] = Counter()
    for line in lines:
        assert line.explanation
        clauses = [clause for sentence in line.explanation["sentences"] for clause in sentence["clauses"]]
        counts[line.explanation["method"]] += 1
        counts["needs the network"] += not all(clause["rule"] for clause in clauses)
        counts["has an unknown word"] += any(piece.options[0].basis == Basis.UNKNOWN for piece in line.pieces)
    return ", ".join(f"{name} {count / len(lines):.1%}" for name, count in sorted(counts.items()))


def measure_network(seeds: int = 3) -> None:
    """All rules of one structure are held out at a time. The baseline is English order with the verb last."""
    rules, right = read_rules(DEFAULT_RULES), Counter[str]()
    for seed in range(seeds):
        for held_out in rules.orders:
            network = _without(held_out.subject, seed)
            cases = [features for rule, features in examples(rules, seed + 100) if rule == held_out]
            parts = parts_of(held_out.subject)
            truth = [part for part in held_out.order if part in parts]
            share = sum(network.order(held_out.subject, features) == truth for features in cases) / len(cases)
            right["network"] += share
            right["verb last"] += truth == sorted(parts, key=lambda part: part == "V")
            if share < 1:
                print(f"  seed {seed}: {share:.0%} right for {held_out.text}")
    shares = ", ".join(f"{name} {count / seeds / len(rules.orders):.0%}" for name, count in right.items())
    print(f"whole order right, of {len(rules.orders)} rules: {shares}")


@cache
def _without(structure: str, seed: int) -> OrderNetwork:
    rules = read_rules(DEFAULT_RULES)
    return OrderNetwork(replace(rules, orders=tuple(rule for rule in rules.orders if rule.subject != structure)), seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tasks", nargs="*", default=["hin", "urd", "network"])
    parser.add_argument("--engines", nargs="*", default=["word-by-word", "default"])
    parser.add_argument("--develop", action="store_true")
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    options = parser.parse_args()
    for task in options.tasks:
        if task == "network":
            measure_network()
        else:
            measure(options.data / "data/en_hi_ur", task, options.engines, develop=options.develop)


if __name__ == "__main__":
    main()
