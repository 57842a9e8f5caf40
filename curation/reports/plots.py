"""Each plot is drawn from its section's stored rows, so the two cannot disagree."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.core.charts import Chart, Series
from curation.reports.tables import Row

SAMPLES = {
    "first": gettext_lazy("First proposal"),
    "later": gettext_lazy("Second to fifth"),
    "audited": gettext_lazy("Audited"),
}
# A marker at 100% needs a little room above it.
PERCENT = (0, 103)


def models(rows: Sequence[Row]) -> Chart:
    names = {"first": _("First proposal"), "five": _("Among five"), "copy": _("Copy the word")}
    series = [
        Series(name, [(row["model"], 100 * row[key]["share"]) for row in rows], dashed=key == "copy")
        for key, name in names.items()
    ]
    return Chart(_("Model"), _("Right on held-out words (%)"), series, y_range=PERCENT)


def coverage(rows: Sequence[Row]) -> Chart:
    names = {"share": _("First proposal"), "low": _("Lower end of the interval")}
    series = [
        Series(name, [(100 * row["coverage"], 100 * row["first"][part]) for row in rows], dashed=part == "low")
        for part, name in names.items()
    ]
    return Chart(_("Words kept, surest first (%)"), _("Right (%)"), series, y_range=PERCENT)


def calibration(rows: Sequence[Row]) -> Chart:
    series = [
        Series(str(name), points)
        for sample, name in SAMPLES.items()
        if (points := [(100 * r["probability"], 100 * r["observed"]["share"]) for r in rows if r["sample"] == sample])
    ]
    perfect = Series(_("Perfect"), [(0, 0), (100, 100)], dashed=True)
    return Chart(_("Probability given (%)"), _("Right (%)"), [*series, perfect], y_range=PERCENT)


def growth(rows: Sequence[Row]) -> Chart:
    names = {"accepted": _("Accepted"), "imported": _("Imported")}
    series = [
        Series(name, [(date.fromisoformat(row["date"]), row[key]) for row in rows]) for key, name in names.items()
    ]
    return Chart(_("Date"), _("Word pairs"), series, y_range=(0, None))
