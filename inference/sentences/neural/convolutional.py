"""The convolutional encoder-decoder of Anas and others (2025), with its three kinds of input."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.neural.pieces import UNKNOWN
from inference.neural.search import State
from inference.sentences.neural.network import Memory, Network, Settings, Source

ENCODER_KERNELS = (3, 5, 7)
DECODER_KERNEL = 3


class _CausalNetwork(Network):
    """Its decoder's convolutions see only the words already written."""

    def __init__(self, symbols: int, settings: Settings) -> None:
        super().__init__(symbols, settings)
        self.decoder = nn.ModuleList(nn.Conv1d(self.width, self.width, DECODER_KERNEL) for _ in range(settings.layers))
        self.norms = nn.ModuleList(nn.LayerNorm(self.width) for _ in range(settings.layers))

    def decode(self, words: Tensor, start: int, memory: Memory, past: State) -> tuple[Tensor, State]:
        states, windows = self.placed(words, start), []
        nothing = states.new_zeros(len(states), DECODER_KERNEL - 1, self.width)
        for number, (convolution, norm) in enumerate(zip(self.decoder, self.norms, strict=True)):
            inputs = torch.cat([past[number] if past else nothing, states], dim=1)
            windows.append(inputs[:, 1 - DECODER_KERNEL :])
            states = norm(states + self.dropout(convolution(inputs.mT).mT.relu()))
        return states, tuple(windows)


class ConvolutionalNetwork(_CausalNetwork):
    """Reads learned word vectors, through convolutions of several widths side by side."""

    def __init__(self, symbols: int, settings: Settings) -> None:
        super().__init__(symbols, settings)
        self.encoder = nn.ModuleList(nn.Conv1d(self.width, self.width, n, padding=n // 2) for n in ENCODER_KERNELS)
        together = len(ENCODER_KERNELS) * self.width
        self.project = nn.Sequential(nn.LayerNorm(together), self.dropout, nn.Linear(together, self.width))

    def encode(self, words: Tensor, is_padding: Tensor) -> Tensor:
        words = self.placed(words).masked_fill(is_padding[:, :, None], 0)
        return words + self.project(torch.cat([convolution(words.mT) for convolution in self.encoder], 1).mT.relu())


class _SentenceVectorNetwork(_CausalNetwork):
    """Reads one vector for the whole sentence, through a dense layer, repeated at each place."""

    def __init__(self, symbols: int, settings: Settings, vector_size: int) -> None:
        super().__init__(symbols, settings)
        self.dense = nn.Sequential(nn.Linear(vector_size, self.width), nn.LayerNorm(self.width), self.dropout)
        self.encoder = nn.Conv1d(self.width, self.width, 1)

    def read(self, source: Source) -> Tensor:
        return self.dense(source.vectors)[:, None].expand(-1, source.symbols.shape[1], -1)

    def encode(self, words: Tensor, is_padding: Tensor) -> Tensor:
        words = self.placed(words)
        return words + self.encoder(words.mT).mT.relu()


class PretrainedVectorNetwork(_SentenceVectorNetwork):
    """Pretrained vectors all point nearly the same way, so it reads how each differs from their mean."""

    mean: Tensor

    def __init__(self, symbols: int, settings: Settings, vector_size: int) -> None:
        super().__init__(symbols, settings, vector_size)
        self.register_buffer("mean", torch.zeros(vector_size))

    def study(self, sentences: list[list[int]], vectors: Tensor) -> None:
        self.mean.copy_(vectors.mean(dim=0))

    def read(self, source: Source) -> Tensor:
        return super().read(source._replace(vectors=source.vectors - self.mean))


class TfidfNetwork(_SentenceVectorNetwork):
    """The sentence's vector has, for each word, its frequency here times its rarity in the corpus."""

    rarity: Tensor

    def __init__(self, symbols: int, settings: Settings) -> None:
        super().__init__(symbols, settings, symbols)
        self.register_buffer("rarity", torch.ones(symbols))

    def study(self, sentences: list[list[int]], vectors: Tensor) -> None:
        found = torch.tensor([symbol for sentence in sentences for symbol in set(sentence)])
        self.rarity.copy_((1 + len(sentences) / (1 + found.bincount(minlength=len(self.rarity)))).log())

    def read(self, source: Source) -> Tensor:
        weights = self.rarity[source.symbols] * (source.symbols > UNKNOWN)
        vectors = weights.new_zeros(len(weights), len(self.rarity)).scatter_add_(1, source.symbols, weights)
        return super().read(source._replace(vectors=functional.normalize(vectors)))
