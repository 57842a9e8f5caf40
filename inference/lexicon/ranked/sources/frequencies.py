"""How common words are in the larger languages. Loanwords and rare words are mostly kept; everyday words change."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice

import wordfreq

from inference.frequencies import bands
from inference.lexicon.ranked.candidates import CandidateTable, Columns, Source
from inference.lexicon.seed import Seed

RELATED = 2
LENDER = "en"
COMMONEST = 3000
# A language is related to a seed if this many of the seed's words, and this share, are among its commonest.
LEAST_WORDS, LEAST_SHARE = 20, 0.03
# The log of an unlisted word's frequency. The lists end at -6.
FLOOR = -6.5


def related_languages(seed: Seed) -> list[str]:
    """The languages that share most words with the seed, usually its source and a neighbour; and English."""
    # Short words are in every list.
    words = {word for pair in seed.pairs for word in pair if len(word) > 3}
    least = max(LEAST_WORDS, LEAST_SHARE * len(words))
    if len(words) < least:
        return []
    shared = {code: len(words & _commonest(code)) for code in sorted(wordfreq.available_languages("small"))}
    related = [code for code in sorted(shared, key=lambda code: -shared[code])[:RELATED] if shared[code] >= least]
    return list(dict.fromkeys([*related, LENDER])) if related else []


def _listed(code: str) -> Iterator[tuple[str, float]]:
    return ((word, -index / 100 - FLOOR) for index, band in enumerate(bands(code)) for word in band)


@cache
def _commonest(code: str) -> frozenset[str]:
    return frozenset(word for word, _ in islice(_listed(code), COMMONEST))


@lru_cache(maxsize=RELATED + 1)
def _commonness(code: str) -> dict[str, float]:
    return dict(_listed(code))


class FrequencySource(Source):
    name = "frequency"

    def __init__(self, languages: Sequence[str]) -> None:
        self.lists = {code: _commonness(code) for code in languages}

    def describe(self, table: CandidateTable) -> Columns:
        changed = table.by_row(map(str.__ne__, table.headwords, table.targets))
        columns: Columns = {}
        for code, common in self.lists.items():
            headword = table.by_word(common.get(word, 0) for word in table.words)
            target = table.by_row(common.get(target, 0) for target in table.plain_targets) * changed
            columns |= {
                f"headword in {code}": headword,
                f"kept headword in {code}": headword * (1 - changed),
                f"count in {code}": target,
                f"occurs in {code}": target > 0,
            }
        return columns
