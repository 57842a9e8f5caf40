"""The seq2seq as an engine of its own."""

import math
from collections.abc import Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Self

from inference.lexicon.base import Evidence, Progress, Proposal, Reason, WordPair, no_progress
from inference.lexicon.seed import Seed
from inference.lexicon.seq2seq.transducer import Example, Transducer, equally_long
from inference.lexicon.spelling import Speller
from inference.lexicon.storage import read_json, write_json
from inference.text import MAX_WORD_LENGTH, clean, word_key

BEAM = 10


class Seq2SeqEngine:
    transducer: Transducer
    speller: Speller
    # The share of headwords that have a respelling among their translations; the network knows only those.
    reach: float

    def fit(self, evidence: Evidence, *, seed: int = 0, progress: Progress = no_progress) -> None:
        transducer, examples = Transducer.prepare(Seed.of(evidence.pairs).pairs)
        self.adopt(transducer.trained(examples, seed, progress), examples, evidence.pairs)

    def adopt(self, transducer: Transducer, examples: Sequence[Example], pairs: Sequence[WordPair]) -> None:
        """Finish fitting, with a transducer that was trained on these pairs."""
        self.transducer, self.speller = transducer, Speller.learn(pairs)
        self.reach = (len({example.word for example in examples}) + 1) / (len(Seed.of(pairs).translations) + 3)

    def propose(self, words: Sequence[str], top: int = 5, *, progress: Progress = no_progress) -> list[list[Proposal]]:
        keys = [word_key(word) for word in words]
        wanted = {key for key in keys if 0 < len(key) <= MAX_WORD_LENGTH}
        found: dict[str, list[Proposal]] = {}
        changes = self.transducer.table.changes
        for batch in equally_long(list(wanted)):
            for word, respellings in self.transducer.respell(batch, max(BEAM, top)).items():
                found[word] = [
                    Proposal(
                        target, round(self.reach * math.exp(score), 6), (Reason("seq2seq", changes(word, script)),)
                    )
                    for target, (score, script) in islice(respellings.items(), top)
                ]
            progress(len(found) / len(wanted))
        return [self.speller.spell(clean(word), found.get(key, [])) for word, key in zip(words, keys, strict=True)]

    def save(self, folder: Path) -> None:
        write_json(folder / "seq2seq.json", {"speller": asdict(self.speller), "reach": self.reach})
        self.transducer.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        engine, stored = cls(), read_json(folder / "seq2seq.json")
        engine.transducer, engine.speller = Transducer.load(folder), Speller(**stored["speller"])
        engine.reach = stored["reach"]
        return engine
