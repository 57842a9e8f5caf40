from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.aligning import selectors, services
from curation.aligning.downloads import chosen_response
from curation.aligning.forms import AlignmentForm, ChoiceForm, KeepForm
from curation.aligning.models import Alignment
from curation.core.forms import bound
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.texts.writing import FORMATS
from inference.errors import InputError


def _alignment(pair: Pair, pk: int) -> Alignment:
    return get_object_or_404(selectors.alignments_of(pair), pk=pk)


@pair_view(Ability.RESEARCH)
def index(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(AlignmentForm, request, pair=pair)
    if form.is_valid():
        try:
            return redirect(services.start_alignment(pair, by=request.user, **form.cleaned_data))
        except InputError as error:
            form.add_error(None, str(error))
    page = Paginator(selectors.alignments_of(pair), 10).get_page(request.GET.get("page"))
    return render(request, "aligning/index.html", {"form": form, "page": page, "megabytes": services.MAX_MEGABYTES})


@pair_view(Ability.RESEARCH)
def detail(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    alignment, doubtful = _alignment(pair, pk), "doubtful" in request.GET
    kept = alignment.corpus
    context = {
        "alignment": alignment,
        "counts": selectors.counts_of(alignment),
        "doubtful": doubtful,
        "sure": selectors.SURE,
        "page": Paginator(selectors.matches_of(alignment, doubtful=doubtful), 50).get_page(request.GET.get("page")),
        "formats": FORMATS,
        "may_change": request.access.may_change(request.user, alignment),
        "may_keep": Ability.MANAGE in request.access.abilities,
        "keep_form": KeepForm(initial={"licence": kept.licence, "credit": kept.credit} if kept else None),
    }
    return render(request, "aligning/detail.html", context)


@pair_view(Ability.RESEARCH)
@require_POST
def choose(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    alignment, form = _alignment(pair, pk), ChoiceForm(request.POST)
    if not form.is_valid():
        raise InputError(_("Give a score from 0 to 100."))
    match, is_chosen, percent = (form.cleaned_data[name] for name in ("match", "is_chosen", "percent"))
    if match is None:
        services.choose(request.access, alignment, by=request.user, min_score=percent and percent / 100)
        return redirect(alignment)
    keep, drop = ([match], []) if is_chosen else ([], [match])
    services.choose(request.access, alignment, by=request.user, keep=keep, drop=drop)
    return render(request, "aligning/counts.html", {"counts": selectors.counts_of(alignment)})


@pair_view(Ability.RESEARCH)
def download(request: PairRequest, pair: Pair, pk: int) -> HttpResponseBase:
    return chosen_response(_alignment(pair, pk), request.GET.get("format", "tsv"))


@pair_view(Ability.MANAGE)
@require_POST
def keep(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    alignment, form = _alignment(pair, pk), KeepForm(request.POST)
    if not form.is_valid():
        raise InputError(form.errors.as_text())
    corpus = services.keep_as_corpus(alignment, by=request.user, **form.cleaned_data)
    messages.success(request, _("Kept. The next model will learn from these sentences."))
    return redirect("texts:corpus", pair.slug, corpus.pk)


@pair_view(Ability.RESEARCH)
@require_POST
def delete(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    services.delete_alignment(request.access, _alignment(pair, pk), by=request.user)
    messages.success(request, _("The alignment was deleted."))
    return redirect("aligning:index", pair.slug)
