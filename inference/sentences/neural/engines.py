"""The neural translators. They differ only in their networks, and in what those read."""

import random
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import Tensor

from inference.lexicon.base import Progress, WordPair, no_progress
from inference.lexicon.storage import read_json, write_json
from inference.neural.pieces import BOUNDARY, PADDING
from inference.neural.training import Schedule, best_device, load_weights, save_weights, seeded, train
from inference.sentences.base import Resources, Translated
from inference.sentences.neural.bert import Bert
from inference.sentences.neural.coding import Coding
from inference.sentences.neural.convolutional import ConvolutionalNetwork, PretrainedVectorNetwork, TfidfNetwork
from inference.sentences.neural.lstm import LstmNetwork
from inference.sentences.neural.morphology import is_affix
from inference.sentences.neural.network import Network, Settings, Source
from inference.sentences.neural.transformer import TransformerNetwork
from inference.sentences.neural.wording import MOST_OPTIONS, Wording, Written
from inference.sentences.tokens import Token

FEWEST_EPOCHS = 4
WEIGHT_DECAY = 0.05
TOKENS_AT_ONCE = 800
CONVOLUTIONAL = Settings(width=300, beam=1)
FROM_SENTENCE_VECTORS = replace(CONVOLUTIONAL, sentences_shown=250_000)

Tokens = Sequence[Token]


class NeuralTranslator:
    network_class: type[Network]
    settings = Settings()
    splits_words = False

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or self.settings

    def fit(self, resources: Resources, *, seed: int = 0, progress: Progress = no_progress) -> None:
        self.coding, examples = Coding.learn(resources, splits_words=self.splits_words)
        vectors = self._vectors([example.source for example in examples])
        settings, chance, shown = self.settings, random.Random(seed), 0

        def loss_of(batch: np.ndarray) -> Tensor:
            # At each batch, since progress is where a training is stopped, and an epoch can take many minutes.
            nonlocal shown
            shown += len(batch)
            progress(0.05 + 0.95 * shown / (epochs * len(examples)))
            sources, targets, links = zip(*(self.coding.lesson(examples[n], chance) for n in batch), strict=True)
            source = Source(_padded(sources), vectors[batch].to(best_device()))
            return self.network.loss(source, _padded(targets), _padded(links, -1))

        epochs = min(max(round(settings.sentences_shown / len(examples)), FEWEST_EPOCHS), settings.most_epochs)
        schedule = Schedule(
            epochs, settings.batch_size, settings.learning_rate, weight_decay=WEIGHT_DECAY, max_gradient_norm=1
        )
        with seeded(seed):
            self.network = self._network().to(best_device())
            self.network.study([self.coding.source_symbols(example.source) for example in examples], vectors)
            train(self.network, loss_of, [len(e.target) for e in examples], schedule)

    def _network(self) -> Network:
        return self.network_class(len(self.coding.tokeniser), self.settings)

    def _vectors(self, sentences: Sequence[Tokens]) -> Tensor:
        return torch.empty(len(sentences), 0)

    def add_words(self, pairs: Sequence[WordPair]) -> None:
        self.coding.dictionary.add(pairs)

    def translate(self, lines: Sequence[str], *, progress: Progress = no_progress) -> list[Translated]:
        by_line = [list(self.coding.stretches(line)) for line in lines]
        wordings = [Wording(self.coding, s, self.coding.source_symbols(s)) for line in by_line for s in line]
        outputs: list[list[Written]] = [[] for _ in wordings]
        # With nothing but slots and marks, a network has nothing to say.
        left = [number for number, wording in enumerate(wordings) if max(wording.symbols) >= self.coding.fixed]
        left.sort(key=lambda number: len(wordings[number].symbols))
        while left:
            batch = left[-max(1, TOKENS_AT_ONCE // len(wordings[left[-1]].symbols)) :]
            for number, output in zip(batch, self._write([wordings[number] for number in batch]), strict=True):
                outputs[number] = output
            del left[-len(batch) :]
            progress(1 - len(left) / len(wordings))
        pieces = map(Wording.pieces, wordings, outputs)
        return [Translated(tuple(piece for part in islice(pieces, len(line)) for piece in part)) for line in by_line]

    @torch.inference_mode()
    def _write(self, wordings: Sequence[Wording]) -> list[list[Written]]:
        fixed, vectors = self.coding.fixed, self._vectors([wording.tokens for wording in wordings])
        source = Source(_padded([wording.symbols for wording in wordings]), vectors.to(best_device()))
        memory = self.network.remember(source)
        paths = self.network.search(source, memory, self.settings.beam, fixed)
        logits, attention, _ = self.network(paths[:, :-1], memory)
        symbols, chances = paths[:, 1:], logits.softmax(dim=2)
        # A word comes from a word, and a slot or a mark from its like.
        is_like = torch.where(
            symbols[:, :, None] < fixed,
            symbols[:, :, None] == source.symbols[:, None],
            source.symbols[:, None] >= fixed,
        )
        places = attention.masked_fill(~is_like, -torch.inf).argmax(dim=2)
        best = chances[:, :, fixed:].topk(min(MOST_OPTIONS, chances.shape[2] - fixed)).indices + fixed
        rivals = torch.cat([symbols[:, :, None], best], dim=2)
        return [
            [
                Written(ranked[0], place, dict(zip(ranked, shares, strict=True)))
                for place, ranked, shares in zip(*sentence, strict=True)
                if ranked[0] != BOUNDARY
            ]
            for sentence in zip(places.tolist(), rivals.tolist(), chances.gather(2, rivals).tolist(), strict=True)
        ]

    def save(self, folder: Path) -> None:
        write_json(folder / "settings.json", asdict(self.settings))
        self.coding.save(folder)
        save_weights(self.network, folder / "network.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        self = cls._untrained(folder, Settings(**read_json(folder / "settings.json")))
        self.coding = Coding.load(folder)
        self.network = self._network()
        load_weights(self.network, folder / "network.safetensors")
        return self

    @classmethod
    def _untrained(cls, folder: Path, settings: Settings) -> Self:
        return cls(settings)


class LstmTranslator(NeuralTranslator):
    network_class = LstmNetwork


class TransformerTranslator(NeuralTranslator):
    network_class = TransformerNetwork
    settings = Settings(layers=3, learning_rate=0.001)


class ConvolutionalTranslator(NeuralTranslator):
    network_class: type[Network] = ConvolutionalNetwork
    settings = CONVOLUTIONAL
    splits_words = True


class TfidfTranslator(ConvolutionalTranslator):
    network_class = TfidfNetwork
    settings = FROM_SENTENCE_VECTORS


class BertTranslator(ConvolutionalTranslator):
    settings = FROM_SENTENCE_VECTORS

    def __init__(self, settings: Settings | None = None, model: str = "") -> None:
        super().__init__(settings)
        self.bert = Bert(model)

    def _network(self) -> Network:
        return PretrainedVectorNetwork(len(self.coding.tokeniser), self.settings, self.bert.size)

    def _vectors(self, sentences: Sequence[Tokens]) -> Tensor:
        whole = ([token for token in tokens if not is_affix(token.key)] for tokens in sentences)
        return self.bert.vectors(["".join(token.space_before + token.text for token in tokens) for tokens in whole])

    def save(self, folder: Path) -> None:
        super().save(folder)
        write_json(folder / "bert.json", self.bert.name)

    @classmethod
    def _untrained(cls, folder: Path, settings: Settings) -> Self:
        return cls(settings, read_json(folder / "bert.json"))


def _padded(rows: Sequence[Sequence[int]], padding: int = PADDING) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[padding] * (width - len(row))] for row in rows], device=best_device())
