"""What an affix does to a translation: `omahku` is `omah`'s translation followed by `saya`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Self

LONGEST_AFFIX = 5
SHORTEST_STEM = 3
LONGEST_ADDITION = 8
FEWEST_STEMS = 3
LEAST_SHARE = 0.03
_SUFFIX, _PREFIX = ">", "<"

# A word's translations, each with its share.
Lookup = Callable[[str], dict[str, float]]


@dataclass
class AffixRules:
    # By affix, and by the last letter of the stem's translation ("" for any): the chance of each thing that can
    # stand in that letter's place ("" for any: after it). For a prefix, all is written backwards.
    changes: dict[str, dict[str, dict[str, float]]]

    @classmethod
    def learn(cls, words: Iterable[str], translations: Lookup) -> Self:
        found: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        tried: Counter[tuple[str, str]] = Counter()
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
            shares = {text: times / (tried[affix, edge] + 2) for text, times in additions.most_common(3) if times > 1}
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
