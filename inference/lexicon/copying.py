"""The baseline that every engine is shown beside: the word is its own translation."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from inference.lexicon.base import Evidence, Progress, Proposal, Reason, no_progress
from inference.lexicon.seed import Seed
from inference.lexicon.storage import read_json, write_json
from inference.text import clean


class CopyEngine:
    def __init__(self, probability: float = 0.5) -> None:
        self.probability = probability

    def fit(self, evidence: Evidence, *, seed: int = 0, progress: Progress = no_progress) -> None:
        known = Seed.of(evidence.pairs).translations
        self.probability = (sum(word in targets for word, targets in known.items()) + 1) / (len(known) + 2)
        progress(1)

    def propose(self, words: Sequence[str], top: int = 5, *, progress: Progress = no_progress) -> list[list[Proposal]]:
        progress(1)
        return [
            [Proposal(word, self.probability, (Reason("copy"),))][:top] if word else [] for word in map(clean, words)
        ]

    def save(self, folder: Path) -> None:
        write_json(folder / "copy.json", self.probability)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(read_json(folder / "copy.json"))
