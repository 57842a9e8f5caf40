"""A bidirectional LSTM encoder and an LSTM decoder with global attention (Luong and others, 2015)."""

from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from inference.neural.search import State
from inference.sentences.neural.network import Memory, Network, Settings


class LstmNetwork(Network):
    def __init__(self, symbols: int, settings: Settings) -> None:
        super().__init__(symbols, settings)
        width, layers, dropout = settings.width, settings.layers, settings.dropout * (settings.layers > 1)
        self.encoder = nn.LSTM(width, width // 2, layers, batch_first=True, dropout=dropout, bidirectional=True)
        self.decoder = nn.LSTM(width, width, layers, batch_first=True, dropout=dropout)

    def encode(self, words: Tensor, is_padding: Tensor) -> Tensor:
        words = self.placed(words)
        packed = pack_padded_sequence(words, (~is_padding).sum(dim=1).cpu(), batch_first=True, enforce_sorted=False)
        return words + pad_packed_sequence(self.encoder(packed)[0], batch_first=True)[0]

    def decode(self, words: Tensor, start: int, memory: Memory, past: State) -> tuple[Tensor, State]:
        words = self.placed(words, start)
        states, last = self.decoder(words, tuple(part.transpose(0, 1).contiguous() for part in past) or None)
        return words + states, tuple(part.transpose(0, 1) for part in last)
