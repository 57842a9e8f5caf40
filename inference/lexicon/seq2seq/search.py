"""Batched beam search, in which several networks vote on each edit."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from inference.lexicon.seq2seq.edits import COPY, OPTIONS
from inference.lexicon.seq2seq.network import DECODER_SIZE, EditNetwork
from inference.neural.training import in_blocks, one_thread

# Scripts that fall this many nats behind a word's best are given up.
MARGIN = 8.5


class _Decoder:
    """One network's decoder, a step at a time. What does not depend on earlier edits is worked out once a word."""

    def __init__(self, network: EditNetwork, letters: Tensor) -> None:
        encoded = network.encode(letters)
        lstm = dict(network.decoder.named_parameters())
        of_letter, of_edit = lstm["weight_ih_l0"].split(encoded.shape[2], dim=1)
        self.letter_gates = functional.linear(encoded, of_letter, lstm["bias_ih_l0"] + lstm["bias_hh_l0"])
        self.edit_gates = network.edit_vectors.weight @ of_edit.T
        self.recurrent = lstm["weight_hh_l0"].T
        self.letter_logits = network.from_encoder(encoded).gather(2, network.options[letters]) + network.barred[letters]
        self.output = network.from_decoder
        self.hidden = self.cell = encoded.new_zeros(letters.shape[1], DECODER_SIZE)

    def step(self, place: int, owners: Tensor, parents: Tensor, edits: Tensor, options: Tensor) -> Tensor:
        gates = self.letter_gates[place].index_select(0, owners).add_(self.edit_gates.index_select(0, edits))
        gates.addmm_(self.hidden.index_select(0, parents), self.recurrent)
        # tanh(x) = 2 sigmoid(2x) - 1, and one sigmoid over all four gates is the faster.
        gates[:, 2 * DECODER_SIZE : 3 * DECODER_SIZE] *= 2
        admit, keep, fresh, show = gates.sigmoid_().chunk(4, dim=1)
        self.cell = self.cell.index_select(0, parents).mul_(keep).addcmul_(admit, fresh, value=2).sub_(admit)
        self.hidden = (2 * self.cell).sigmoid_().mul_(2).sub_(1).mul_(show)
        return self.output(self.hidden).gather(1, options).add_(self.letter_logits[place].index_select(0, owners))


def _stepper(networks: Sequence[EditNetwork], letters: np.ndarray) -> Callable[..., np.ndarray]:
    """A function from the scripts so far to the log-probabilities of their next options."""
    options = networks[0].options

    def tensor(rows: np.ndarray) -> Tensor:
        return in_blocks(rows).to(options.device, torch.int64)

    columns = tensor(letters).T.contiguous()
    decoders = [_Decoder(network, columns) for network in networks]

    def step(place: int, owners: np.ndarray, parents: np.ndarray, last_options: np.ndarray) -> np.ndarray:
        words, rows, chosen = map(tensor, (owners, parents, last_options))
        edits = options[columns[place - 1, words], chosen] if place else torch.full_like(words, COPY)
        allowed = options.index_select(0, columns[place, words])
        logits = torch.stack([decoder.step(place, words, rows, edits, allowed) for decoder in decoders]).mean(dim=0)
        return logits.log_softmax(dim=1)[: len(owners)].cpu().numpy()

    return step


@torch.inference_mode()
@one_thread()
def beam_search(
    networks: Sequence[EditNetwork], letters: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For equally long words: the word, options and log-probability of each script found, a word's best first."""
    step = _stepper(networks, letters)
    owners = parents = np.arange(len(letters))
    scripts = np.zeros(letters.shape, dtype=np.uint8)
    scores = np.zeros(len(letters))
    for place in range(letters.shape[1]):
        totals = scores[:, None] + step(place, owners, parents, scripts[:, place - 1])[:, :OPTIONS]
        best = totals[np.searchsorted(owners, np.arange(len(letters)))].max(axis=1)
        parents, options = np.nonzero(totals >= best[owners, None] - MARGIN)
        owners, scores = owners[parents], totals[parents, options]
        order = np.argsort(owners.astype(np.int64) << 32 | np.rint(scores * -1e5).astype(np.int64), kind="stable")
        kept = order[np.arange(len(order)) - np.searchsorted(owners, owners) < width]
        parents, owners, scores = parents[kept], owners[kept], scores[kept]
        scripts = scripts[parents]
        scripts[:, place] = options[kept]
    return owners, scripts, scores


@torch.inference_mode()
@one_thread()
def score_scripts(
    networks: Sequence[EditNetwork], letters: np.ndarray, owners: np.ndarray, scripts: np.ndarray
) -> np.ndarray:
    """The log-probability of each given script for its word."""
    step = _stepper(networks, letters)
    rows = np.arange(len(owners))
    scores = np.zeros(len(owners))
    for place in range(letters.shape[1]):
        scores += step(place, owners, rows if place else owners, scripts[:, place - 1])[rows, scripts[:, place]]
    return scores
