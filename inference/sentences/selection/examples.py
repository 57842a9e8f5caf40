"""Parallel sentences, rewritten as what each source word became."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from inference.lexicon.base import WordPair
from inference.sentences.base import SentencePair
from inference.sentences.tokens import Token, tokenize
from inference.sentences.word_alignment import align_words

LONGEST_SENTENCE = 200
LONGEST_TRANSLATION = 3
LONGEST_ENDING = 5
FEWEST_STEMS = 5
# Marks a translation that is written onto the end of the word before. No word starts with it.
ENDING = "-"


class Example(NamedTuple):
    source: list[str]
    # For each source word, its translation: none, one or several words.
    became: list[str]
    # Positions whose translation came after the next word's.
    swaps: list[int]
    target: list[str]


def examples_of(
    corpora: Sequence[Sequence[SentencePair]], dictionary: Container[WordPair], phrases: Container[str]
) -> list[list[tuple[list[Token], Example]]]:
    tokenised = [[(tokenize(source, phrases), tokenize(target)) for source, target in corpus] for corpus in corpora]
    usable = [[pair for pair in corpus if all(0 < len(s) <= LONGEST_SENTENCE for s in pair)] for corpus in tokenised]
    keys = [([t.key for t in source], [t.key for t in target]) for corpus in usable for source, target in corpus]
    links = iter(align_words(keys, dictionary))
    aligned = [[(source, _example(source, target, next(links))) for source, target in corpus] for corpus in usable]
    _mark_endings([example for corpus in aligned for _tokens, example in corpus])
    return aligned


def _mark_endings(examples: list[Example]) -> None:
    """Find words that become an ending of the word before, as `saya` does in `rumah saya`, `omahku`."""
    known = {pair for example in examples for pair in zip(example.source, example.became, strict=True)}
    places = defaultdict(list)
    for source, became, _swaps, _target in examples:
        for at in range(1, len(source)):
            for host in (at - 1, at):
                # The aligner gives the joined word to either of the two.
                joined = became[host]
                if not became[2 * at - 1 - host] and " " not in joined:
                    for cut in range(len(joined) - 1, max(2, len(joined) - LONGEST_ENDING - 1), -1):
                        if (source[at - 1], joined[:cut]) in known or joined[:cut] == source[at - 1]:
                            places[source[at], joined[cut:]].append((became, at, joined[:cut]))
                            break
    times = Counter(word for example in examples for word in example.source)
    for (word, ending), found in places.items():
        if len({stem for _became, _at, stem in found}) >= FEWEST_STEMS and len(found) > times[word] / 50:
            for became, at, stem in found:
                became[at - 1 : at + 1] = stem, ENDING + ending


def _example(source: list[Token], target: list[Token], links: np.ndarray) -> Example:
    runs: list[list[int]] = [[] for _ in source]
    for position, linked in enumerate(links.tolist()):
        if linked >= 0 and target[position].is_word:
            run = runs[linked]
            if not run or (run[-1] == position - 1 and len(run) < LONGEST_TRANSLATION):
                run.append(position)
    became = [
        " ".join(target[position].key for position in run) if token.is_word else token.key
        for token, run in zip(source, runs, strict=True)
    ]
    swaps = [at for at, (left, right) in enumerate(pairwise(runs)) if left and right and right[-1] + 1 == left[0]]
    return Example([token.key for token in source], became, swaps, [token.key for token in target])
