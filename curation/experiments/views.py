from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.core.charts import chart_response
from curation.core.forms import bound
from curation.experiments import selectors, services
from curation.experiments.forms import ExperimentForm
from curation.experiments.plots import sweep_chart
from curation.exports.spreadsheets import csv_response
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from inference.errors import InputError

TRIAL_COLUMNS = ["first", "top_five", "total", "seconds"]


@pair_view(Ability.RESEARCH)
def index(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(ExperimentForm, request)
    if form.is_valid():
        tested = 1 if form.cleaned_data.pop("first_only") else None
        try:
            return redirect(
                services.start_experiment(request.access, by=request.user, tested=tested, **form.cleaned_data)
            )
        except InputError as error:
            form.add_error(None, str(error))
    page = Paginator(selectors.experiments_of(pair), 10).get_page(request.GET.get("page"))
    rows = [(each, [selectors.label_of(engine) for engine in each.engines]) for each in page]
    return render(request, "experiments/index.html", {"form": form, "page": page, "rows": rows})


@pair_view(Ability.RESEARCH)
def report(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    experiment = get_object_or_404(selectors.experiments_of(pair), pk=pk)
    folds = range(1, experiment.tested + 1) if experiment.tested > 1 else range(0)
    rows = [
        (selectors.label_of(each.engine), each, (each.first_by_fold + [None] * len(folds))[: len(folds)])
        for each in experiment.results
    ]
    context = {
        "experiment": experiment,
        "folds": folds,
        "rows": rows,
        "comparisons": [(label, each.against_rules) for label, each, _folds in rows if each.against_rules],
        "has_sweep": sweep_chart(experiment.results) is not None,
        "may_delete": request.access.may_change(request.user, experiment),
    }
    return render(request, "experiments/report.html", context)


@pair_view(Ability.RESEARCH)
def sweep(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    if (chart := sweep_chart(get_object_or_404(selectors.experiments_of(pair), pk=pk).results)) is None:
        raise Http404
    return chart_response(chart)


@pair_view(Ability.RESEARCH)
def download(request: PairRequest, pair: Pair, pk: int) -> HttpResponseBase:
    experiment = get_object_or_404(selectors.experiments_of(pair), pk=pk)
    rows = [
        [trial["engine"], experiment.split, trial["fold"] + 1, *(trial[column] for column in TRIAL_COLUMNS)]
        for trial in experiment.trials
    ]
    return csv_response(f"{pair.slug}-experiment-{pk}.csv", ["engine", "split", "fold", *TRIAL_COLUMNS], rows)


@pair_view(Ability.RESEARCH)
@require_POST
def delete(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    experiment = get_object_or_404(selectors.experiments_of(pair), pk=pk)
    services.delete_experiment(request.access, experiment, by=request.user)
    messages.success(request, _("The experiment was deleted."))
    return redirect("experiments:index", pair.slug)
