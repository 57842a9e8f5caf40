"""What an affix does to a translation: `omahku` is `omah`'s translation followed by `saya`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from typing import Self

LONGEST_AFFIX = 5
SHORTEST_STEM = 3
LONGEST_ADDITION = 8
FEWEST_STEMS = 3
MOST_CHANGES = 3
LEAST_SHARE = 0.03
_SUFFIX, _PREFIX = ">", "<"

# A word's translations, each with its share.
Lookup = Callable[[str], dict[str, float]]


@dataclass
class AffixRules:
    # By affix, and by the last letter of the stem's translation: the chance of each text that can replace that letter.
    # Under "" is what can follow any letter. For a prefix, all is written backwards.
    changes: dict[str, dict[str, dict[str, float]]]

    @classmethod
    def learn(cls, words: Iterable[str], translations: Lookup) -> Self:
        found: dict[tuple[str, str], dict[str, float]] = defaultdict(lambda: defaultdict(float))
        tried: dict[tuple[str, str], float] = defaultdict(float)
        for word in words:
            forms = translations(word)
            for affix, stem, step in _cuts(word):
                for base, share in translations(stem).items():
                    base = base[::step]
                    for edge in ("", base[-1]):
                        tried[affix, edge] += share
                        kept = base.removesuffix(edge)
                        for form, weight in forms.items():
                            if form[::step].startswith(kept) and len(form) - len(kept) <= LONGEST_ADDITION:
                                found[affix, edge][form[::step][len(kept) :]] += min(share, weight)
        changes: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)
        for (affix, edge), additions in found.items():
            usual = nlargest(MOST_CHANGES, additions, key=additions.__getitem__)
            shares = {text: additions[text] / (tried[affix, edge] + 2) for text in usual if additions[text] > 1}
            if tried[affix, edge] >= FEWEST_STEMS * (1 + bool(edge)) and shares:
                changes[affix][edge] = shares
        return cls(dict(changes))

    def derive(self, word: str, translations: Lookup) -> dict[str, float]:
        derived: dict[str, float] = {}
        for affix, stem, step in _cuts(word):
            for base, share in translations(stem).items() if affix in self.changes else ():
                base = base[::step]
                edge = base[-1] if base[-1] in self.changes[affix] else ""
                for addition, chance in self.changes[affix].get(edge, {}).items():
                    form = (base.removesuffix(edge) + addition)[::step].strip()
                    derived[form] = derived.get(form, 0) + share * chance
        return {form: chance for form, chance in derived.items() if chance > LEAST_SHARE and form[:1].isalnum()}


def _cuts(word: str) -> Iterator[tuple[str, str, int]]:
    """An affix, its stem, and the direction of reading that puts the affix last."""
    for length in range(1, min(LONGEST_AFFIX, len(word) - SHORTEST_STEM) + 1):
        yield _SUFFIX + word[-length:], word[:-length], 1
        yield _PREFIX + word[:length], word[length:], -1
