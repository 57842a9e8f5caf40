"""A release's figures: counted when it is made, and worded in the reader's language when it is shown."""

from collections import Counter
from typing import Any, NamedTuple

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from curation.core.templatetags.display import percent
from curation.dictionary.models import Origin, Status
from curation.exports.about import describe_credit
from curation.exports.rows import UNCHECKED, Link
from curation.imports.records import Credit
from curation.pairs.models import DEMO_NOTICE
from curation.reports.selectors import PRECISION_NAMES

Sheet = dict[str, Any]


class Tally:
    def __init__(self) -> None:
        self._kinds: Counter[tuple[Any, ...]] = Counter()

    def add(self, link: Link) -> None:
        record = link.record
        self._kinds[
            (record.status,), link.evidence.origin, record.dialects, record.credits, (link.evidence.notice,)
        ] += 1

    def figures(self) -> Sheet:
        totals: list[Counter[Any]] = [Counter() for _column in range(5)]
        for kind, count in self._kinds.items():
            for total, values in zip(totals, kind, strict=True):
                total.update(dict.fromkeys(values, count))
        statuses, origins, dialects, credits, notices = totals
        return {
            "pairs": statuses.total(),
            "statuses": {status: statuses[status] for status in (Status.ACCEPTED.value, Status.IMPORTED.value)},
            "origins": dict(origins.most_common()),
            "dialects": dict(dialects.most_common()),
            "sources": [credit._asdict() | {"pairs": count} for credit, count in credits.most_common()],
            "unchecked": notices[UNCHECKED],
        }


class Section(NamedTuple):
    title: str
    figures: list[tuple[str, str]]
    remark: str = ""


def warnings(sheet: Sheet) -> list[str]:
    counted = {
        "unchecked": ngettext(
            "%(count)s pair is model-written and unchecked.",
            "%(count)s pairs are model-written and unchecked.",
            sheet["unchecked"],
        ),
        "left_out": ngettext(
            "%(count)s pair was left out: it comes only from an import whose licence is unknown or incompatible.",
            "%(count)s pairs were left out: they come only from imports whose licence is unknown or incompatible.",
            sheet["left_out"],
        ),
        "unlicensed": ngettext(
            "%(count)s pair comes only from an import whose licence is unknown or incompatible. Ask before reusing it.",
            "%(count)s pairs come only from imports whose licence is unknown or incompatible. Ask before reusing them.",
            sheet["unlicensed"],
        ),
    }
    lines = [text % {"count": intcomma(sheet[name])} for name, text in counted.items() if sheet[name]]
    return [str(DEMO_NOTICE)] * sheet["demo"] + lines


def sections(sheet: Sheet) -> list[Section]:
    size = [
        (_("Pairs of words"), sheet["pairs"]),
        (_("Accepted by the community"), sheet["statuses"][Status.ACCEPTED]),
        (_("Imported, and not confirmed by speakers"), sheet["statuses"][Status.IMPORTED]),
        *((_("%(language)s words") % {"language": side["language"]}, side["count"]) for side in sheet["words"]),
    ]
    origins = [(Origin.Kind(kind).label, count) for kind, count in sheet["origins"].items()]
    speakers = [(_("People who answered"), sheet["speakers"]), (_("Cards answered"), sheet["answers"])]
    sources = [
        (describe_credit(Credit(*(source[field] for field in Credit._fields))), source["pairs"])
        for source in sheet["sources"]
    ]
    precisions = [(str(name), _precision(sheet["precision"][key])) for key, name in PRECISION_NAMES.items()]
    found = [
        Section(_("Size"), _counts(size)),
        _changes(sheet["changes"]),
        Section(_("Origins"), _counts(origins), _("A pair can have more than one origin.")),
        Section(_("Speakers"), _counts(speakers)),
        Section(_("Pairs that hold for some dialects only"), _counts(list(sheet["dialects"].items()))),
        Section(_("Sources and licences"), _counts(sources)),
        Section(
            _("Precision"), precisions, _("Of the whole project on the day of release, with 95 percent intervals.")
        ),
    ]
    return [section for section in found if section.figures]


def _counts(figures: list[tuple[Any, int]]) -> list[tuple[str, str]]:
    return [(str(label), intcomma(count)) for label, count in figures]


def _changes(changes: dict[str, int] | None) -> Section:
    if changes is None:
        return Section("", [])
    figures = [(_("Added"), changes["added"]), (_("Changed"), changes["changed"]), (_("Removed"), changes["removed"])]
    title = _("Changes since release %(number)d") % {"number": changes["since"]}
    return Section(title, _counts(figures), _("The file changes.csv lists them."))


def _precision(estimate: dict[str, Any]) -> str:
    if estimate["share"] is None:
        return _("too little data")
    shares = {name: percent(estimate[name]) for name in ("share", "low", "high")}
    return _("%(share)s (%(low)s to %(high)s, n = %(total)s)") % (shares | {"total": intcomma(estimate["total"])})
