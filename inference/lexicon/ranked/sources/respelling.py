"""The seq2seq's respellings, and how well each candidate fits the seed's sound changes."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from inference.lexicon.ngrams import NgramModel
from inference.lexicon.ranked.candidates import CandidateTable, Clue, Clues, Columns, Source
from inference.lexicon.ranked.habits import Edits, LocalHabits, SharedHabits
from inference.lexicon.seed import Seed
from inference.lexicon.seq2seq.transducer import LEAST_KINSHIP, Example, Respelling, Transducer

BEAM = 8
ALWAYS_KEPT = 6
LEAST_LOG_PROBABILITY = -6.5
NO_RESPELLING = Respelling(-25.0, b"")


class RespellingSource(Source):
    name = "seq2seq"
    score_names = ("probability", "rank")

    def __init__(
        self,
        transducer: Transducer,
        examples: Sequence[Example],
        others: Mapping[str, Sequence[Example]],
        siblings: Iterable[Seed],
    ) -> None:
        """`others` has further respellings to compare candidates with, such as those that were rejected."""
        self.transducer = transducer
        edits = Edits(examples)
        self.rightwards = NgramModel(edits.joint(), 6)
        self.leftwards = NgramModel(edits.joint().backwards(), 4)
        self.others = {name: NgramModel(Edits(found).joint(), 5) for name, found in others.items()}
        self.local = LocalHabits(edits)
        self.shared = [SharedHabits(edits, sibling.translations) for sibling in siblings]

    def suggest(self, table: CandidateTable) -> list[Clues]:
        found = table.notes[self.name] = self.transducer.respell(table.words, BEAM)
        return [
            {
                target: Clue((math.exp(score), 1 / rank))
                for rank, (target, (score, _)) in enumerate(found[word].items(), 1)
                if rank <= ALWAYS_KEPT or score > LEAST_LOG_PROBABILITY
            }
            for word in table.words
        ]

    def describe(self, table: CandidateTable) -> Columns:
        pairs = list(zip(table.headwords, table.targets, strict=True))
        kinship = self.transducer.aligner.kinship(pairs)
        found = table.notes[self.name]
        respellings = [found[word].get(target, NO_RESPELLING) for word, target in pairs]
        missed = [row for row in np.flatnonzero(kinship > LEAST_KINSHIP).tolist() if not respellings[row].script]
        for row, respelling in zip(missed, self.transducer.score([pairs[row] for row in missed]), strict=True):
            respellings[row] = respelling
        rows = [row for row, respelling in enumerate(respellings) if respelling.script]
        edits = Edits([(pairs[row][0], respellings[row].script) for row in rows])
        joint = edits.joint()

        def relative(scores: np.ndarray) -> np.ndarray:
            column = np.full(len(pairs), -1e4)
            column[rows] = scores
            return table.behind(column)

        scores = np.maximum(table.by_row(score for score, _ in respellings), NO_RESPELLING.log_probability)
        rightwards = self.rightwards.log_probabilities(joint)
        columns = {
            "log probability": scores,
            "is respelling": table.by_row(bool(script) for _, script in respellings),
            "kinship": np.clip(kinship, -15, 30),
            "kinship behind": table.behind(kinship),
            "n-grams": relative(rightwards),
            "n-grams leftwards": relative(self.leftwards.log_probabilities(joint.backwards())[::-1]),
        }
        blend = np.exp(table.behind((2 * scores + columns["n-grams"] + columns["n-grams leftwards"]) / 4))
        columns["blend"] = blend / table.pooled(blend, table.owners)
        for name, model in self.others.items():
            columns[f"like {name}"] = relative(model.log_probabilities(joint))
        gains = [*self.local.gains(edits), *(habits.gains(edits) for habits in self.shared)]
        for number, gain in enumerate(gains):
            columns[f"habit {number}"] = np.zeros(len(pairs))
            columns[f"habit {number}"][rows] = gain.clip(-5, 5)
        return columns

    def explain(self, table: CandidateTable, index: int, target: str) -> tuple[str, ...] | None:
        word = table.words[index]
        respelling = table.notes[self.name][word].get(target)
        return self.transducer.table.changes(word, respelling.script) if respelling and target != word else None
