"""Casual writing drops accents that a dictionary keeps, or the other way round."""

from collections.abc import Mapping
from itertools import islice

import numpy as np

from inference.lexicon.ranked.candidates import CandidateTable, Clue, Clues, Columns, Source, unaccented
from inference.lexicon.seed import Seed

FROM_EACH_SOURCE = 3
SPELLINGS = 2
# A spelling in the seed counts as this many in the texts.
SEED_WEIGHT = 10


class AccentSource(Source):
    """Suggests the other spellings of what the earlier sources found."""

    name = "accents"

    def __init__(self, counts: Mapping[str, int], taught: Seed) -> None:
        self.accented: dict[str, dict[str, int]] = {}
        self.counts = counts
        for word, count in (*counts.items(), *((target, SEED_WEIGHT) for target in taught.headwords)):
            if (plain := unaccented(word)) != word:
                spellings = self.accented.setdefault(plain, {})
                spellings[word] = spellings.get(word, 0) + count

    def suggest(self, table: CandidateTable) -> list[Clues]:
        found: list[Clues] = [{} for _ in table.words]
        for suggested in table.suggestions.values() if self.accented else ():
            for clues, earlier in zip(found, suggested, strict=True):
                for target in islice(earlier, FROM_EACH_SOURCE):
                    if spellings := self.accented.get(unaccented(target)):
                        commonest = sorted(spellings, key=spellings.__getitem__, reverse=True)[:SPELLINGS]
                        clues.update(dict.fromkeys(commonest, Clue(())))
        return found

    def describe(self, table: CandidateTable) -> Columns:
        figures = np.zeros((3, len(table.targets)))
        for row, (target, plain) in enumerate(zip(table.targets, table.plain_targets, strict=True)):
            if spellings := self.accented.get(plain):
                total = sum(spellings.values())
                accented = total / (total + self.counts.get(plain, 0) + 1)
                figures[:, row] = accented, np.log1p(total), spellings.get(target, 0) / total
        share, count, own = figures
        return {
            "has accents": table.by_row(map(str.__ne__, table.targets, table.plain_targets)),
            "has usual accents": own,
            "share with usual accents": own * np.sqrt(share),
            "share with accents that it lacks": (1 - own) * np.sqrt(share),
            "count with accents that it lacks": (1 - own) * count,
        }

    def explain(self, table: CandidateTable, index: int, target: str) -> tuple[str, ...] | None:
        return None
