"""Dictionaries from the same source language into others: their words, and the synonyms that they reveal."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Indel

from inference.lexicon.ranked.candidates import (
    CandidateTable,
    Clue,
    Clues,
    Columns,
    Source,
    best_of,
    likeness,
)
from inference.lexicon.ranked.sources.phrases import Translate
from inference.lexicon.seed import Seed

WORDS_A_SIBLING = 5
CANDIDATES = 10
# A word that translates more headwords than this says little about their meaning.
MAX_SHARERS = 12


class SiblingSource(Source):
    """A sibling's word, as it stands and respelt."""

    name = "sibling"
    score_names = ("support", "as it stands", "respelt")

    def __init__(self, siblings: Mapping[str, Seed], respell: Translate) -> None:
        self.siblings, self.respell = siblings, respell

    def _words(self, word: str) -> Iterator[tuple[str, str]]:
        for name, sibling in self.siblings.items():
            for other in sibling.translations.get(word, [])[:WORDS_A_SIBLING]:
                if other != word:
                    yield name, other

    def suggest(self, table: CandidateTable) -> list[Clues]:
        words = table.words
        respelt = self.respell([other for word in words for _, other in self._words(word)])
        found = []
        for word in words:
            clues: Clues = {}
            for name, other in self._words(word):
                for target, probability in ({other: 0.0} | respelt[other]).items():
                    (_, plain, changed), details = clues.get(target) or Clue((0, 0, 0), (name, other))
                    plain, changed = plain + (target == other), changed + probability
                    clues[target] = Clue(((plain + changed) / 2 / len(self.siblings), plain, changed), details)
            found.append(best_of(clues, CANDIDATES))
        return found

    def describe(self, table: CandidateTable) -> Columns:
        columns: Columns = {}
        kept, present = np.zeros((2, len(table.targets)))
        for number, sibling in enumerate(self.siblings.values()):
            entries = [sibling.translations.get(word, [])[:WORDS_A_SIBLING] for word in table.words]
            near, cognate = np.zeros((2, len(table.targets)))
            sizes = table.by_word(map(len, entries))
            for place in range(int(sizes.max(initial=0))):
                others = [entry[place] if place < len(entry) else "" for entry in entries]
                near = np.maximum(near, likeness(table.targets, table.spread(others)))
                cognate = np.maximum(cognate, likeness(table.words, others)[table.owners])
            columns |= {
                f"has {number}": near == 1,
                f"{number} knows headword": np.log1p(sizes),
                f"nearer {number} than headword": near - cognate,
                f"{number} keeps headword": np.where(sizes, cognate, 0.8),
            }
            kept += cognate
            present += sizes > 0
        return columns | {"keep headword": (kept + 0.4) / (present + 0.5), "know headword": present}


class RespeltLinkSource(SiblingSource):
    """The parallel sentences' words, which are often in another dialect or spelling than the dictionary's."""

    name = "parallel respelt"

    def explain(self, table: CandidateTable, index: int, target: str) -> tuple[str, ...] | None:
        return None


class SynonymSource(Source):
    """The known translations of headwords that share a translation with this one, in a sibling or in the corpora."""

    name = "synonym"
    score_names = ("support", "paths", "is sibling's word", "base likeness")

    def __init__(self, known: Seed, bridges: Sequence[Seed], entries: Mapping[str, Mapping[str, float]]) -> None:
        self.known, self.bridges, self.entries = known, bridges, entries

    def suggest(self, table: CandidateTable) -> list[Clues]:
        return [self._suggest(word) for word in table.words]

    def _synonyms(self, word: str) -> Iterator[tuple[str, float, bool]]:
        for bridge in self.bridges:
            shared = bridge.translations.get(word, [])[:WORDS_A_SIBLING]
            for other in shared:
                yield other, 1 / len(shared), True
                if len(sharers := bridge.headwords[other]) <= MAX_SHARERS:
                    yield from ((synonym, 2 / len(shared) / len(sharers), False) for synonym in sharers)
        # Close languages share words: one that translates another headword is likely to mean the same.
        yield from ((synonym, 0.5, False) for synonym in self.known.headwords.get(word, [])[:MAX_SHARERS])

    def _suggest(self, word: str) -> Clues:
        clues: Clues = {}
        for synonym, weight, direct in self._synonyms(word):
            if synonym == word:
                continue
            for target, share in self.entries.get(synonym, {}).items():
                first = Clue((0, 0, 0, Indel.normalized_similarity(synonym, target)), (synonym, target))
                (support, paths, directs, alike), details = clues.get(target, first)
                clues[target] = Clue(
                    (support + weight * share / 4, min(paths + 1, 6), directs + direct, alike), details
                )
        return best_of(clues, CANDIDATES)
