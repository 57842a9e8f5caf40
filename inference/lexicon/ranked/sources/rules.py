"""The rule engine's proposals."""

from inference.lexicon.base import Engine
from inference.lexicon.ranked.candidates import CandidateTable, Clue, Clues, Source


class RuleSource(Source):
    name = "rules"
    score_names = ("probability",)

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def suggest(self, table: CandidateTable) -> list[Clues]:
        return [
            {proposal.target: Clue((proposal.probability,), proposal.reasons[0].details) for proposal in proposals}
            for proposals in self.engine.propose(table.words, 4)
        ]

    def explain(self, table: CandidateTable, index: int, target: str) -> tuple[str, ...] | None:
        return super().explain(table, index, target) or None
