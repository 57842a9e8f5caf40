"""The figures that come from a run's held-out headwords."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from curation.reports.confidence import Outcome, calibration_rows, coverage_rows
from curation.reports.estimates import estimate_of
from curation.reports.mistakes import mistake_rows
from curation.training.holdout import is_right
from curation.training.models import HeldOutWord, ModelRun
from curation.training.scores import scores_of


def held_out_tables(run: ModelRun) -> dict[str, list[Any]]:
    words = list(run.held_out.order_by("id"))
    if not words:
        return {}
    # A word with no proposal is a miss, and the least sure of all.
    first = [(_outcomes(word) or [(0.0, False)])[0] for word in words]
    later = [outcome for word in words for outcome in _outcomes(word)[1:]]
    return {
        "engines": scores_of(run),
        "origins": _by_origin(words),
        "coverage": coverage_rows(first),
        "calibration": calibration_rows(first, "first") + calibration_rows(later, "later"),
        "rules": _by_rule(words),
        "mistakes": _mistakes(words),
    }


def _outcomes(word: HeldOutWord) -> list[Outcome]:
    return [(probability, target in word.answers) for target, probability in word.proposals]


def _by_origin(words: Sequence[HeldOutWord]) -> list[dict[str, Any]]:
    groups = {origin: [word for word in words if word.origin == origin] for origin in HeldOutWord.Origin.values}
    return [
        {
            "origin": origin,
            "first": estimate_of(is_right(word.proposals, word.answers) for word in group),
            "five": estimate_of(is_right(word.proposals, word.answers, top=5) for word in group),
        }
        for origin, group in groups.items()
        if group
    ]


def _by_rule(words: Sequence[HeldOutWord]) -> list[dict[str, Any]]:
    by_rule = defaultdict(list)
    for word in words:
        for rule, was_right in word.rules.items():
            by_rule[rule].append((was_right, is_right(word.proposals, word.answers)))
    return [
        {
            "rule": rule,
            "alone": estimate_of(alone for alone, _ in outcomes),
            "first": estimate_of(first for _, first in outcomes),
        }
        for rule, outcomes in sorted(by_rule.items(), key=lambda item: (-len(item[1]), item[0]))
    ]


def _mistakes(words: Sequence[HeldOutWord]) -> list[dict[str, Any]]:
    wrong = [word for word in words if word.proposals and not is_right(word.proposals, word.answers)]
    return mistake_rows((word.key, word.proposals[0][0], word.answers) for word in wrong)
