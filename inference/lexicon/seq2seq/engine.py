"""The seq2seq as an engine of its own."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Self

from inference.lexicon.base import Evidence, Progress, Proposal, Reason, no_progress
from inference.lexicon.seed import Seed
from inference.lexicon.seq2seq.transducer import Transducer
from inference.lexicon.spelling import Speller
from inference.lexicon.storage import read_json, write_json
from inference.text import clean, word_key

BEAM = 10


class Seq2SeqEngine:
    transducer: Transducer
    speller: Speller
    # The share of headwords that have a respelling among their translations; the network knows only those.
    reach: float

    def fit(self, evidence: Evidence, *, seed: int = 0, progress: Progress = no_progress) -> None:
        known = Seed.of(evidence.pairs)
        transducer, examples = Transducer.prepare(known.pairs)
        self.transducer = transducer.trained(examples, seed, progress)
        self.speller = Speller.learn(evidence.pairs)
        self.reach = (len({example.word for example in examples}) + 1) / (len(known.translations) + 2)

    def propose(self, words: Sequence[str], top: int = 5, *, progress: Progress = no_progress) -> list[list[Proposal]]:
        found = self.transducer.respell([word_key(word) for word in words], max(BEAM, top))
        proposals = []
        for word in map(clean, words):
            best = dict(list(found[word_key(word)].items())[:top]) if word else {}
            proposals.append(
                [
                    Proposal(target, self.reach * math.exp(respelling.log_probability), (Reason("seq2seq"),))
                    for target, respelling in zip(self.speller.spell(word, best), best.values(), strict=True)
                ]
            )
        progress(1)
        return proposals

    def save(self, folder: Path) -> None:
        write_json(folder / "seq2seq.json", {"speller": asdict(self.speller), "reach": self.reach})
        self.transducer.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        engine, stored = cls(), read_json(folder / "seq2seq.json")
        engine.transducer, engine.speller = Transducer.load(folder), Speller(**stored["speller"])
        engine.reach = stored["reach"]
        return engine
