"""What the networks share: one table of word vectors, attention over the source, the loss and the search."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.neural.pieces import BOUNDARY, PADDING, UNKNOWN
from inference.neural.search import State, beam_search

LABEL_SMOOTHING = 0.1
# How much attention is pulled towards the word alignment. A few thousand sentences are too few to find it unaided.
GUIDANCE = 0.5
# Paid for each word up to the source's length, or the search would favour short translations.
WORD_REWARD = 1.0
LONGEST_RATIO = 1.6


@dataclass(frozen=True)
class Settings:
    width: int = 256
    layers: int = 2
    dropout: float = 0.3
    learning_rate: float = 0.002
    batch_size: int = 64
    # Training shows about this many sentences, whatever the size of the corpus, in at most `most_epochs` passes.
    sentences_shown: int = 100_000
    most_epochs: int = 100
    beam: int = 4


class Source(NamedTuple):
    """A batch of sentences. Each ends with a boundary, and then padding."""

    symbols: Tensor
    # A row for each sentence, for networks that read a pretrained vector.
    vectors: Tensor


class Memory(NamedTuple):
    states: Tensor
    # What attention hands on besides the states: the source's own word vectors, which makes rare words easier to learn.
    words: Tensor
    is_padding: Tensor


class Network(nn.Module):
    def __init__(self, symbols: int, settings: Settings) -> None:
        super().__init__()
        self.width = settings.width
        self.embedding = nn.Embedding(symbols, self.width)
        nn.init.normal_(self.embedding.weight, std=self.width**-0.5)
        self.dropout = nn.Dropout(settings.dropout)
        self.query = nn.Linear(self.width, self.width, bias=False)
        self.combine = nn.Sequential(nn.Linear(3 * self.width, self.width), nn.LayerNorm(self.width), self.dropout)
        self.bias = nn.Parameter(torch.zeros(symbols))

    def study(self, sentences: list[list[int]], vectors: Tensor) -> None:
        """Before training, take from the corpus's source side the statistics that `read` needs."""

    def read(self, source: Source) -> Tensor:
        """A vector for each place in the source."""
        return self.dropout(self.embedding(source.symbols) * self.width**0.5)

    def encode(self, words: Tensor, is_padding: Tensor) -> Tensor:
        raise NotImplementedError

    def decode(self, words: Tensor, start: int, memory: Memory, past: State) -> tuple[Tensor, State]:
        """A state for each target word from place `start` on. `past` is empty at place 0."""
        raise NotImplementedError

    def placed(self, words: Tensor, start: int = 0) -> Tensor:
        """With sines and cosines of their places added."""
        places = torch.arange(start, start + words.shape[1], device=words.device)
        rates = torch.exp(torch.arange(0, self.width, 2, device=words.device) * (-math.log(1000) / self.width))
        angles = places[:, None] * rates
        return words + torch.cat([angles.sin(), angles.cos()], dim=1)

    def remember(self, source: Source) -> Memory:
        words, is_padding = self.read(source), source.symbols == PADDING
        return Memory(self.encode(words, is_padding), words, is_padding)

    def forward(
        self, written: Tensor, memory: Memory, start: int = 0, past: State = ()
    ) -> tuple[Tensor, Tensor, State]:
        """After each written symbol: the logits of the next, and the log of the attention to each source place."""
        states, past = self.decode(self.dropout(self.embedding(written) * self.width**0.5), start, memory, past)
        fit = self.query(states) @ memory.states.mT / self.width**0.5
        attention = fit.masked_fill(memory.is_padding[:, None], -1e9).log_softmax(dim=2)
        weights = attention.exp()
        combined = self.combine(torch.cat([states, weights @ memory.states, weights @ memory.words], dim=2))
        return functional.linear(combined, self.embedding.weight, self.bias), attention, past

    def loss(self, source: Source, targets: Tensor, links: Tensor) -> Tensor:
        """`targets` start and end with a boundary. `links` has the source place of each but the first, or -1."""
        logits, attention, _ = self(targets[:, :-1], self.remember(source))
        wanted = targets[:, 1:].masked_fill(targets[:, 1:] == UNKNOWN, PADDING).flatten()
        words = functional.cross_entropy(
            logits.flatten(0, 1), wanted, ignore_index=PADDING, label_smoothing=LABEL_SMOOTHING
        )
        return words + GUIDANCE * functional.nll_loss(attention.flatten(0, 1), links.flatten(), ignore_index=-1)

    def search(self, source: Source, memory: Memory, beam: int, fixed: int) -> Tensor:
        """The best path for each sentence. Symbols below `fixed` are written no more often than the source has them."""
        memory = Memory(*(part.repeat_interleave(beam, dim=0) for part in memory))
        lengths = (~memory.is_padding).sum(dim=1)
        limits = (LONGEST_RATIO * lengths).long() + 2
        available = _times(source.symbols, fixed).repeat_interleave(beam, dim=0)

        def step(paths: Tensor, past: State) -> tuple[Tensor, State]:
            place = paths.shape[1] - 1
            logits, _, past = self(paths[:, -1:], memory, place, past)
            following = logits[:, 0].log_softmax(dim=1)
            ending = following[:, BOUNDARY].clone()
            following[:, :fixed].masked_fill_(_times(paths, fixed) >= available, -torch.inf)
            if beam > 1:
                following += WORD_REWARD * (place + 1 < lengths)[:, None]
            following[place >= limits] = -torch.inf
            following[:, BOUNDARY] = ending if place else -torch.inf
            return following, past

        return beam_search(step, (), len(source.symbols), beam, int(limits.max()) + 1, lengths.device)[0][:, 0]


def _times(rows: Tensor, symbols: int) -> Tensor:
    """How often each row has each of the first symbols."""
    counts = rows.new_zeros(len(rows), symbols + 1)
    return counts.scatter_add_(1, rows.clamp(max=symbols), torch.ones_like(rows))[:, :symbols]
