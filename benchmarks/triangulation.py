"""Triangulates dictionaries between regional languages through Indonesian, and checks them against real sentences.

python -m benchmarks.triangulation [--data ../shared]

There is no direct dictionary to compare with, but NusaX has the same sentences in each language. A pair is attested if
the target word is in the translation of at least a third of the sentences that hold the source word. A right word
that those translators did not choose counts as wrong.
"""

import argparse
import re
from collections import defaultdict
from pathlib import Path
from statistics import mean

from benchmarks.tables import read_table
from inference.lexicon.triangulation import MAX_TRANSLATIONS, triangulate
from inference.text import word_key

FEWEST_SENTENCES = 2
BANDS = ((0, 0.25), (0.25, 0.5), (0.5, 0.75), (0.75, 1))


def sentences_by_word(data: Path, language: str) -> dict[str, set[str]]:
    """Each sentence is named by its Indonesian original."""
    found = defaultdict(set)
    for path in (data / "sentences/nusax" / language).glob("*.tsv"):
        for original, translation in read_table(path):
            for word in re.findall(r"[\w'-]+", word_key(translation)):
                found[word].add(original)
    return found


def measure(data: Path, source: str, target: str) -> None:
    dictionaries = (read_table(data / f"lexicon/{language}.tsv") for language in (source, target))
    found = triangulate(*dictionaries, top=MAX_TRANSLATIONS**2)
    sources, targets = sentences_by_word(data, source), sentences_by_word(data, target)
    judged = [
        [(each.probability, 3 * len(held & targets[word_key(each.target)]) >= len(held)) for each in proposals]
        for word, proposals in found.items()
        if len(held := sources[word_key(word)]) >= FEWEST_SENTENCES
    ]
    choices = [options for options in judged if len(options) > 1]
    shares = [
        mean(mean(attested for _, attested in options) for options in choices),
        mean(options[0][1] for options in choices),
        *(
            mean(attested for options in judged for score, attested in options if low < score <= high)
            for low, high in BANDS
        ),
    ]
    print(f"{source}-{target}", len(found), len(choices), *(f"{100 * share:.1f}" for share in shares), sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared"))
    data = parser.parse_args().data / "data"
    bands = (f"score to {high}" for _, high in BANDS)
    print("pair", "headwords", "judged, with a choice", "any linked word", "first proposal", *bands, sep="\t")
    for source, target in (("min", "jav"), ("min", "sun"), ("jav", "sun")):
        measure(data, source, target)


if __name__ == "__main__":
    main()
