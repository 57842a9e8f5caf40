"""Writers differ over whether an affix stands apart: dijupuk or di jupuk, make or mak'e."""

import re
from collections import Counter
from collections.abc import Iterator

from inference.lexicon.ranked.candidates import SEPARATORS, CandidateTable, Clue, Clues, Source
from inference.lexicon.seed import Seed

FROM_EACH_SOURCE = 2
MAX_AFFIX, LEAST_STEM = 4, 3
# An affix is tried both ways if the seed sets it apart this often, and in this share of the words that have it.
LEAST_COUNT, LEAST_SHARE = 3, 0.02
_SEPARATOR = re.compile(f"[{re.escape(SEPARATORS)}]")


class _End:
    """The prefixes that some of the seed's translations set apart. For suffixes, all is mirrored."""

    def __init__(self, seed: Seed, mirrored: bool) -> None:
        self._step = -1 if mirrored else 1
        words = [target[:: self._step] for source, target in seed.pairs if not _SEPARATOR.search(source)]
        apart = Counter(word[: found.end()] for word in words if (found := _SEPARATOR.search(word, 1, MAX_AFFIX + 1)))
        starts = Counter(word[:size] for word in words for size in range(1, min(MAX_AFFIX, len(word)) + 1))
        # Each with its separator.
        self.affixes = [
            affix for affix, count in apart.items() if count >= max(LEAST_COUNT, LEAST_SHARE * starts[affix[:-1]])
        ]
        self._joined = tuple(affix[:-1] for affix in self.affixes)

    def variants(self, word: str) -> Iterator[str]:
        word = word[:: self._step]
        for affix in self.affixes if word.startswith(self._joined) else ():
            joined = affix[:-1]
            if word.startswith(affix):
                yield (joined + word[len(affix) :])[:: self._step]
            elif word.startswith(joined) and len(word) >= len(joined) + LEAST_STEM and not _SEPARATOR.search(word):
                yield (affix + word[len(joined) :])[:: self._step]


class SpacingSource(Source):
    """Suggests the other spacing of what the earlier sources found. It shares their evidence, as a twin."""

    name = "spacing"

    def __init__(self, taught: Seed) -> None:
        self.ends = [end for mirrored in (False, True) if (end := _End(taught, mirrored)).affixes]

    def suggest(self, table: CandidateTable) -> list[Clues]:
        found: list[Clues] = [{} for _ in table.words]
        for end in self.ends:
            for index, target in table.favourites(FROM_EACH_SOURCE):
                for variant in end.variants(target):
                    found[index][variant] = Clue(())
        return found

    def explain(self, table: CandidateTable, index: int, target: str) -> tuple[str, ...] | None:
        return None
