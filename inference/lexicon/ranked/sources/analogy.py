"""Affix analogy: if `makan` is known, `dimakan` follows from how other words with di- changed."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from inference.lexicon.ranked.affixes import LEAST_CORE, MAX_AFFIX, Families, Relative, Swap
from inference.lexicon.ranked.candidates import CandidateTable, Clue, Clues, Columns, Source, best_of
from inference.lexicon.ranked.sources.shapes import ALIKE
from inference.lexicon.seed import Seed

RELATIVES = 6
TRANSLATIONS = 4
CANDIDATES = 7
LEAST_SHARE = 0.03
MAX_TEACHING_WORDS = 15_000


class Analogy(NamedTuple):
    """Two related headwords whose translations were compared. The swaps turn the relative's into the word's."""

    word: str
    relative: Relative
    base: str
    swaps: tuple[Swap, Swap] | None


def _swaps_between(base: str, form: str) -> tuple[Swap, Swap] | None:
    """What goes and what comes at each end, round the longest stretch that the two have in common."""
    least = max(min(LEAST_CORE, len(base)), (min(len(base), len(form)) + 1) // 2, len(base) - 2 * MAX_AFFIX)
    if Indel.similarity(base, form) < 2 * least:
        return None
    for size in range(min(len(base), len(form)), least - 1, -1):
        for start in range(len(base) - size + 1):
            if (found := form.find(base[start : start + size])) >= 0:
                return (base[:start], form[:found]), (base[start + size :], form[found + size :])
    return None


def find_analogies(seed: Seed, families: Families) -> list[Analogy]:
    known = seed.translations
    analogies = []
    for word in list(known)[:: len(known) // MAX_TEACHING_WORDS + 1]:
        for relative in families.relatives(word, RELATIVES):
            for base in known[relative.word][:TRANSLATIONS]:
                found = [swaps for form in known[word][: 2 * TRANSLATIONS] if (swaps := _swaps_between(base, form))]
                nearest = min(found, key=lambda swaps: len(swaps[0][0] + swaps[1][0]), default=None)
                analogies.append(Analogy(word, relative, base, nearest))
    return analogies


class _End:
    """How the front of a translation changes when the front of its headword does. For the back, all is mirrored."""

    def __init__(self, mirrored: bool) -> None:
        self._step = -1 if mirrored else 1
        self._counts: defaultdict[Hashable, Counter[Swap]] = defaultdict(Counter)
        self._tried: Counter[Swap] = Counter()
        self._held: Counter[Swap] = Counter()
        self._known: dict[tuple[Swap, str], list[tuple[float, int, str]]] = {}

    def count(self, swap: Swap, base: str, change: Swap | None, telling: bool) -> None:
        self._tried[swap] += telling
        if change:
            self._held[swap] += telling
            for context in self._contexts(swap, base[:: self._step]):
                self._counts[context][change] += 1

    def trust(self, swap: Swap) -> float:
        """How often an unexpected root carries over between words that differ so."""
        return (self._held[swap] + 0.5) / (self._tried[swap] + 2)

    def changes(self, swap: Swap, base: str) -> list[tuple[float, int, str]]:
        """The likeliest changes: their probability, the letters to cut, and what to add."""
        key = swap, base[:: self._step][:MAX_AFFIX]
        if key not in self._known:
            self._known[key] = self._changes(*key)
        return self._known[key]

    def _changes(self, swap: Swap, edge: str) -> list[tuple[float, int, str]]:
        shares: dict[tuple[int, str], float] = {}
        left = 1.0
        for context in self._contexts(swap, edge):
            counts = self._counts.get(context, Counter())
            fitting = [(cut, add, n) for (cut, add), n in counts.items() if edge.startswith(cut[:: self._step])]
            total = sum(n for _, _, n in fitting)
            for cut, add, n in fitting:
                shares[len(cut), add] = shares.get((len(cut), add), 0) + left * n / (total + len(fitting) + 1)
            left *= (len(fitting) + 1) / (total + len(fitting) + 1)
        ranked = sorted(((share, *change) for change, share in shares.items() if share > LEAST_SHARE), reverse=True)
        return ranked[:3]

    def _contexts(self, swap: Swap, edge: str) -> tuple[Hashable, ...]:
        # An affix's outer letters stand for all its variants: men-, mem- and meng- are one.
        kind = tuple(affix[:: self._step][:2] if len(affix) > 1 else "" for affix in swap)
        return (swap, edge[: len(swap[1]) + 2], 2), (swap, edge[:1]), (kind, edge[:1], 1), swap


class AnalogyModel:
    def __init__(self, analogies: Sequence[Analogy]) -> None:
        self.front, self.back = _End(mirrored=False), _End(mirrored=True)
        for _, relative, base, swaps in analogies:
            telling = Indel.normalized_similarity(relative.word, base) < ALIKE
            self.front.count(relative.front, base, swaps and swaps[0], telling)
            self.back.count(relative.back, base, swaps and swaps[1], telling)


class AnalogySource(Source):
    name = "analogy"
    score_names = ("support", "share", "trust", "core", "votes", "base likeness")

    def __init__(self, model: AnalogyModel, families: Families, entries: Mapping[str, Mapping[str, float]]) -> None:
        """`entries` gives each word of the families its translations, with a weight for each."""
        self.model, self.families, self.entries = model, families, entries

    def suggest(self, table: CandidateTable) -> list[Clues]:
        table.notes[self.name] = [[] for _ in table.words]
        return list(map(self._suggest, table.words, table.notes[self.name]))

    def _suggest(self, word: str, bases: list[tuple[float, str, str]]) -> Clues:
        """Also notes in `bases` each related pair, with how far it is to be trusted."""
        clues: Clues = {}
        for other, front, back, core in self.families.relatives(word, RELATIVES):
            trust = min(self.model.front.trust(front), self.model.back.trust(back)) * min(1, (core - 1) / 4)
            for base, weight in self.entries[other].items():
                bases.append((trust * weight, other, base))
                alike = Indel.normalized_similarity(other, base)
                for front_share, start, prefix in self.model.front.changes(front, base):
                    for back_share, cut, suffix in self.model.back.changes(back, base):
                        share = front_share * back_share * weight
                        if share < LEAST_SHARE or start + cut >= len(base):
                            continue
                        target = " ".join((prefix + base[start : len(base) - cut] + suffix).split())
                        if seen := clues.get(target):
                            support, best, _, _, votes, _ = seen.scores
                            scores = (support + share * trust, max(best, share), *seen.scores[2:4], votes + 1, alike)
                            clues[target] = Clue(scores, seen.details)
                        else:
                            clues[target] = Clue((share * trust, share, trust, min(core, 8), 1, alike), (other, base))
        return best_of(clues, CANDIDATES)

    def describe(self, table: CandidateTable) -> Columns:
        """Whether a candidate keeps what the relatives' translations keep, and changes what they change."""
        weight, kept, replaced = np.zeros((3, len(table.words)))
        gained: list[dict[str, float]] = []
        lost: list[dict[str, float]] = []
        for index, (word, bases) in enumerate(zip(table.words, table.notes[self.name], strict=True)):
            new: dict[str, float] = {}
            gone: dict[str, float] = {}
            own = _trigrams(word) if bases else set()
            for trust, other, base in bases:
                weight[index] += trust
                kept[index] += trust * (other == base)
                replaced[index] += trust * (Indel.normalized_similarity(other, base) < ALIKE)
                theirs, translated = _trigrams(other), _trigrams(base)
                for trigram in translated - theirs:
                    new[trigram] = new.get(trigram, 0) + trust
                for trigram in own & theirs:
                    gone[trigram] = gone.get(trigram, 0) + (-trust if trigram in translated else trust)
            gained.append(new)
            lost.append(gone)
        rows = list(zip(table.owners.tolist(), table.targets, strict=True))
        total = weight[table.owners] + 0.2

        def found(weights: list[dict[str, float]]) -> np.ndarray:
            sums = (math.fsum([w for gram, w in weights[owner].items() if gram in target]) for owner, target in rows)
            return table.by_row(sums) / total

        return {
            "relatives": np.log(total),
            "relatives kept": kept[table.owners] / total,
            "relatives replaced": replaced[table.owners] / total,
            "has their new letters": found(gained).clip(0, 6),
            "lacks their lost letters": table.behind(-found(lost), 6),
        }


def _trigrams(word: str) -> set[str]:
    return {word[start : start + 3] for start in range(len(word) - 2)}


class CorpusAnalogySource(AnalogySource):
    """The same, from words whose translations only the parallel sentences give."""

    name = "corpus analogy"
    reason = "analogy"
