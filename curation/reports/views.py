from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control

from curation.core.charts import chart_response
from curation.jobs.selectors import jobs_of
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.reports import sections, services
from curation.reports.estimates import FEWEST
from curation.reports.models import Report
from curation.reports.selectors import PRECISION_NAMES

# A longer table is folded away, so that the page can be taken in at a glance.
ROWS_SHOWN = 10


@pair_view(Ability.RESEARCH)
def index(request: PairRequest, pair: Pair) -> HttpResponse:
    if request.method == "POST":
        services.start_report(pair, Report.Occasion.REQUEST, by=request.user)
        return redirect("reports:index", pair.slug)
    context = {"job": jobs_of(pair, services.LOCK).first(), "is_latest": True}
    if report := pair.reports.first():
        context |= _shown(report)
    return render(request, "reports/report.html", context)


@pair_view(Ability.RESEARCH)
def report(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    return render(request, "reports/report.html", _shown(get_object_or_404(pair.reports, pk=pk)))


@pair_view(Ability.RESEARCH)
def earlier(request: PairRequest, pair: Pair) -> HttpResponse:
    page = Paginator(pair.reports.select_related("run"), 25).get_page(request.GET.get("page"))
    return render(request, "reports/earlier.html", {"page": page, "names": PRECISION_NAMES.values()})


@pair_view(Ability.RESEARCH)
def data(request: PairRequest, pair: Pair, pk: int, name: str) -> HttpResponseBase:
    return sections.as_csv(get_object_or_404(pair.reports, pk=pk), name)


@pair_view(Ability.RESEARCH)
@cache_control(private=True, max_age=3600)
def plot(request: PairRequest, pair: Pair, pk: int, name: str) -> HttpResponse:
    section = sections.named(name)
    rows = section.rows(get_object_or_404(pair.reports, pk=pk))
    if not (section.chart and rows):
        raise Http404
    return chart_response(section.chart(rows))


def _shown(report: Report) -> dict[str, Any]:
    precisions = [
        (PRECISION_NAMES[row["name"]], row["precision"], *sections.PRECISION_WORDINGS[row["name"]])
        for row in sections.PRECISIONS.rows(report)
    ]
    groups = [
        (title, [(section, section.cells(report)) for section in group]) for title, group in sections.GROUPS.items()
    ]
    return {"report": report, "precisions": precisions, "groups": groups, "fewest": FEWEST, "rows_shown": ROWS_SHOWN}
