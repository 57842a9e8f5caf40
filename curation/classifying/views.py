from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.classifying import evidence, services
from curation.classifying.downloads import labels_response
from curation.classifying.forms import IdentifyForm, LabelForm, TrainForm
from curation.classifying.models import language_name
from curation.classifying.selectors import classifiers_of, labellings_of, lines_of
from curation.core.forms import bound
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from inference.errors import InputError

RECENT = 5


@pair_view(Ability.RESEARCH)
def identify(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(IdentifyForm, request)
    if done := _submit(form, partial(services.label, pair, None, by=request.user)):
        return done
    codes = evidence.language_codes(pair, evidence.siblings_of(pair))
    context = {
        "form": form,
        "languages": [language_name(pair, code) for code in codes],
        "recent": labellings_of(pair, request.user).filter(classifier=None)[:RECENT],
    }
    return render(request, "classifying/identify.html", context)


@pair_view(Ability.RESEARCH)
def classifiers(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(TrainForm, request)
    if done := _submit(form, partial(services.train, pair, by=request.user)):
        return done
    return render(request, "classifying/classifiers.html", {"form": form, "classifiers": classifiers_of(pair)})


@pair_view(Ability.RESEARCH)
def classifier(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    trained, form = get_object_or_404(classifiers_of(pair), pk=pk), bound(LabelForm, request, pair=pair)
    if done := _submit(form, partial(services.label, pair, trained, by=request.user)):
        return done
    context = {
        "classifier": trained,
        "form": form,
        "may_delete": request.access.may_change(request.user, trained),
        "recent": labellings_of(pair, request.user).filter(classifier=trained)[:RECENT],
    }
    return render(request, "classifying/classifier.html", context)


@pair_view(Ability.RESEARCH)
@require_POST
def delete(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    services.delete_classifier(request.access, get_object_or_404(classifiers_of(pair), pk=pk), by=request.user)
    messages.success(request, _("The classifier was deleted."))
    return redirect("classifying:classifiers", pair.slug)


@pair_view(Ability.RESEARCH)
def labelling(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    labelling, only_unsure = get_object_or_404(labellings_of(pair, request.user), pk=pk), "unsure" in request.GET
    page = Paginator(lines_of(labelling, only_unsure=only_unsure).exclude(label=""), 50).get_page(
        request.GET.get("page")
    )
    counts = sorted((labelling.counts or {}).items(), key=lambda each: -each[1])
    context = {
        "labelling": labelling,
        "counts": [(labelling.name_of(label), count) for label, count in counts if count],
        "only_unsure": only_unsure,
        "page": page,
        "rows": [(line, labelling.name_of(line.label)) for line in page],
        "days": services.KEPT_FOR.days,
    }
    return render(request, "classifying/labelling.html", context)


@pair_view(Ability.RESEARCH)
def download(request: PairRequest, pair: Pair, pk: int) -> HttpResponseBase:
    return labels_response(get_object_or_404(labellings_of(pair, request.user), pk=pk))


def _submit(form: Form, service: Callable[..., Any]) -> HttpResponse | None:
    """A refusal is shown on the form, so that what was pasted is not lost."""
    if form.is_valid():
        try:
            return redirect(service(**form.cleaned_data))
        except InputError as error:
            form.add_error(None, str(error))
    return None
