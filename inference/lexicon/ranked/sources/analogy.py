"""Affix analogy: if `makan` is known, `dimakan` follows from how other words with di- changed."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel, LCSseq
from rapidfuzz.process import cpdist

from inference.lexicon.ranked.affixes import LEAST_CORE, MAX_AFFIX, MAX_SWAPS, NO_SWAP, Families, Relative, Swap
from inference.lexicon.ranked.candidates import CandidateTable, Clue, Clues, Columns, Source, best_of, likeness
from inference.lexicon.ranked.sources.shapes import ALIKE
from inference.lexicon.seed import Seed

RELATIVES = 6
TRANSLATIONS = 4
CANDIDATES = 7
COMPARED_BASES = 8
LEAST_SHARE = 0.03
MAX_TEACHING_WORDS = 15_000

_Shares = tuple[float, list[tuple[tuple[int, str], float]]]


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


def find_analogies(seed: Seed, families: Families, entries: Mapping[str, Iterable[str]]) -> list[Analogy]:
    """How the seed's translations follow from those that `entries` gives to the words of the families."""
    known = seed.translations
    analogies = []
    for word in list(known)[:: len(known) // MAX_TEACHING_WORDS + 1]:
        for relative in families.relatives(word, RELATIVES):
            for base in entries[relative.word]:
                found = [swaps for form in known[word][: 2 * TRANSLATIONS] if (swaps := _swaps_between(base, form))]
                nearest = min(found, key=lambda swaps: len(swaps[0][0] + swaps[1][0]), default=None)
                analogies.append(Analogy(word, relative, base, nearest))
    return analogies


@lru_cache(maxsize=4 * MAX_SWAPS)
def _kind(swap: Swap, step: int) -> tuple[str, ...]:
    """An affix's outer letters stand for all its variants: men-, mem- and meng- are one."""
    return tuple(affix[::step][:2] if len(affix) > 1 else "" for affix in swap)


class _End:
    """How the front of a translation changes when the front of its headword does. For the back, all is mirrored."""

    def __init__(self, mirrored: bool) -> None:
        self._step = -1 if mirrored else 1
        # By context and by the letters cut: what was added.
        self._counts: dict[Hashable, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        self._tried: Counter[Swap] = Counter()
        self._held: Counter[Swap] = Counter()
        self._shares: dict[tuple[Hashable, tuple[str, ...]], _Shares] = {}
        self._known: dict[tuple[Swap, Swap, str], list[tuple[float, int, str]]] = {}

    def count(self, swap: Swap, far: Swap, base: str, change: Swap | None, telling: bool) -> None:
        self._tried[swap] += telling
        if change:
            self._held[swap] += telling
            cut, added = change
            for context in self._contexts(swap, far, self._edge(swap, base)):
                self._counts[context][cut[:: self._step]][added] += 1

    def trust(self, swap: Swap) -> float:
        """How often an unexpected root carries over between words that differ so."""
        return (self._held[swap] + 0.5) / (self._tried[swap] + 2)

    def changes(self, swap: Swap, far: Swap, base: str) -> list[tuple[float, int, str]]:
        """The likeliest changes: their probability, the letters to cut, and what to add."""
        key = swap, far, self._edge(swap, base)
        if (found := self._known.get(key)) is None:
            found = self._known[key] = self._changes(*key)
        return found

    def _edge(self, swap: Swap, base: str) -> str:
        """The letters that may change: about as many as change in the headword."""
        return base[:: self._step][: len(swap[1]) + 2]

    def _changes(self, swap: Swap, far: Swap, edge: str) -> list[tuple[float, int, str]]:
        shares: defaultdict[tuple[int, str], float] = defaultdict(float)
        left = 1.0
        for context in self._contexts(swap, far, edge):
            if left > LEAST_SHARE and context in self._counts:
                unseen, seen = self._in_context(context, edge)
                for change, share in seen:
                    if share * left > LEAST_SHARE / 4:
                        shares[change] += share * left
                left *= unseen
        ranked = sorted(((share, *change) for change, share in shares.items() if share > LEAST_SHARE), reverse=True)
        return ranked[:3]

    def _in_context(self, context: Hashable, edge: str) -> _Shares:
        """The share left for wider contexts, and those of the usual changes that fit this edge."""
        by_cut = self._counts[context]
        cuts = tuple([edge[:size] for size in range(len(edge) + 1) if edge[:size] in by_cut])
        if (found := self._shares.get((context, cuts))) is None:
            counts = [((len(cut), text), count) for cut in cuts for text, count in by_cut[cut].items()]
            total = 1 + len(counts) + sum(count for _, count in counts)
            usual = [(change, count / total) for change, count in counts if count / total > LEAST_SHARE / 4]
            found = self._shares[context, cuts] = (1 + len(counts)) / total, usual
        return found

    def _contexts(self, swap: Swap, far: Swap, edge: str) -> tuple[Hashable, ...]:
        """From the narrowest. `far` is the swap at the other end: a prefix may be answered by a suffix."""
        kind, other = _kind(swap, self._step), _kind(far, -self._step)
        if swap == NO_SWAP:
            return (0, far, edge[:1]), (1, other), (2, edge[:1]), swap
        return (3, swap, other, edge[:1]), (4, swap, edge), (5, swap, edge[:1]), (6, kind, edge[:1]), swap


class AnalogyModel:
    def __init__(self, analogies: Sequence[Analogy]) -> None:
        self.front, self.back = _End(mirrored=False), _End(mirrored=True)
        for _, relative, base, swaps in analogies:
            telling = Indel.normalized_similarity(relative.word, base) < ALIKE
            self.front.count(relative.front, relative.back, base, swaps and swaps[0], telling)
            self.back.count(relative.back, relative.front, base, swaps and swaps[1], telling)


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
                endings = self.model.back.changes(back, front, base)
                for front_share, start, prefix in self.model.front.changes(front, back, base):
                    for back_share, cut, suffix in endings:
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
        noted: list[list[tuple[float, str, str]]] = table.notes[self.name]
        bases = [(index, *base) for index, found in enumerate(noted) for base in found[:COMPARED_BASES]]
        owners, trust = np.array([base[0] for base in bases], dtype=int), np.array([base[1] for base in bases])
        others, translations = [base[2] for base in bases], [base[3] for base in bases]
        alike = likeness(others, translations)
        total = np.bincount(owners, trust, len(table.words)) + 0.2
        rows, links = table.rows_of(owners)
        targets = [table.targets[row] for row in rows.tolist()]

        def common(these: Sequence[str], those: Sequence[str]) -> np.ndarray:
            return cpdist(these, those, scorer=LCSseq.similarity, dtype=np.float32).ravel()

        def by_word(values: np.ndarray) -> np.ndarray:
            return (np.bincount(owners, trust * values, len(total)) / total)[table.owners]

        def by_row(values: np.ndarray) -> np.ndarray:
            return np.bincount(rows, trust[links] * values, len(table.targets)) / total[table.owners]

        with_base, with_other = (common(targets, [side[n] for n in links.tolist()]) for side in (translations, others))
        sizes = np.array([len(translation) for translation in translations])
        return {
            "relatives": np.log(total)[table.owners],
            "relatives kept": by_word(alike == 1),
            "relatives replaced": by_word(alike < ALIKE),
            "has their letters": by_row(with_base / sizes[links]),
            "has their letters behind": table.behind(by_row(with_base), 4),
            "has their changes": table.behind(by_row(with_base - with_other), 4),
        }


class CorpusAnalogySource(AnalogySource):
    """The same, from words whose translations only the parallel sentences give."""

    name = "corpus analogy"
    reason = "analogy"
