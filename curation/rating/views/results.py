"""The sentence report, and the queue of sentences behind it."""

from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from curation.core.forms import bound
from curation.jobs.models import Job
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.rating import moderating, queueing, selectors
from curation.rating.downloads import ratings_response
from curation.rating.forms import QueueForm
from curation.rating.models import Correction
from curation.rating.report import report_of
from curation.reports.estimates import FEWEST
from curation.translating.directions import direction_of
from inference.errors import InputError


@pair_view(Ability.RESEARCH)
def report(request: PairRequest, pair: Pair) -> HttpResponse:
    return render(request, "rating/report.html", {"report": report_of(pair), "fewest": FEWEST})


@pair_view(Ability.RESEARCH)
def ratings(request: PairRequest, pair: Pair) -> HttpResponseBase:
    return ratings_response(pair)


@pair_view(Ability.RESEARCH, writes=Ability.MODERATE)
def queue(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(QueueForm, request, pair=pair)
    if form.is_valid():
        try:
            queueing.queue_sentences(pair, by=request.user, **form.cleaned_data)
            return redirect("rating:queue", pair.slug)
        except InputError as error:
            form.add_error(None, str(error))
    only_disputed = "disputed" in request.GET
    page = Paginator(selectors.items_of(pair, only_disputed=only_disputed), 20).get_page(request.GET.get("page"))
    job = pair.jobs.filter(kind=queueing.make_items.name).first()
    context = {
        "form": form,
        "page": page,
        "items": [(item, direction_of(pair, item.into)) for item in selectors.readable(pair, page)],
        "only_disputed": only_disputed,
        "disputed": selectors.items_of(pair, only_disputed=True).count(),
        "job": job if job and job.state != Job.State.DONE else None,
    }
    return render(request, "rating/queue.html", context)


@pair_view(Ability.RESEARCH, writes=Ability.MODERATE)
@require_POST
def withdraw(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    item = get_object_or_404(pair.rating_items, pk=pk)
    moderating.withdraw(item, request.user, is_withdrawn="withdraw" in request.POST)
    return _back_to(request, pair, item.pk)


@pair_view(Ability.RESEARCH, writes=Ability.MODERATE)
@require_POST
def decide(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    correction = get_object_or_404(Correction, item__pair=pair, pk=pk)
    moderating.decide(correction, request.user, decision=request.POST.get("decision", ""))
    return _back_to(request, pair, correction.item_id)


def _back_to(request: PairRequest, pair: Pair, item_id: int) -> HttpResponse:
    return redirect(reverse("rating:queue", args=[pair.slug], query=request.GET, fragment=f"item-{item_id}"))
