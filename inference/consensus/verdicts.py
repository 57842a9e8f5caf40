"""From the votes on one option to a verdict on it, dialect by dialect."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from math import exp, prod
from typing import NamedTuple

from inference.consensus.reliability import Rates, Standing

NO_DIALECT = 0
# However sure a model is, people can overrule it either way.
LEAST_PRIOR, MOST_PRIOR = 0.05, 0.95
TYPED_PRIOR = 0.6
IMPORTED_PRIOR = 0.9
UNKNOWN_PRIOR = 0.3
# Where a pair has dialects, the share of right forms that are right in only some of them.
REGIONAL_SHARE = 0.3
UNLIKELY = 0.1
_MOST_EVIDENCE = 30.0


class Rules(NamedTuple):
    min_speakers: int = 2
    confidence: float = 0.95

    @property
    def most_speakers(self) -> int:
        """How many are asked before a moderator is."""
        return self.min_speakers + 5


class Vote(NamedTuple):
    # Who could have entered it. Votes by one hand count as one.
    hand: int
    ticked: bool
    rates: Rates
    standing: Standing = Standing.TRUSTED
    dialect: int = NO_DIALECT
    typed: bool = False


class Outcome(Enum):
    OPEN = auto()
    ACCEPTED = auto()
    REJECTED = auto()
    DISPUTED = auto()


class Verdict(NamedTuple):
    outcome: Outcome
    # That it is right somewhere; that it is right in each dialect heard; and in a dialect not yet heard.
    probability: float
    chances: dict[int, float]
    elsewhere: float
    supporters: int
    opponents: int
    # The dialects that it is accepted for, if not all.
    dialects: frozenset[int] = frozenset()

    def chance(self, dialect: int) -> float:
        return self.probability if dialect == NO_DIALECT else self.chances.get(dialect, self.elsewhere)


def counted(votes: Iterable[Vote]) -> list[Vote]:
    """An untested voter can second someone who has shown judgement, but untested voters alone settle nothing."""
    votes = [vote for vote in votes if vote.standing != Standing.DOUBTED]
    if any(vote.ticked and (vote.typed or vote.standing == Standing.TRUSTED) for vote in votes):
        return votes
    return [vote for vote in votes if vote.standing == Standing.TRUSTED]


def judge(prior: float, votes: Iterable[Vote], rules: Rules, *, has_dialects: bool = False) -> Verdict:
    votes = counted(votes)
    prior = min(max(prior, TYPED_PRIOR if any(vote.typed for vote in votes) else LEAST_PRIOR), MOST_PRIOR)
    probability, chances, elsewhere = _posterior(prior, _likelihood_ratios(votes, has_dialects), has_dialects)
    supporters, opponents = _hands(votes, True), _hands(votes, False)
    verdict = Verdict(Outcome.OPEN, probability, chances, elsewhere, supporters, opponents)

    if probability >= rules.confidence and supporters >= rules.min_speakers:
        if all(chance >= 0.5 for dialect, chance in chances.items() if dialect != NO_DIALECT):
            return verdict._replace(outcome=Outcome.ACCEPTED)
        if dialects := _accepting_dialects(votes, chances, rules):
            return verdict._replace(outcome=Outcome.ACCEPTED, dialects=dialects)
    if probability < (UNLIKELY if supporters else 0.5) and opponents >= rules.min_speakers:
        return verdict._replace(outcome=Outcome.REJECTED)
    if (supporters and opponents and probability >= UNLIKELY) or supporters + opponents >= rules.most_speakers:
        return verdict._replace(outcome=Outcome.DISPUTED)
    return verdict


def chance_by_peers(prior: float, own: Vote, votes: Iterable[Vote]) -> float | None:
    """What to hold a vote against: only others of the same dialect, so that a dialect is never an error."""
    peers = counted(vote for vote in votes if vote.hand != own.hand and own.dialect in (NO_DIALECT, vote.dialect))
    return judge(prior, peers, Rules()).probability if peers else None


def _hands(votes: Iterable[Vote], ticked: bool) -> int:
    return len({vote.hand for vote in votes if vote.ticked == ticked})


def _likelihood_ratios(votes: Sequence[Vote], has_dialects: bool) -> dict[int, float]:
    by_hand: dict[tuple[int, int], list[float]] = defaultdict(list)
    for vote in votes:
        by_hand[vote.dialect if has_dialects else NO_DIALECT, vote.hand].append(vote.rates.weight(vote.ticked))
    evidence: dict[int, float] = defaultdict(float)
    for (dialect, _hand), weights in by_hand.items():
        evidence[dialect] += sum(weights) / len(weights)
    most = min(_MOST_EVIDENCE, 600 / max(len(evidence), 1))
    return {dialect: exp(min(max(total, -most), most)) for dialect, total in evidence.items()}


def _posterior(prior: float, ratios: dict[int, float], has_dialects: bool) -> tuple[float, dict[int, float], float]:
    """Weighs three accounts of the votes: wrong, right everywhere, and right in each dialect as by a coin's toss."""
    share = REGIONAL_SHARE if has_dialects else 0.0
    everywhere = prior * (1 - share) * prod(ratios.values())
    regional = prior * share * prod((1 + ratio) / 2 for ratio in ratios.values())
    total = everywhere + regional + 1 - prior
    chances = {dialect: (everywhere + regional * ratio / (1 + ratio)) / total for dialect, ratio in ratios.items()}
    right_for_none_heard = prod(1 / (1 + ratio) for ratio in ratios.values()) if ratios else 0.0
    somewhere = (everywhere + regional * (1 - right_for_none_heard)) / total
    if has_dialects:
        # Another dialect's no never leaves a form worse off than its own speakers' votes alone would.
        for dialect in chances.keys() - {NO_DIALECT}:
            alone = prior * ratios[dialect] / (prior * ratios[dialect] + 1 - prior)
            chances[dialect], somewhere = max(chances[dialect], alone), max(somewhere, alone)
    return somewhere, chances, (everywhere + regional / 2) / total


def _accepting_dialects(votes: Sequence[Vote], chances: dict[int, float], rules: Rules) -> frozenset[int]:
    """Those that lean to the form, provided that between them they have enough speakers for it."""
    leaning = frozenset(dialect for dialect, chance in chances.items() if dialect != NO_DIALECT and chance >= 0.9)
    theirs = [vote for vote in votes if vote.dialect in leaning]
    return leaning if _hands(theirs, True) >= rules.min_speakers else frozenset()
