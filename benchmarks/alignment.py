"""Precision and recall of the aligners on sentences hidden among as many unrelated ones.

python -m benchmarks.alignment [nusax/jav ...] [--layout shuffled|ordered|folders] [--split valid]
python -m benchmarks.alignment --speed    # time and memory as the input grows
python -m benchmarks.alignment --fit      # the weights of inference/aligning/mining.py, from validation files

A file is cut into thirds. One gives the pairs to find, one only its source sentences, and one only its targets.
"""

import argparse
import random
import re
import resource
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np

from benchmarks.tables import read_table
from inference.aligning import default
from inference.aligning.aligners import align
from inference.aligning.base import MIN_SCORE, Document, Match
from inference.sentences.base import Resources

TUNED_ON = [f"{corpus}/{code}" for corpus in ("nusax", "nusatranslation") for code in ("min", "jav", "sun")]
TUNED_ON += ["minangnlp/min", "eng-hin"]
CORPORA = [*TUNED_ON, "nusatranslation/mui"]
MOST_ROWS = 2000
Rows = list[tuple[str, str]]


class Task(NamedTuple):
    sources: list[Document]
    targets: list[Document]
    truth: set[tuple[str, str]]


def rows_of(data: Path, corpus: str, split: str) -> Rows:
    """In a seeded order, with no sentence twice, since a second translation would count as wrong."""
    path = data / ("en_hi_ur/eng-hin.sentences.tsv" if corpus == "eng-hin" else f"sentences/{corpus}/{split}.tsv")
    rows = [(" ".join(source.split()), " ".join(target.split())) for source, target in read_table(path)]
    for side in (0, 1):
        rows = list({row[side].lower(): row for row in rows if all(row)}.values())
    random.Random(0).shuffle(rows)
    if corpus == "eng-hin":  # it comes as one file
        return rows[:MOST_ROWS] if split == "test" else rows[MOST_ROWS:]
    return rows


def dictionary_of(data: Path, corpus: str) -> Rows:
    if corpus == "eng-hin":
        lines = (data / "en_hi_ur/eng-hin.words.tsv").read_text(encoding="utf-8").splitlines()[1:]
        return [(cells[0], cells[1]) for cells in (line.split("\t") for line in lines)]
    code = corpus.partition("/")[2]
    return [
        row
        for name in ([code, "koto"] if code == "min" else [code])
        for row in read_table(data / f"lexicon/{name}.tsv")
    ]


def document(name: str, sentences: list[str]) -> Document:
    return Document(name, [[sentence] for sentence in sentences])


def shuffled(rows: Rows, share: float = 0.5) -> Task:
    """`share` of each side's sentences have a translation."""
    count = round(len(rows) * share / (2 - share))
    chance, middle = random.Random(1), (len(rows) + count) // 2
    sides = [source for source, _ in rows[:middle]], [target for _, target in rows[:count] + rows[middle:]]
    sources, targets = ([document("text", chance.sample(side, len(side)))] for side in sides)
    return Task(sources, targets, set(rows[:count]))


def ordered(rows: Rows) -> Task:
    """A loose translation: a twentieth of the sentences each are left out, added, joined and split."""
    chance, remaining = random.Random(1), iter(rows)
    sources, targets, truth = [], [], set()
    for source, target in remaining:
        first, second, kind = [source], [target], chance.randrange(20)
        if kind < 2:
            (first, second)[kind].clear()
        elif kind < 4 and (following := next(remaining, None)):
            first, second = [source, following[0]], [target, following[1]]
            (first, second)[kind - 2][:] = [" ".join((first, second)[kind - 2])]
        sources += first
        targets += second
        if first and second:
            truth.add((" ".join(first), " ".join(second)))
    return Task([document("text", sources)], [document("text", targets)], truth)


def folders(rows: Rows) -> Task:
    """Shuffled documents of twenty sentences, whose names say nothing."""
    tasks = [shuffled(rows[start:end]) for start, end in pairwise(range(0, len(rows) + 1, 30))]
    sources = [task.sources[0]._replace(name=f"a{number}") for number, task in enumerate(tasks)]
    targets = [task.targets[0]._replace(name=f"b{number}") for number, task in enumerate(tasks)]
    return Task(sources, targets[::-1], set().union(*(task.truth for task in tasks)))


LAYOUTS = {"shuffled": shuffled, "ordered": ordered, "folders": folders}


def scores(matches: list[Match], task: Task) -> str:
    found = {match[:2] for match in matches if match.score >= MIN_SCORE}
    right = len(found & task.truth)
    return f"{100 * right / max(len(found), 1):5.1f} / {100 * right / len(task.truth):5.1f}"


