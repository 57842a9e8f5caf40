from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.forms import Form, model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from curation.core.forms import bound
from curation.dictionary.history import describe
from curation.dictionary.models import Event, Side, Status, Word
from curation.dictionary.services import WordSpec
from curation.moderation import forms, journal, previews, selectors, services, spelling
from curation.moderation.models import Preview
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.pairs.people import membership_of
from curation.review.models import Task
from curation.review.selectors import confirmed_work
from curation.review.settling import policy_of
from inference.errors import InputError

F = TypeVar("F", bound=Form)
PAGE_SIZE = 50
moderating = pair_view(Ability.MODERATE)


def _render(request: PairRequest, name: str, tab: str, rows: QuerySet | None = None, **context: Any) -> HttpResponse:
    pair = request.access.pair
    if rows is not None:
        context["page"] = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    counts = {"disputed": selectors.disputed(pair).count(), "reported": selectors.reported(pair).count()}
    context |= {"tab": tab, "counts": counts, "recomputation": selectors.recomputation(pair)}
    return render(request, f"moderation/{name}.html", context)


def _valid(form: F) -> dict[str, Any]:
    """For the small forms that have no page of their own to show errors on."""
    if not form.is_valid():
        raise InputError(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data


def _done(request: PairRequest, event: Event, *, back: bool = True) -> HttpResponse:
    messages.success(request, describe(event))
    origin, slug = request.headers.get("Referer", ""), request.access.pair.slug
    if back and url_has_allowed_host_and_scheme(origin, {request.get_host()}):
        return redirect(origin)
    return redirect("moderation:word", slug, event.word_id) if event.word_id else redirect("moderation:history", slug)


def _headword(pair: Pair, pk: int) -> Word:
    return get_object_or_404(pair.words, pk=pk, side=Side.SOURCE)


@moderating
@require_safe
def disputed(request: PairRequest, pair: Pair) -> HttpResponse:
    return _render(request, "disputed", "disputed", selectors.disputed(pair))


@moderating
@require_safe
def reported(request: PairRequest, pair: Pair) -> HttpResponse:
    return _render(request, "reported", "reported", selectors.reported(pair))


@moderating
@require_safe
def stuck(request: PairRequest, pair: Pair) -> HttpResponse:
    words = Paginator(selectors.untranslatable(pair), 4 * PAGE_SIZE).get_page(request.GET.get("words"))
    return _render(request, "stuck", "stuck", selectors.short_of_certain(pair), words=words)


@moderating
@require_safe
def restricted(request: PairRequest, pair: Pair) -> HttpResponse:
    return _render(request, "words", "restricted", selectors.restricted(pair))


@moderating
@require_safe
def search(request: PairRequest, pair: Pair) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    found = selectors.words_starting(pair, query) if query else Word.objects.none().order_by("pk")
    return _render(request, "words", "", found, query=query)


@moderating
@require_safe
def history(request: PairRequest, pair: Pair) -> HttpResponse:
    return _render(request, "history", "history", selectors.history(pair))


@moderating
@require_POST
def undo(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    return _done(request, journal.undo(get_object_or_404(pair.events, pk=pk), request.user), back=False)


@moderating
def word(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    shown = get_object_or_404(pair.words, pk=pk)
    form = bound(forms.WordForm, request, initial=model_to_dict(shown, journal.IDENTITY))
    if form.is_valid():
        return _done(request, spelling.edit_word(shown, request.user, WordSpec(**form.cleaned_data)), back=False)
    cases = selectors.cases(shown)
    return _render(
        request,
        "word",
        "",
        word=shown,
        language=pair.source if shown.side == Side.SOURCE else pair.target,
        task=Task.objects.filter(pk=pk).first(),
        cases=cases,
        spellings=[case for case in cases if not (case.assessment and case.assessment.merged_into_id)],
        can_review=services.unreviewed_imports(pair).filter(source=shown).exists(),
        reports=selectors.reports_on(shown),
        without_a_word=selectors.without_a_word(shown),
        events=selectors.history(pair, shown)[:PAGE_SIZE],
        dialects=list(pair.dialects.all()),
        labels=list(pair.labels.all()),
        form=form,
        new_translation=forms.NewTranslationForm(),
    )


@moderating
@require_POST
def decide(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    translation = get_object_or_404(pair.translations, pk=pk)
    asked = _valid(forms.DecisionForm(request.POST, pair=pair))
    marks = {"dialects": asked["dialects"], "labels": asked["labels"]} if asked["with_marks"] else {}
    return _done(request, services.decide(translation, request.user, asked["decision"], **marks))


@moderating
@require_POST
def add_translation(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    headword, typed = _headword(pair, pk), _valid(forms.NewTranslationForm(request.POST))["translation"]
    return _done(request, services.add_translation(headword, membership_of(request.access, request.user), typed))


@moderating
@require_POST
def merge(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    variant = get_object_or_404(pair.words, pk=pk)
    keep = get_object_or_404(pair.words, pk=_valid(forms.MergeForm(request.POST))["into"])
    return _done(request, spelling.merge_words(variant, keep, request.user))


@moderating
@require_POST
def restrict(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    shown = get_object_or_404(pair.words, pk=pk)
    return _done(request, services.restrict(shown, request.user, restricted="lift" not in request.POST))


@moderating
@require_POST
def close_reports(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    event = services.close_reports(_headword(pair, pk), request.user, keep_asking="drop" not in request.POST)
    return _done(request, event)


@moderating
@require_POST
def review_word(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    return _done(request, services.send_for_review(pair, request.user, word=_headword(pair, pk)))


@moderating
def review_imports(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(forms.ReviewForm, request, pair=pair)
    if form.is_valid():
        batch, sample = form.cleaned_data["batch"], form.cleaned_data["sample"]
        return _done(request, services.send_for_review(pair, request.user, batch=batch and batch.pk, sample=sample))
    sent = pair.translations.filter(assessment__in_review=True)
    tally = {status: sent.filter(status=status).count() for status in (Status.ACCEPTED, Status.REJECTED)}
    unsent = services.unreviewed_imports(pair).count()
    return _render(request, "imports", "imports", form=form, sent=sent.count(), unsent=unsent, tally=tally)


@moderating
@require_safe
def speakers(request: PairRequest, pair: Pair) -> HttpResponse:
    return _render(request, "speakers", "speakers", selectors.speakers(pair))


@moderating
def speaker(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    voter = get_object_or_404(selectors.speakers(pair), pk=pk)
    if request.method == "POST" and "vouch" in request.POST:
        return _done(request, services.vouch(voter, request.user, is_vouched=request.POST["vouch"] == "yes"))
    if request.method == "POST":
        kind = Preview.Kind.RESTORE_VOTES if voter.is_excluded else Preview.Kind.REMOVE_VOTES
        return _to_preview(request, kind, {"speaker": voter.pk})
    record = {"confirmed": confirmed_work(voter.member).count(), "neighbours": selectors.on_the_same_phone(voter)}
    return _render(request, "speaker", "speakers", selectors.answers_of(voter), voter=voter, **record)


@moderating
def respell(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(forms.RespellForm, request, pair=pair)
    if form.is_valid():
        return _to_preview(request, Preview.Kind.RESPELL, form.cleaned_data)
    return _render(request, "respell", "respell", form=form)


@moderating
def policy(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(forms.PolicyForm, request, initial=model_to_dict(policy_of(pair), previews.POLICY_FIELDS))
    if form.is_valid():
        return _to_preview(request, Preview.Kind.POLICY, form.cleaned_data)
    return _render(request, "policy", "policy", form=form)


def _to_preview(request: PairRequest, kind: str, asked: dict[str, Any]) -> HttpResponse:
    pair = request.access.pair
    return redirect("moderation:preview", pair.slug, previews.prepare(pair, request.user, kind, asked).pk)


@moderating
def preview(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    shown = get_object_or_404(Preview.objects.select_related("job"), pair=pair, pk=pk)
    if request.method == "POST":
        if previews.apply(shown, request.user).job is None:
            messages.success(request, _("The change has been made."))
            return redirect("moderation:history", pair.slug)
        return redirect("moderation:preview", pair.slug, pk)
    member = pair.memberships.filter(pk=shown.request.get("speaker", 0)).first()
    tab = "speakers" if member else shown.kind
    back = reverse("moderation:speaker", args=[pair.slug, member.pk]) if member else None
    back = back or reverse(f"moderation:{tab}", args=[pair.slug])
    return _render(request, "preview", tab, preview=shown, member=member, back=back)
