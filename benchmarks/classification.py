"""Language identification and sentiment on public data, beside peers.

python -m benchmarks.classification [languages] [doubts] [corpus] [sentiment] [--data ../shared] [--cache FOLDER]

`pip install py3langid lingua-language-detector` adds two pretrained peers. Times are processor time.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import mean

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from benchmarks.tables import read_table
from inference.classification.base import Doubt, Engine, Example, Language
from inference.classification.classifier import Classifier
from inference.classification.corpora import check
from inference.sentences.base import Resources
from inference.sentences.tokens import words_of
from inference.sentences.translators import translator_class

Labeller = Callable[[Sequence[str]], Sequence[str]]
DRAWS = 10


def ours(engine: str, examples: Sequence[Example]) -> Labeller:
    classifier = Classifier.train(examples, engine)
    return lambda lines: [verdict.label for verdict in classifier.classify(lines)]


def pipeline(examples: Sequence[Example]) -> Labeller:
    features = make_union(
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True),
        TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
    )
    return make_pipeline(features, LinearSVC(class_weight="balanced")).fit(*zip(*examples, strict=True)).predict


def langid(_examples: Sequence[Example]) -> Labeller:
    import py3langid

    py3langid.set_languages(["id", "ms"])
    return lambda lines: ["ind" if py3langid.classify(line)[0] == "id" else "zlm" for line in lines]


def lingua_detector(_examples: Sequence[Example]) -> Labeller:
    import lingua

    builder = lingua.LanguageDetectorBuilder.from_languages(lingua.Language.INDONESIAN, lingua.Language.MALAY)
    detect = builder.with_preloaded_language_models().build().detect_language_of
    return lambda lines: ["ind" if detect(line) == lingua.Language.INDONESIAN else "zlm" for line in lines]


TRAINABLE = {engine.value: partial(ours, engine) for engine in Engine} | {"scikit-learn SVM": pipeline}


def accuracy(label: Labeller, examples: Sequence[Example]) -> float:
    lines, truth = zip(*examples, strict=True)
    return 100 * mean(int(given == right) for given, right in zip(label(lines), truth, strict=True))


def languages(data: Path) -> None:
    train, test, ntrex = (read_table(data / f"langid/{name}.tsv") for name in ("train", "test", "ntrex"))
    print("engine", "test", "ntrex", f"test from 50 (mean, least of {DRAWS})", "training s", "lines a second", sep="\t")
    for name, learn in (TRAINABLE | {"py3langid": langid, "lingua": lingua_detector}).items():
        with suppress(ImportError):
            start = time.process_time()
            label = learn(train)
            trained = time.process_time()
            scores = [f"{accuracy(label, examples):.2f}" for examples in (test, ntrex)]
            rate = (len(test) + len(ntrex)) / (time.process_time() - trained)
            draws = range(DRAWS if name in TRAINABLE else 0)
            few = [accuracy(learn(random.Random(draw).sample(train, 50)), test) for draw in draws]
            scores.append(f"{mean(few):.2f}, {min(few):.2f}" if few else "")
            print(name, *scores, f"{trained - start:.1f}", f"{rate:.0f}", sep="\t", flush=True)


def doubts(data: Path) -> None:
    classifier = Classifier.train(read_table(data / "langid/train.tsv"))
    for name in ("test", "ntrex"):
        lines, truth = zip(*read_table(data / f"langid/{name}.tsv"), strict=True)
        judged = list(zip(classifier.classify(lines), truth, strict=True))
        sure = [int(verdict.label == right) for verdict, right in judged if not verdict.doubt]
        stated = mean(verdict.probability for verdict, _right in judged)
        print(
            f"{name}: {len(sure) / len(lines):.1%} sure, {mean(sure):.2%} of those right; mean probability {stated:.1%}"
        )
    for code in ("min", "jav", "sun"):
        verdicts = classifier.classify([line for _ind, line in read_table(data / f"sentences/nusax/{code}/test.tsv")])
        print(f"{code}, never learned: {mean(int(each.doubt == Doubt.UNFAMILIAR) for each in verdicts):.1%} unfamiliar")


def corpus(data: Path) -> None:
    """One row in ten is spoiled. The pair has its dictionary and no other text."""
    rows, javanese = (read_table(data / f"sentences/nusatranslation/{code}/test.tsv") for code in ("min", "jav"))
    english = [line for line, _hindi in read_table(data / "en_hi_ur/eng-hin.sentences.tsv") if len(line) > 30]
    faults = {
        "swapped": lambda at: rows[at][::-1],
        "Indonesian": lambda at: (rows[at][0], rows[at - 1][0]),
        "English": lambda at: (rows[at][0], english[at % len(english)]),
        "Javanese, never learned": lambda at: (rows[at][0], javanese[at][1]),
    }
    kinds = [[*faults, *["left as it was"] * 36][at % 40] for at in range(len(rows))]
    indonesian, minangkabau = zip(*read_table(data / "lexicon/koto.tsv"), strict=True)
    known = {
        "ind": Language(words=indonesian, frequency_list="id"),
        "min": Language(words=minangkabau),
        "eng": Language(frequency_list="en"),
    }
    start = time.process_time()
    found = check([faults.get(kind, rows.__getitem__)(at) for at, kind in enumerate(kinds)], ["ind", "min"], known)
    for kind in dict.fromkeys(kinds):
        print(f"{kind}: {sum(kinds[at] == kind for at in found)} of {kinds.count(kind)} pointed out")
    print(f"{time.process_time() - start:.1f} s")


def sentiment(data: Path, cache: Path | None) -> None:
    def rows(fold: int, split: str) -> list[list[str]]:
        text = (data / f"sentiment/fold{fold}/{split}.tsv").read_text(encoding="utf-8")
        return [line.split("\t") for line in text.rstrip("\n").split("\n")[1:]]

    tests = [rows(fold, "test") for fold in range(5)]
    translators = {name: translations(data, name, tests, cache) for name in ("word-by-word", "default")}
    print(
        "engine",
        "trained on min",
        "with valid.tsv",
        "on ind, directly",
        *(f"through {name}" for name in translators),
        "s",
        sep="\t",
    )
    for name, learn in TRAINABLE.items():
        scores, start = [], time.process_time()
        for fold, test in enumerate(tests):
            on_min, on_ind = (learn([(row[column], row[2]) for row in rows(fold, "train")]) for column in (0, 1))
            lines, _indonesian, truth = zip(*test, strict=True)
            on_more = learn([(row[0], row[2]) for split in ("train", "valid") for row in rows(fold, split)])
            given = [
                on_min(lines),
                on_more(lines),
                on_ind(lines),
                *(on_ind(each[fold]) for each in translators.values()),
            ]
            scores.append([100 * f1_score(truth, labels, pos_label="1") for labels in given])
        means = [f"{mean(column):.2f}" for column in zip(*scores, strict=True)]
        print(name, *means, f"{time.process_time() - start:.0f}", sep="\t", flush=True)


def translations(data: Path, engine: str, tests: list[list[list[str]]], cache: Path | None) -> list[list[str]]:
    """Each fold's Minangkabau in Indonesian, by a translator that has seen none of the sentiment texts."""
    stored = cache / f"{engine}.json" if cache else None
    if stored and stored.exists():
        return json.loads(stored.read_text(encoding="utf-8"))
    tested = {run for test in tests for row in test for run in runs(row[1])}
    corpora = [
        read_table(data / f"sentences/{name}/min/train.tsv") for name in ("nusatranslation", "nusax", "minangnlp")
    ]
    translator = translator_class(engine)()
    translator.fit(
        Resources(
            [(word, ind) for name in ("koto", "min") for ind, word in read_table(data / f"lexicon/{name}.tsv")],
            [[(line, ind) for ind, line in rows if tested.isdisjoint(runs(ind))] for rows in corpora],
            [{word: int(count) for word, count in read_table(data / "text/ind.freq.tsv")}],
        )
    )
    made = [[line.text for line in translator.translate([row[0] for row in test])] for test in tests]
    if stored:
        stored.write_text(json.dumps(made), encoding="utf-8")
    return made


def runs(line: str) -> set[tuple[str, ...]]:
    """Every eight words in a row, or the whole of a shorter line."""
    words = words_of(line)
    return {tuple(words[start : start + 8]) for start in range(max(1, len(words) - 7))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["languages", "doubts", "corpus", "sentiment"])
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    parser.add_argument("--cache", type=Path, help="a folder that keeps the translations between runs")
    options = parser.parse_args()
    parts = {
        "languages": languages,
        "doubts": doubts,
        "corpus": corpus,
        "sentiment": partial(sentiment, cache=options.cache),
    }
    for part in options.parts:
        parts[part](options.data / "data")


if __name__ == "__main__":
    main()
