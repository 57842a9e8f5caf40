"""The paper's sequence-to-sequence models as engines. Their probabilities are the network's own, uncalibrated."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Self

import numpy as np
import torch

from inference.errors import InputError
from inference.lexicon.base import Evidence, Progress, Proposal, no_progress
from inference.lexicon.paper.network import EncoderDecoder
from inference.lexicon.paper.presets import PRESETS, Settings
from inference.lexicon.seed import Seed
from inference.lexicon.spelling import Speller
from inference.lexicon.storage import read_json, write_json
from inference.neural.pieces import Tokeniser
from inference.neural.training import Schedule, best_device, load_weights, save_weights, seeded, train
from inference.text import MAX_WORD_LENGTH, clean, word_key

_STEADY_EPOCHS = 15
_DECAY = 0.99
_MIN_BEAM = 5
_SEARCH_BATCH = 256


def rate_factor(epoch: float, epochs: int) -> float:
    """The paper's schedule: one percent less for each epoch after the fifteenth."""
    return _DECAY ** max(0, int(epoch) + 1 - _STEADY_EPOCHS)


class PaperEngine:
    source: Tokeniser
    target: Tokeniser
    speller: Speller
    network: EncoderDecoder

    def __init__(self, settings: Settings = PRESETS["bilstm"]) -> None:
        self.settings = settings

    def fit(self, evidence: Evidence, *, seed: int = 0, progress: Progress = no_progress) -> None:
        pairs, settings = Seed.of(evidence.pairs).pairs, self.settings
        if not pairs:
            raise InputError("There are no word pairs to learn from.")
        self.speller = Speller.learn(evidence.pairs)
        self.source, self.target = (Tokeniser.learn(side, settings.vocabulary) for side in zip(*pairs, strict=True))
        sources = [self.source.encode(source) for source, _ in pairs]
        targets = [self.target.encode(target) for _, target in pairs]

        def loss_of(batch: np.ndarray) -> torch.Tensor:
            return self.network.loss([sources[n] for n in batch], [targets[n] for n in batch])

        # The decoder does most of the arithmetic, so batches are bucketed by the target's length first.
        lengths = [len(target) * MAX_WORD_LENGTH + len(source) for source, target in zip(sources, targets, strict=True)]
        schedule = Schedule(settings.epochs, settings.batch_size, settings.learning_rate, rate_factor)
        with seeded(seed):
            self.network = EncoderDecoder(len(self.source), len(self.target), settings).to(best_device())
            train(self.network, loss_of, lengths, schedule, progress)

    def propose(self, words: Sequence[str], top: int = 5, *, progress: Progress = no_progress) -> list[list[Proposal]]:
        keys = [word_key(word) for word in words]
        distinct = {key for key in keys if 0 < len(key) <= MAX_WORD_LENGTH}
        by_length = defaultdict(list)
        for key in sorted(distinct):
            by_length[len(key)].append(key)
        found: dict[str, Counter[str]] = {}
        for length, group in by_length.items():
            steps = min(2 * length + 10, MAX_WORD_LENGTH)
            for start in range(0, len(group), _SEARCH_BATCH):
                found |= self._search(group[start : start + _SEARCH_BATCH], max(top, _MIN_BEAM), steps)
                progress(len(found) / len(distinct))
        proposals = []
        for word, key in zip(words, keys, strict=True):
            best = [Proposal(*each) for each in found.get(key, Counter()).most_common(top)]
            proposals.append(self.speller.spell(clean(word), best))
        return proposals

    def save(self, folder: Path) -> None:
        write_json(folder / "paper.json", [asdict(x) for x in (self.settings, self.source, self.target, self.speller)])
        save_weights(self.network, folder / "paper.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        settings, source, target, speller = read_json(folder / "paper.json")
        engine = cls(Settings(**settings))
        engine.source, engine.target, engine.speller = Tokeniser(**source), Tokeniser(**target), Speller(**speller)
        engine.network = EncoderDecoder(len(engine.source), len(engine.target), engine.settings)
        load_weights(engine.network, folder / "paper.safetensors")
        return engine

    def _search(self, keys: Sequence[str], beam: int, steps: int) -> dict[str, Counter[str]]:
        paths, chances = self.network.search([self.source.encode(key) for key in keys], beam, steps)
        found: dict[str, Counter[str]] = {key: Counter() for key in keys}
        for key, rows, row_chances in zip(keys, paths, chances, strict=True):
            # Different runs of pieces can spell one word.
            for row, chance in zip(rows, row_chances, strict=True):
                spelling = word_key(self.target.decode(row))
                if chance and 0 < len(spelling) <= MAX_WORD_LENGTH:
                    found[key][spelling] += chance
        return found
