from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from curation.core.forms import bound
from curation.exports import responses
from curation.exports.formats import FORMATS
from curation.exports.forms import ExportForm, ReleaseForm
from curation.exports.models import KEPT_FOR
from curation.exports.releases import datasheet
from curation.exports.releases.citation import bibtex, citation
from curation.exports.releases.selectors import LOCK, licence_check, why_closed
from curation.exports.releases.services import set_withdrawn, start_release
from curation.exports.selectors import Export, export_of, prepared_exports
from curation.exports.services import start_export
from curation.jobs.selectors import jobs_of
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from inference.errors import InputError


def _export(request: PairRequest, choices: dict[str, Any]) -> Export:
    return export_of(request.access.pair, choices, may_see_restricted=Ability.MODERATE in request.access.abilities)


@pair_view(Ability.RESEARCH)
def index(request: PairRequest, pair: Pair) -> HttpResponseBase:
    form = bound(ExportForm, request, pair=pair)
    if form.is_valid():
        try:
            export = _export(request, form.cleaned_data)
            if not export.is_slow():
                return responses.export_response(export)
            start_export(export, request.user)
            return redirect("exports:index", pair.slug)
        except InputError as error:
            form.add_error(None, str(error))
    context = {
        "form": form,
        "formats": FORMATS.values(),
        "prepared": prepared_exports(request.access, request.user),
        "kept_days": KEPT_FOR.days,
    }
    return render(request, "exports/index.html", context)


@pair_view(Ability.RESEARCH)
@require_GET
def count(request: PairRequest, pair: Pair) -> HttpResponse:
    """How many pairs the form now selects."""
    form = ExportForm(request.GET, pair=pair)
    context: dict[str, Any] = {}
    try:
        if form.is_valid():
            context["count"] = _export(request, form.cleaned_data).count()
    except InputError as error:
        context["problem"] = error
    return render(request, "exports/count.html", context)


@pair_view(Ability.RESEARCH)
@require_GET
def prepared_file(request: PairRequest, pair: Pair, pk: int) -> HttpResponseBase:
    return responses.prepared_response(get_object_or_404(prepared_exports(request.access, request.user), pk=pk))


@pair_view(Ability.RESEARCH)
@require_GET
def votes(request: PairRequest, pair: Pair) -> HttpResponseBase:
    return responses.votes_response(pair)


@pair_view(Ability.READ, writes=Ability.MANAGE)
def releases(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(ReleaseForm, request, pair=pair)
    if form.is_valid():
        try:
            start_release(pair, by=request.user, **form.cleaned_data)
            return redirect("exports:releases", pair.slug)
        except InputError as error:
            form.add_error(None, str(error))
    context: dict[str, Any] = {"page": Paginator(pair.releases.all(), 20).get_page(request.GET.get("page"))}
    if Ability.MANAGE in request.access.abilities:
        context |= {"form": form, "check": licence_check(pair), "job": jobs_of(pair, LOCK).first()}
    return render(request, "exports/releases.html", context)


@pair_view(Ability.READ)
@require_GET
def release(request: PairRequest, pair: Pair, number: int) -> HttpResponse:
    found = get_object_or_404(pair.releases, number=number)
    context = {
        "release": found,
        "closed": why_closed(found),
        "warnings": datasheet.warnings(found.sheet | {"demo": False}),  # the frame says that already
        "sections": datasheet.sections(found.sheet),
        "citation": citation(found),
        "bibtex": bibtex(found),
    }
    return render(request, "exports/release.html", context)


@pair_view(Ability.READ)
@require_GET
def release_file(request: PairRequest, pair: Pair, number: int) -> HttpResponseBase:
    return responses.release_response(get_object_or_404(pair.releases, number=number), request.access)


@pair_view(Ability.MANAGE)
@require_POST
def withdraw(request: PairRequest, pair: Pair, number: int) -> HttpResponse:
    found = get_object_or_404(pair.releases, number=number)
    set_withdrawn(found, "restore" not in request.POST, by=request.user)
    messages.success(request, _("The release is withdrawn.") if found.withdrawn_at else _("The release is restored."))
    return redirect(found)
