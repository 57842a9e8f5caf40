from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from curation.core.charts import chart_response
from curation.core.forms import bound
from curation.jobs.selectors import jobs_of
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.reports import plots
from curation.reports.sections import MODELS
from curation.training import scores, selectors, services, triangulation
from curation.training.forms import SettingsForm


@pair_view(Ability.RESEARCH, writes=Ability.MANAGE)
def index(request: PairRequest, pair: Pair) -> HttpResponse:
    if request.method == "POST":
        services.start_training(pair, by=request.user)
        return redirect("training:index", pair.slug)
    context = {
        "status": selectors.status_of(pair),
        "settings": selectors.settings_of(pair),
        "page": Paginator(pair.runs.all(), 15).get_page(request.GET.get("page")),
        "has_plot": bool(scores.model_rows(pair)),
    }
    return render(request, "training/index.html", context)


@pair_view(Ability.RESEARCH)
def proposing(request: PairRequest, pair: Pair) -> HttpResponse:
    """Polled by the bar that shows how many words have proposals."""
    status = selectors.status_of(pair)
    if not status.is_proposing:
        return HttpResponseClientRefresh()
    return render(request, "training/proposing.html", {"status": status})


@pair_view(Ability.RESEARCH)
def run(request: PairRequest, pair: Pair, number: int) -> HttpResponse:
    run = get_object_or_404(pair.runs, number=number)
    context = {"run": run, "scores": scores.scores_of(run), "is_usable": selectors.is_usable(run)}
    return render(request, "training/run.html", context)


@pair_view(Ability.MANAGE)
@require_POST
def use(request: PairRequest, pair: Pair, number: int) -> HttpResponse:
    services.use_run(get_object_or_404(pair.runs, number=number), by=request.user)
    messages.success(request, _("Model %(number)s is now in use.") % {"number": number})
    return redirect("training:index", pair.slug)


@pair_view(Ability.RESEARCH)
def plot(request: PairRequest, pair: Pair) -> HttpResponse:
    return chart_response(plots.models(scores.model_rows(pair)))


@pair_view(Ability.RESEARCH)
def plot_data(request: PairRequest, pair: Pair) -> HttpResponseBase:
    return MODELS.as_csv(pair.slug, scores.model_rows(pair))


@pair_view(Ability.MODERATE)
def proposals(request: PairRequest, pair: Pair) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    page = Paginator(selectors.words_with_proposals(pair, query), 20).get_page(request.GET.get("page"))
    return render(request, "training/proposals.html", {"page": page, "query": query})


@pair_view(Ability.MANAGE)
def settings(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(SettingsForm, request, instance=selectors.settings_of(pair))
    if form.is_valid():
        siblings = [sibling.slug for sibling in form.cleaned_data.pop("siblings")]
        services.configure(pair, by=request.user, siblings=siblings, **form.cleaned_data)
        messages.success(request, _("Saved. The next model will use these settings."))
        return redirect("training:index", pair.slug)
    return render(request, "training/settings.html", {"form": form})


@pair_view(Ability.MANAGE)
def triangulate(request: PairRequest, pair: Pair) -> HttpResponse:
    if request.method == "POST":
        first, second = request.POST.get("first", ""), request.POST.get("second", "")
        triangulation.start_triangulation(pair, first, second, by=request.user)
        return redirect("training:triangulate", pair.slug)
    context = {"routes": triangulation.routes_to(pair), "job": jobs_of(pair, triangulation.LOCK).first()}
    return render(request, "training/triangulate.html", context)
