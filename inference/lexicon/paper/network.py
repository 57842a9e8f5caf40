"""An LSTM encoder and decoder over one-hot tokens, with no attention: all passes through the encoder's last state."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.lexicon.paper.presets import Settings
from inference.neural import search
from inference.neural.pieces import BOUNDARY, PADDING

State = tuple[Tensor, Tensor]


class OneHotLSTM(nn.Module):
    """Its bias is the weight of an input that is 1 for every real token.

    Padding is then an input of zeros, which leaves a zero state as it is, so words padded on the left need no
    packing, and torch can use its fused CPU kernel.
    """

    def __init__(self, tokens: int, units: int) -> None:
        super().__init__()
        self.tokens = tokens
        self.lstm = nn.LSTM(tokens, units, bias=False)
        inputs, recurrent = self.lstm.parameters()
        # The defaults of Keras, in which the paper's models were built.
        nn.init.xavier_uniform_(inputs)
        nn.init.orthogonal_(recurrent)
        nn.init.zeros_(inputs[:, PADDING])
        nn.init.ones_(inputs[units : 2 * units, PADDING])

    def forward(self, tokens: Tensor, state: State | None = None) -> tuple[Tensor, State]:
        inputs = functional.one_hot(tokens, self.tokens).float()
        inputs[..., PADDING] = tokens != PADDING
        return self.lstm(inputs, state)


class EncoderDecoder(nn.Module):
    def __init__(self, source_tokens: int, target_tokens: int, settings: Settings) -> None:
        super().__init__()
        directions = 2 if settings.bidirectional else 1
        self.encoders = nn.ModuleList(
            OneHotLSTM(source_tokens, settings.units // directions) for _ in range(directions)
        )
        self.decoder = OneHotLSTM(target_tokens, settings.units)
        self.output = nn.Linear(settings.units, target_tokens)

    def loss(self, sources: Sequence[list[int]], targets: Sequence[list[int]]) -> Tensor:
        tokens = self._columns([[BOUNDARY, *target, BOUNDARY] for target in targets], pad_left=False)
        hidden, _ = self.decoder(tokens[:-1], self._encode(sources))
        return functional.cross_entropy(self.output(hidden).flatten(0, 1), tokens[1:].flatten(), ignore_index=PADDING)

    @torch.inference_mode()
    def search(self, sources: Sequence[list[int]], beam: int, steps: int) -> tuple[list, list]:
        """Beam search: for each source, `beam` rows of tokens and their probabilities, best first."""

        def step(paths: Tensor, state: search.State) -> tuple[Tensor, search.State]:
            hidden, (last, cell) = self.decoder(paths[None, :, -1], tuple(part[None] for part in state))
            return self.output(hidden[0]).log_softmax(-1), (last[0], cell[0])

        state = tuple(part[0].repeat_interleave(beam, dim=0) for part in self._encode(sources))
        paths, scores = search.beam_search(step, state, len(sources), beam, steps, self.output.weight.device)
        return paths.tolist(), scores.exp().tolist()

    def _encode(self, sources: Sequence[list[int]]) -> State:
        states = [
            encoder(self._columns([source[::direction] for source in sources], pad_left=True))[1]
            for encoder, direction in zip(self.encoders, (1, -1), strict=False)
        ]
        return torch.cat([hidden for hidden, _ in states], -1), torch.cat([cell for _, cell in states], -1)

    def _columns(self, rows: Sequence[list[int]], pad_left: bool) -> Tensor:
        width = max(map(len, rows))
        padded = [
            [PADDING] * (width - len(row)) + row if pad_left else row + [PADDING] * (width - len(row)) for row in rows
        ]
        return torch.tensor(padded, device=self.output.weight.device).T.contiguous()
