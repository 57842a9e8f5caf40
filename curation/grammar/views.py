from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from curation.grammar import selectors, services
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.translating.views import next_try
from inference.errors import InputError
from inference.sentences.transfer import parser
from inference.sentences.transfer.rules import DEFAULT_RULES, FEATURE_GROUPS, FLAGS

# A trial asks again each second, this many times, while the translator is trained or loaded.
MOST_TRIES = 120


@pair_view(Ability.MODERATE)
@never_cache
def index(request: PairRequest, pair: Pair) -> HttpResponse:
    saved = selectors.rules_of(pair)
    context: dict[str, Any] = {"rules": request.POST.get("rules", saved), "asked": request.POST}
    if "save" in request.POST:
        try:
            services.save_rules(pair, context["rules"], by=request.user)
        except InputError as error:
            context["error"] = str(error)
        else:
            messages.success(request, _("The rules are saved, and in use from now on."))
            return redirect("grammar:index", pair.slug)
    elif request.method == "POST":
        context |= _trial(request, pair, context["rules"])
        if "HX-Request" in request.headers:
            return render(request, "grammar/trial.html", context)
    context |= {
        "has_grammar": selectors.has_grammar(pair),
        "is_standard": saved == DEFAULT_RULES,
        "missing": parser.missing(),
        "features": [*FEATURE_GROUPS, FLAGS],
    }
    return render(request, "grammar/index.html", context)


def _trial(request: PairRequest, pair: Pair, rules: str) -> dict[str, Any]:
    asked = request.POST
    try:
        reply = services.try_rules(pair, asked.get("text", ""), rules, romanised="romanised" in asked)
    except InputError as error:
        return {"error": str(error)}
    return {"reply": reply, "tries": next_try(request, MOST_TRIES)}


@pair_view(Ability.MODERATE)
@require_POST
def reset(request: PairRequest, pair: Pair) -> HttpResponse:
    services.reset_rules(pair, by=request.user)
    messages.success(request, _("The standard rules are in use again."))
    return redirect("grammar:index", pair.slug)
