"""Respells words: learned alignments, the edits found in them, and the networks that choose among those."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from inference.lexicon.alignment import Aligner
from inference.lexicon.base import Progress, WordPair
from inference.lexicon.seq2seq.edits import EditTable
from inference.lexicon.seq2seq.network import EditNetwork, fit_network
from inference.lexicon.seq2seq.search import beam_search, score_scripts
from inference.lexicon.storage import read_json, write_json
from inference.neural.training import load_weights, save_weights
from inference.text import MAX_WORD_LENGTH, word_key

LETTERS_AT_ONCE = 3000
# Pairs less alike than this teach nothing about spelling.
LEAST_KINSHIP = -1.0


class Example(NamedTuple):
    word: str
    script: bytes


class Respelling(NamedTuple):
    log_probability: float
    script: bytes


def akin(aligner: Aligner, pairs: Sequence[WordPair]) -> list[WordPair]:
    return [pair for pair, score in zip(pairs, aligner.kinship(pairs), strict=True) if score > LEAST_KINSHIP]


def equally_long(words: Sequence[str]) -> Iterator[list[str]]:
    for length, group in groupby(sorted(set(words), key=lambda word: (len(word), word)), key=len):
        alike, size = list(group), LETTERS_AT_ONCE // (length + 2) + 1
        for start in range(0, len(alike), size):
            yield alike[start : start + size]


@dataclass(frozen=True)
class Transducer:
    aligner: Aligner
    table: EditTable
    networks: tuple[EditNetwork, ...] = ()

    @classmethod
    def prepare(cls, pairs: Sequence[WordPair]) -> tuple[Self, list[Example]]:
        """A transducer with no network yet, and the pairs that are respellings, for networks to learn from."""
        aligner = Aligner.learn(pairs)
        respellings = akin(aligner, pairs)
        words, alignments = [word for word, _ in respellings], aligner.align(respellings)
        table = EditTable.learn(words, alignments)
        scripts = map(table.script, words, alignments)
        return cls(aligner, table), list(map(Example, words, scripts))

    def examples(self, pairs: Sequence[WordPair]) -> list[Example]:
        alignments = zip(pairs, self.aligner.align(pairs), strict=True)
        return [Example(word, self.table.script(word, pieces)) for (word, _), pieces in alignments]

    def score(self, pairs: Sequence[WordPair]) -> list[Respelling]:
        """How likely each pair's target is as a respelling of its source."""
        examples = self.examples(pairs)
        scripts: dict[str, list[bytes]] = {}
        for word, script in examples:
            scripts.setdefault(word, []).append(script)
        scores: dict[tuple[str, bytes], float] = {}
        for batch in equally_long(list(scripts)):
            owners = np.repeat(np.arange(len(batch)), [len(scripts[word]) for word in batch])
            keys = [(word, script) for word in batch for script in scripts[word]]
            rows = np.frombuffer(b"".join(script for _, script in keys), dtype=np.uint8).reshape(len(keys), -1)
            found = score_scripts(self.networks, self.table.letters(batch), owners, rows)
            scores.update(zip(keys, found.tolist(), strict=True))
        return [Respelling(scores[example], example.script) for example in examples]

    def trained(self, examples: Sequence[Example], seed: int, progress: Progress, effort: float = 1) -> Self:
        """With one network, newly trained. `effort` scales the number of epochs."""
        words, scripts = [example.word for example in examples], [example.script for example in examples]
        return replace(self, networks=(fit_network(self.table, words, scripts, seed, effort, progress),))

    def respell(self, words: Sequence[str], width: int) -> dict[str, dict[str, Respelling]]:
        """Each word key's likeliest respellings, best first."""
        found: dict[str, dict[str, Respelling]] = {word: {} for word in words}
        for batch in equally_long(words):
            owners, scripts, scores = beam_search(self.networks, self.table.letters(batch), width)
            targets = map("".join, self.table.pieces(batch, owners, scripts))
            for owner, target, score, script in zip(owners.tolist(), targets, scores.tolist(), scripts, strict=True):
                known = found[batch[owner]]
                if not (target.isascii() and target.isalpha()):
                    target = word_key(target)
                if rival := known.get(target):
                    total = rival.log_probability + math.log1p(math.exp(score - rival.log_probability))
                    known[target] = Respelling(total, rival.script)
                elif 0 < len(target) <= MAX_WORD_LENGTH:
                    known[target] = Respelling(score, script.tobytes())
        return {word: dict(sorted(known.items(), key=lambda item: -item[1][0])) for word, known in found.items()}

    def save(self, folder: Path) -> None:
        write_json(folder / "edits.json", {"table": asdict(self.table), "networks": len(self.networks)})
        self.aligner.save(folder / "aligner.safetensors")
        for number, network in enumerate(self.networks):
            save_weights(network, folder / f"network-{number}.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = read_json(folder / "edits.json")
        table = EditTable(**stored["table"])
        networks = tuple(EditNetwork(table) for _ in range(stored["networks"]))
        for number, network in enumerate(networks):
            load_weights(network, folder / f"network-{number}.safetensors")
        return cls(Aligner.load(folder / "aligner.safetensors"), table, networks)
