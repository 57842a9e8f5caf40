from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from curation.accounts.models import User
from curation.dictionary.models import KNOWN, Translation
from curation.jobs.models import Job
from curation.jobs.services import Running, job
from curation.pairs.models import Pair
from curation.reports.building import build_figures
from curation.reports.models import Report
from curation.training.selectors import serving_run

LOCK = "report"
WEEK = timedelta(days=7)


def start_report(pair: Pair, occasion: Report.Occasion, *, by: User | None = None) -> Job:
    return store_report.start(pair, by=by, lock=f"{LOCK}:{occasion}", occasion=occasion)


@job(_("Writing the report"), queue="train")
def store_report(running: Running, occasion: str) -> dict[str, int]:
    run = serving_run(running.pair)
    figures = build_figures(running.pair, run)
    return {"report": Report.objects.create(pair=running.pair, occasion=occasion, run=run, figures=figures).pk}


def start_weekly_reports() -> None:
    """For each pair with words whose last report, of whatever occasion, is a week old."""
    recent = Report.objects.filter(pair=OuterRef("pk"), created_at__gt=timezone.now() - WEEK)
    has_words = Translation.objects.filter(pair=OuterRef("pk"), status__in=KNOWN)
    for pair in Pair.objects.filter(Exists(has_words), ~Exists(recent)):
        start_report(pair, Report.Occasion.WEEK)
