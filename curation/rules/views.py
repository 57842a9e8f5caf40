from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from curation.core.forms import bound
from curation.dictionary.selectors import known_translations
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.rules import selectors, services
from curation.rules.findings import Findings, Tested
from curation.rules.forms import MoveForm, RuleForm
from inference.errors import InputError

SUGGESTIONS_A_PAGE = 20


@pair_view(Ability.MODERATE)
def index(request: PairRequest, pair: Pair) -> HttpResponse:
    entries, findings = selectors.entries_of(pair), Findings(pair)
    job = findings.awaited_job(entries)
    context = {
        "job": job,
        "rules": [Tested(entry, None) for entry in entries] if job else findings.tested(entries),
        "missing_from_preset": len(selectors.not_among(selectors.preset_of(pair), entries)),
        "has_known_pairs": known_translations(pair).exists(),
    }
    return render(request, "rules/index.html", context)


@pair_view(Ability.MODERATE)
def workbench(request: PairRequest, pair: Pair, rule_id: str = "") -> HttpResponse:
    """Writes a new rule, perhaps starting from one in the address, or changes an existing one."""
    entry = selectors.find_entry(selectors.entries_of(pair), rule_id) if rule_id else None
    initial = RuleForm.values_of(entry) if entry else request.GET.dict()
    form = bound(RuleForm, request, initial=initial)
    if form.is_valid():
        try:
            if entry:
                services.change_rule(pair, rule_id, form.entry, by=request.user)
            else:
                services.add_rule(pair, form.entry, by=request.user)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("Saved %(name)s. The next model will use it.") % {"name": form.entry.name})
            return redirect("rules:index", pair.slug)
    context = {"form": form, "entry": entry, **_trial(pair, form if form.is_bound else RuleForm(initial))}
    return render(request, "rules/workbench.html", context)


@pair_view(Ability.MODERATE)
def trial(request: PairRequest, pair: Pair) -> HttpResponse:
    return render(request, "rules/trial.html", _trial(pair, RuleForm(request.GET)))


def _trial(pair: Pair, form: RuleForm) -> dict[str, Any]:
    if not form.is_valid():
        return {"problems": form.non_field_errors()}
    try:
        return {"tried": form.entry, "record": Findings(pair).trial(form.entry)}
    except InputError as error:
        return {"problems": [str(error)]}


@pair_view(Ability.MODERATE)
@require_POST
def move(request: PairRequest, pair: Pair, rule_id: str) -> HttpResponse:
    form = MoveForm(request.POST)
    if form.is_valid():
        services.move_rule(pair, rule_id, form.cleaned_data["place"])
    return redirect(reverse("rules:index", args=[pair.slug], fragment=f"rule-{rule_id}"))


@pair_view(Ability.MODERATE)
@require_POST
def delete(request: PairRequest, pair: Pair, rule_id: str) -> HttpResponse:
    services.delete_rule(pair, rule_id, by=request.user)
    messages.success(request, _("The rule was deleted."))
    return redirect("rules:index", pair.slug)


@pair_view(Ability.MODERATE)
@require_POST
def preset(request: PairRequest, pair: Pair) -> HttpResponse:
    _report_added(request, services.load_preset(pair, by=request.user))
    return redirect("rules:index", pair.slug)


@pair_view(Ability.MODERATE)
def suggestions(request: PairRequest, pair: Pair) -> HttpResponse:
    if request.method == "POST":
        _report_added(request, services.adopt_suggestions(pair, by=request.user))
        return redirect("rules:index", pair.slug)
    findings = Findings(pair)
    if job := findings.awaited_job():
        return render(request, "rules/suggestions.html", {"job": job})
    page = Paginator(findings.suggestions(), SUGGESTIONS_A_PAGE).get_page(request.GET.get("page"))
    rules = [(each, RuleForm.values_of(each.entry)) for each in findings.tested(list(page))]
    return render(request, "rules/suggestions.html", {"page": page, "rules": rules})


@pair_view(Ability.MODERATE)
@require_POST
def adopt(request: PairRequest, pair: Pair) -> HttpResponse:
    form = RuleForm(request.POST)
    if not form.is_valid():
        raise InputError(_("This is not a valid rule."))
    services.add_rule(pair, form.entry, by=request.user)
    _report_added(request, 1)
    return redirect(reverse("rules:suggestions", args=[pair.slug], query={"page": request.POST.get("page", "1")}))


def _report_added(request: PairRequest, count: int) -> None:
    messages.success(request, ngettext("Added %(count)s rule.", "Added %(count)s rules.", count) % {"count": count})
