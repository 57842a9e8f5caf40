"""Runs' held-out scores as people read them."""

from typing import Any, TypedDict

from django.utils.translation import gettext_lazy as _

from curation.experiments.labels import paper_label
from curation.pairs.models import Pair
from curation.reports.estimates import FEWEST, Estimate, estimate
from curation.training.models import ModelRun
from inference.lexicon.engines import DEFAULT_ENGINE

BASELINE = "copy"
RUNS_PLOTTED = 200
_ENGINE_LABELS = {
    DEFAULT_ENGINE: _("All evidence together"),
    "seq2seq": _("Spelling network"),
    "rules": _("Spelling rules"),
    BASELINE: _("Copy the word"),
}


class EngineScore(TypedDict):
    engine: str
    first: Estimate
    five: Estimate


def engine_label(name: str) -> str:
    return str(_ENGINE_LABELS.get(name) or paper_label(name) or name)


def score_of(run: ModelRun, engine: str) -> EngineScore:
    hits = run.scores.get(engine, {"first": 0, "five": 0})
    total = run.held_out_count if engine in run.scores else 0
    return EngineScore(engine=engine, first=estimate(hits["first"], total), five=estimate(hits["five"], total))


def scores_of(run: ModelRun) -> list[EngineScore]:
    """The run's own engine first, and the baseline last."""
    names = sorted(run.scores, key=lambda name: (name != run.engine, name == BASELINE, name))
    return [score_of(run, name) for name in names]


def model_rows(pair: Pair) -> list[dict[str, Any]]:
    """The runs that had enough held-out words for a figure, oldest first."""
    runs = list(pair.runs.filter(held_out_count__gte=FEWEST)[:RUNS_PLOTTED])[::-1]
    return [
        {"model": run.number, **score_of(run, run.engine), "copy": score_of(run, BASELINE)["first"]} for run in runs
    ]
