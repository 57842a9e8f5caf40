from django.utils.translation import gettext_lazy as _

from curation.pairs.models import Pair
from curation.reports import speakers
from curation.reports.estimates import Estimate, estimate, estimate_of
from curation.training.models import ModelRun
from curation.training.scores import score_of
from curation.training.selectors import serving_run

PRECISION_NAMES = {
    "held_out": _("Held-out precision"),
    "audited": _("Audited precision"),
    "dictionary": _("Precision of the dictionary"),
}


def precisions_of(pair: Pair, run: ModelRun | None) -> dict[str, Estimate]:
    """Three answers to three questions. They come from different samples, and are never pooled."""
    return {
        "held_out": score_of(run, run.engine)["first"] if run else estimate(0, 0),
        "audited": estimate_of(right for _probability, right in speakers.audits(pair)),
        "dictionary": speakers.blind_reviews(pair),
    }


def latest_precisions(pair: Pair) -> dict[str, Estimate]:
    """As they stand now, which may be later than the last stored report."""
    return precisions_of(pair, serving_run(pair))
