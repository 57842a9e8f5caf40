"""How common a word is, on the Zipf scale: the base-10 logarithm of its uses in a billion words, about 1 to 8."""

import math
from functools import lru_cache

from inference.frequencies import bands, list_language
from inference.text import word_key

CREDIT = (
    "wordfreq by Robyn Speer (CC BY-SA 4.0), which draws on Wikipedia, OpenSubtitles, Google Books Ngrams, "
    "the Leeds Internet Corpus, ParaCrawl and the freely available SUBTLEX lists of Marc Brysbaert and others"
)
# By Zipf's law the word of rank r makes up about 0.08 / r of running text.
_COMMONEST = 7.9


def from_rank(rank: int) -> float:
    return round(_COMMONEST - math.log10(rank), 2)


@lru_cache(maxsize=3)
def frequency_list(code: str) -> dict[str, float]:
    """Each word's commonness, commonest first. Empty for a language that wordfreq lacks."""
    name = list_language(code)
    if name is None:
        return {}
    return {word: round(9 - index / 100, 2) for index, band in enumerate(bands(name, "best")[:701]) for word in band}


def in_language(code: str, spelling: str) -> float:
    """A phrase counts as a tenth as common as its rarest word. 0 where nothing is known."""
    known = frequency_list(code)
    parts = word_key(spelling).replace("-", " ").split()
    rarest = min((known.get(part, 0) for part in parts), default=0)
    return max(0, round(rarest - (len(parts) > 1), 2))
