"""A Transformer (Vaswani and others, 2017), normalised before each block."""

import torch
from torch import Tensor, nn

from inference.neural.search import State
from inference.sentences.neural.network import Memory, Network, Settings

HEADS = 4
WIDER = 4


class TransformerNetwork(Network):
    def __init__(self, symbols: int, settings: Settings) -> None:
        super().__init__(symbols, settings)
        width, dropout = self.width, settings.dropout / 2
        self.encoder = nn.ModuleList(
            nn.TransformerEncoderLayer(width, HEADS, WIDER * width, dropout, batch_first=True, norm_first=True)
            for _ in range(settings.layers)
        )
        self.decoder = nn.ModuleList(_DecoderLayer(width, dropout) for _ in range(settings.layers))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(self.width), nn.LayerNorm(self.width)

    def encode(self, words: Tensor, is_padding: Tensor) -> Tensor:
        states = self.placed(words)
        for layer in self.encoder:
            states = layer(states, src_key_padding_mask=is_padding)
        return self.encoder_norm(states)

    def decode(self, words: Tensor, start: int, memory: Memory, past: State) -> tuple[Tensor, State]:
        states, seen = self.placed(words, start), []
        for number, layer in enumerate(self.decoder):
            states, inputs = layer(states, memory, past[number] if past else states[:, :0])
            seen.append(inputs)
        return self.decoder_norm(states), tuple(seen)


class _DecoderLayer(nn.Module):
    """Unlike torch's own, it goes on from the inputs of earlier places, and need not work them out again."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.own, self.source = (nn.MultiheadAttention(width, HEADS, dropout, batch_first=True) for _ in range(2))
        self.own_norm, self.source_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, WIDER * width), nn.ReLU(), nn.Linear(WIDER * width, width)
        )
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, memory: Memory, earlier: Tensor) -> tuple[Tensor, Tensor]:
        query = self.own_norm(states)
        inputs = torch.cat([earlier, query], dim=1)
        is_later = states.new_ones(query.shape[1], inputs.shape[1], dtype=torch.bool).triu(earlier.shape[1] + 1)
        states = states + self.dropout(self.own(query, inputs, inputs, attn_mask=is_later, need_weights=False)[0])
        found, _ = self.source(
            self.source_norm(states), memory.states, memory.states, memory.is_padding, need_weights=False
        )
        states = states + self.dropout(found)
        return states + self.dropout(self.feed(states)), inputs