def measure(data: Path, corpora: list[str], layout: str, split: str) -> None:
    print(f"{'precision / recall':22}pairs  paper          no dictionary  dictionary     and 500 sentences")
    judged = []
    for corpus in corpora:
        task, dictionary = LAYOUTS[layout](rows_of(data, corpus, split)[:MOST_ROWS]), dictionary_of(data, corpus)
        runs = [("paper", Resources(dictionary)), ("default", Resources()), ("default", Resources(dictionary))]
        if corpus != "eng-hin":
            seen = {sentence for row in rows_of(data, corpus, split) for sentence in row}
            training = [row for row in rows_of(data, corpus, "train") if seen.isdisjoint(row)]
            runs.append(("default", Resources(dictionary, [training[:500]])))
        print(f"{corpus:22}{len(task.truth):5}", end="")
        for engine, resources in runs:
            # The paper's cap drops right pairs on purpose, so it is left out of a measure of recall.
            matches = align(task.sources, task.targets, resources, engine=engine, min_score=0.1, trigram_cap=0).matches
            print(f"  {scores(matches, task)}", end="", flush=True)
            judged += [(match.score, match[:2] in task.truth) for match in matches if engine == "default"]
        print()
    for low, high in pairwise([0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 1]):
        if band := [row for row in judged if low < row[0] <= high]:
            score, right = np.mean(band, axis=0)
            print(f"scores of {low} to {high}: {len(band)} pairs, mean {score:.3f}, right {right:.3f}")


def speed(data: Path) -> None:
    rows = rows_of(data, "minangnlp/min", "train")
    rows += rows_of(data, "nusatranslation/min", "train") + rows_of(data, "minangnlp/min", "test-tweets")
    resources = Resources(dictionary_of(data, "minangnlp/min"))
    for size in (150, 1500, 15_000):
        task = shuffled(random.Random(0).sample(rows, size))
        for engine in ("paper", "default"):
            started = time.process_time()
            matches = align(task.sources, task.targets, resources, engine=engine, trigram_cap=0).matches
            seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
            print(
                f"{2 * size // 3:6} sentences a side, {engine:8}{seconds:6.1f} s {peak:5} MB  {scores(matches, task)}"
            )


def tuning_runs(data: Path) -> Iterator[tuple[Task, Resources]]:
    """Small and large, rich and poor in translations, and in a cipher, for languages that share no spelling."""
    cipher = {code: code - ord("a") + ord("а") for code in range(ord("a"), ord("z") + 1)}

    def hidden(rows: Rows) -> Rows:
        return [(source, target.lower().translate(cipher)) for source, target in rows]

    yield shuffled(rows_of(data, "minangnlp/min", "valid")), Resources()
    yield shuffled(rows_of(data, "nusatranslation/sun", "valid"), 0.2), Resources()
    for corpus in TUNED_ON:
        rows, dictionary = rows_of(data, corpus, "valid")[:600], dictionary_of(data, corpus)
        wordless = [(source, re.sub(r"[^\w ]|[\d_]", "", target) + ".") for source, target in hidden(rows[:150])]
        yield shuffled(wordless), Resources()
        if corpus == "eng-hin":
            yield from (
                (shuffled(rows[-size:], share), Resources(dictionary))
                for size in (60, 600)
                for share in (0.3, 0.5, 0.9)
            )
            continue
        yield shuffled(rows), Resources()
        yield shuffled(rows[::-1][:300], 0.3), Resources(dictionary)
        yield shuffled(hidden(rows[-300:]), 0.7), Resources(hidden(dictionary))
        yield shuffled(rows[100:400] or rows, 0.05), Resources()
        for start in range(0, 96, 12):
            yield shuffled(rows[start : start + 12]), Resources()
            yield shuffled(rows[start : start + 6], start % 24 / 12), Resources(dictionary[:: 1 + start])


def fit(data: Path) -> None:
    """Mining's features are recorded as the aligner runs, so fit again until the weights stand still."""
    from sklearn.linear_model import LogisticRegression

    features, labels, mine = [], [], default.mine
    for task, resources in tuning_runs(data):
        rounds = []
        with mock.patch.object(
            default, "mine", lambda *given, rounds=rounds: rounds.append(mine(*given)) or rounds[-1]
        ):
            align(task.sources, task.targets, resources)
        sources, targets = (side[0].paragraphs for side in task[:2])
        for mined in (rounds[0], rounds[-1]):
            features.append(mined.features)
            labels += [(sources[s][0], targets[t][0]) in task.truth for s, t in zip(*mined[:2], strict=True)]
    model = LogisticRegression(fit_intercept=False, max_iter=1000).fit(np.vstack(features), labels)
    print(f"WEIGHTS = {tuple(model.coef_[0].round(2).tolist())}\nFITTED_SHARE = {np.mean(labels):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="*")
    parser.add_argument("--layout", choices=LAYOUTS, default="shuffled")
    parser.add_argument("--split", choices=["valid", "test"], default="test")
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    options = parser.parse_args()
    data = options.data / "data"
    if options.fit:
        fit(data)
    elif options.speed:
        speed(data)
    else:
        measure(
            data, options.corpora or (CORPORA if options.split == "test" else TUNED_ON), options.layout, options.split
        )


if __name__ == "__main__":
    main()
