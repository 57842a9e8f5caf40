"""A Bi-LSTM encoder, and an LSTM decoder that takes one step for each letter read."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from inference.lexicon.base import Progress
from inference.lexicon.seq2seq.edits import COPY, OPTIONS, RARE, EditTable
from inference.neural.training import Schedule, best_device, one_thread, seeded, train

LETTER_SIZE, EDIT_SIZE, ENCODER_SIZE, DECODER_SIZE = 32, 16, 64, 48
DROPOUT, WEIGHT_DECAY, LEARNING_RATE = 0.15, 0.05, 0.015
# For a seed of this size.
USUAL_EXAMPLES, EPOCHS, BATCH_SIZE = 3000, 10, 48


class EditNetwork(nn.Module):
    options: Tensor
    barred: Tensor

    def __init__(self, table: EditTable) -> None:
        super().__init__()
        self.letter_vectors = nn.Embedding(len(table.options), LETTER_SIZE)
        self.edit_vectors = nn.Embedding(len(table.edits), EDIT_SIZE)
        self.rightwards = nn.LSTM(LETTER_SIZE, ENCODER_SIZE)
        self.leftwards = nn.LSTM(LETTER_SIZE, ENCODER_SIZE)
        self.decoder = nn.LSTM(2 * ENCODER_SIZE + EDIT_SIZE, DECODER_SIZE)
        self.from_encoder = nn.Linear(2 * ENCODER_SIZE, len(table.edits))
        self.from_decoder = nn.Linear(DECODER_SIZE, len(table.edits), bias=False)
        with torch.no_grad():
            self.from_encoder.bias[COPY] = 4
        options = torch.from_numpy(table.options)
        padding = (options == RARE) & (torch.arange(OPTIONS + 1) < OPTIONS)
        self.register_buffer("options", options, persistent=False)
        self.register_buffer("barred", padding * -40.0, persistent=False)

    def encode(self, letters: Tensor) -> Tensor:
        """From [place, word] to [place, word, feature]."""
        vectors = self._dropped(self.letter_vectors(letters))
        # Each word is turned round within its own length: packing does the same, but is far slower on a CPU.
        places = torch.arange(len(letters), device=letters.device)[:, None]
        mirror = ((letters.count_nonzero(dim=0) - 1 - places) % len(letters))[:, :, None]
        leftwards = self.leftwards(vectors.gather(0, mirror.expand_as(vectors)))[0]
        return torch.cat([self.rightwards(vectors)[0], leftwards.gather(0, mirror.expand_as(leftwards))], dim=2)

    def forward(self, letters: Tensor, scripts: Tensor) -> Tensor:
        """The log-probability of each script, from two tensors of [place, word]."""
        encoded = self._dropped(self.encode(letters))
        options = self.options[letters]
        edits = options.gather(2, scripts[:, :, None])[:, :, 0]
        before = self.edit_vectors(functional.pad(edits[:-1], (0, 0, 1, 0), value=COPY))
        decoded = self.decoder(torch.cat([encoded, before], dim=2))[0]
        logits = (self.from_encoder(encoded) + self.from_decoder(decoded)).gather(2, options) + self.barred[letters]
        return (logits.log_softmax(dim=2).gather(2, scripts[:, :, None])[:, :, 0] * (letters > 0)).sum(dim=0)

    def _dropped(self, vectors: Tensor) -> Tensor:
        """Dropout with one mask for all places in a word, which costs a tenth as many random numbers."""
        return vectors * functional.dropout(torch.ones_like(vectors[0]), DROPOUT) if self.training else vectors


def schedule_for(examples: int, effort: float) -> Schedule:
    """Small seeds get more passes in smaller batches, and large ones fewer, so that time grows slowly."""
    scale = math.sqrt(max(examples, 1) / USUAL_EXAMPLES)
    return Schedule(
        epochs=max(2, round(min(20, effort * EPOCHS / scale))),
        batch_size=max(16, round(BATCH_SIZE * scale)),
        learning_rate=LEARNING_RATE,
        weight_decay=WEIGHT_DECAY,
    )


def fit_network(
    table: EditTable, words: Sequence[str], scripts: Sequence[bytes], seed: int, effort: float, progress: Progress
) -> EditNetwork:
    device = best_device()
    letters = table.letters(words)
    lengths = np.count_nonzero(letters, axis=1)
    padded = np.zeros(letters.shape, dtype=np.uint8)
    padded[letters > 0] = np.frombuffer(b"".join(scripts), dtype=np.uint8)

    def loss_of(batch: np.ndarray) -> Tensor:
        width = lengths[batch].max()
        inputs = (torch.from_numpy(rows[batch, :width].T.astype(np.int64, order="C")) for rows in (letters, padded))
        return -network(*(tensor.to(device) for tensor in inputs)).mean()

    with seeded(seed), one_thread():
        network = EditNetwork(table).to(device)
        train(network, loss_of, lengths, schedule_for(len(words), effort), progress)
    return network
