"""K-fold experiments on any engines, with the paper's vocabulary sweep and its table of rules against a network."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from inference.errors import InputError
from inference.evaluation import TOP, Fold, Score, Split, make_fold, wilson_interval
from inference.lexicon.base import Evidence, Progress, no_progress, part_of
from inference.lexicon.engines import ENGINE_NAMES, create_engine
from inference.lexicon.paper.presets import PRESETS, VOCABULARIES, bpe_name

MAX_FOLDS = 10
SWEEPS = ("small", "full")
# More proposals than single rules ever offer for one word.
_EVERY_PROPOSAL = 200


@dataclass(frozen=True)
class Plan:
    engines: Sequence[str]
    split: Split = Split.HEADWORD
    folds: int = 5
    # How many of the folds are tested, from the first. None is all of them.
    tested: int | None = None
    salt: str = ""

    def __post_init__(self) -> None:
        if unknown := [name for name in self.engines if name not in ENGINE_NAMES]:
            raise InputError(f"There is no engine called {unknown[0]!r}. Choose from: {', '.join(ENGINE_NAMES)}.")
        if not 2 <= self.folds <= MAX_FOLDS:
            raise InputError(f"The number of folds must be from 2 to {MAX_FOLDS}.")
        if self.tested is not None and not 1 <= self.tested <= self.folds:
            raise InputError(f"The number of folds to test must be from 1 to {self.folds}.")

    def steps(self) -> list[tuple[str, int]]:
        """Each engine and fold. Fold by fold, so that an unfinished experiment already compares all the engines."""
        return [(name, fold) for fold in range(self.tested or self.folds) for name in dict.fromkeys(self.engines)]


def sweep_engines(size: str | None) -> list[str]:
    return [bpe_name(vocabulary, small=size == "small") for vocabulary in VOCABULARIES] if size else []


def vocabulary_of(engine: str) -> int | None:
    return PRESETS[engine].vocabulary if engine in PRESETS else None


class AgainstRules(NamedTuple):
    """Who was right, on words whose translation differs from them.

    The rules are judged as in the paper: they are right if any one rule, applied alone, gives the answer.
    The engine is right only if its first proposal is.
    """

    both: int
    only_rules: int
    only_engine: int
    neither: int


@dataclass(frozen=True)
class Trial:
    """One engine on one fold. Its fields are plain JSON."""

    engine: str
    fold: int
    first: int
    top_five: int
    total: int
    seconds: float
    against_rules: Sequence[int] | None


def run_trial(evidence: Evidence, plan: Plan, engine: str, number: int, progress: Progress = no_progress) -> Trial:
    fold = make_fold(evidence, number, plan.folds, plan.split, plan.salt)
    if not fold.words or not fold.training.pairs:
        raise InputError(f"There are too few word pairs to make {plan.folds} folds.")
    model = create_engine(engine)
    started = time.perf_counter()
    model.fit(fold.training, progress=part_of(progress, 0, 0.9))
    ranks = fold.ranks(model.propose(fold.words, TOP, progress=part_of(progress, 0.9, 1)))
    seconds = time.perf_counter() - started
    compared = engine not in ("copy", "rules") and vocabulary_of(engine) is None
    score = Score.of(ranks)
    table = against_rules(fold, ranks) if compared else None
    return Trial(engine, number, score.first, score.top_five, score.total, round(seconds, 2), table)


def against_rules(fold: Fold, ranks: Sequence[int | None]) -> AgainstRules:
    # Imported here, because the web process reads results and need not load SciPy.
    from inference.lexicon.rules.engine import RuleEngine

    rules = RuleEngine(one_rule=True)
    rules.fit(fold.training)
    by_rules = fold.ranks(rules.propose(fold.words, _EVERY_PROPOSAL))
    cells = Counter(
        (rule_rank is not None, rank == 1)
        for word, answers, rule_rank, rank in zip(fold.words, fold.answers, by_rules, ranks, strict=True)
        if word not in answers
    )
    return AgainstRules(cells[True, True], cells[True, False], cells[False, True], cells[False, False])


@dataclass(frozen=True)
class Summary:
    """One engine over the folds tested so far. Shares are of all their words together."""

    engine: str
    first_by_fold: list[float]
    first: float
    # The 95% interval of `first`.
    low: float
    high: float
    top_five: float
    total: int
    seconds_a_fold: float
    vocabulary: int | None
    against_rules: AgainstRules | None


def summarise(trials: Sequence[Trial]) -> list[Summary]:
    summaries = []
    for engine in dict.fromkeys(trial.engine for trial in trials):
        own = [trial for trial in trials if trial.engine == engine]
        first, total = sum(trial.first for trial in own), sum(trial.total for trial in own)
        tables = [trial.against_rules for trial in own if trial.against_rules]
        low, high = wilson_interval(first, total)
        summaries.append(
            Summary(
                engine=engine,
                first_by_fold=[trial.first / trial.total for trial in own],
                first=first / total,
                low=low,
                high=high,
                top_five=sum(trial.top_five for trial in own) / total,
                total=total,
                seconds_a_fold=sum(trial.seconds for trial in own) / len(own),
                vocabulary=vocabulary_of(engine),
                against_rules=AgainstRules(*map(sum, zip(*tables, strict=True))) if tables else None,
            )
        )
    return summaries
