"""Finds a language's affixes in a list of its words, and the words that differ only in them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

MAX_AFFIX = 6
LEAST_CORE = 3
MAX_SWAPS = 240
# A stem with more forms than this is a coincidence of short words.
MAX_FORMS = 12

# One word's affix, and what the other word has in its place.
Swap = tuple[str, str]
NO_SWAP = ("", "")


class Relative(NamedTuple):
    word: str
    front: Swap
    back: Swap
    core: int


def _prefix_swaps(words: Iterable[str]) -> dict[Swap, int]:
    forms = defaultdict(list)
    for word in words:
        for cut in range(min(MAX_AFFIX, len(word) - LEAST_CORE - 1) + 1):
            forms[word[cut:]].append(word[:cut])
    counts = Counter(
        (one, other)
        for prefixes in forms.values()
        if 1 < len(prefixes) <= MAX_FORMS
        for one, other in permutations(prefixes, 2)
        # Words that differ in one letter are mostly unrelated.
        if one[-1:] != other[-1:] and (len(one), len(other)) != (1, 1)
    )
    return {swap: count for swap, count in counts.most_common(MAX_SWAPS) if count > 1}


class Affixes:
    def __init__(self, words: Collection[str]) -> None:
        self.fronts = {NO_SWAP: len(words)} | _prefix_swaps(words)
        mirrored = _prefix_swaps(word[::-1] for word in words)
        self.backs = {NO_SWAP: len(words)} | {(one[::-1], other[::-1]): n for (one, other), n in mirrored.items()}
        self._prefixes = {prefix for prefix, _ in self.fronts}
        self._suffixes = {suffix for suffix, _ in self.backs}

    def splits(self, word: str) -> Iterator[tuple[str, str, str]]:
        """Each way to read the word as prefix, core and suffix."""
        size = len(word)
        cuts = range(min(MAX_AFFIX, max(size - LEAST_CORE, 0)) + 1)
        ends = [size - cut for cut in cuts if word[size - cut :] in self._suffixes]
        for start in cuts:
            if word[:start] in self._prefixes:
                for end in ends:
                    if end - start >= min(LEAST_CORE, size):
                        yield word[:start], word[start:end], word[end:]


class Families:
    """Words by their possible cores."""

    def __init__(self, affixes: Affixes, words: Iterable[str]) -> None:
        self.affixes = affixes
        self._by_core: dict[str, dict[str, list[tuple[str, str]]]] = {}
        for word in words:
            for prefix, core, suffix in affixes.splits(word):
                self._by_core.setdefault(core, {}).setdefault(prefix, []).append((suffix, word))

    def relatives(self, word: str, limit: int) -> list[Relative]:
        """Those with the longest core in common, and then the commonest affixes."""
        fronts, backs = self.affixes.fronts, self.affixes.backs
        found = []
        for prefix, core, suffix in self.affixes.splits(word):
            for other_prefix, members in self._by_core.get(core, {}).items():
                if front := fronts.get((prefix, other_prefix)):
                    for other_suffix, other in members:
                        if (back := backs.get((suffix, other_suffix))) and other != word:
                            found.append((-len(core), -front * back, other, prefix, other_prefix, suffix, other_suffix))
        found.sort()
        return [Relative(entry[2], entry[3:5], entry[5:], -entry[0]) for entry in found[:limit]]
