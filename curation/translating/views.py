from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from curation.dictionary.selectors import known_translations
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.translating import live, selectors, services
from curation.translating.directions import BOTH, direction_of
from curation.translating.engines import translator_label
from inference.errors import InputError
from inference.sentences.base import Basis
from inference.sentences.translators import TRANSFER
from inference.text import word_key

# The page asks again each second, this many times, while the worker loads a translator.
MOST_TRIES = 60


@pair_view(Ability.VISIT)
@never_cache
def index(request: PairRequest, pair: Pair) -> HttpResponse:
    direction = direction_of(pair, request.GET.get("into", ""))
    context: dict[str, Any] = {"direction": direction, "asked": request.POST}
    if request.method == "POST":
        context |= _translated(request, pair, direction.into)
        if "HX-Request" in request.headers:
            return render(request, "translating/result.html", context)
    engines = selectors.ready_engines(pair, direction.into)
    context |= {
        "directions": [direction_of(pair, into) for into in BOTH],
        "engines": [(engine, translator_label(engine)) for engine in engines],
        "can_romanise": TRANSFER in engines,
        "has_nothing": len(engines) == 1 and not known_translations(pair).exists(),
        "max_characters": live.MAX_CHARACTERS,
    }
    return render(request, "translating/index.html", context)


def next_try(request: PairRequest, most: int) -> int | None:
    """The number that a waiting page sends when it asks again, or None when it should give up."""
    sent = request.POST.get("tries", "")[:3]
    tries = int(sent) if sent.isdecimal() else 0
    return tries + 1 if tries < most else None


def _translated(request: PairRequest, pair: Pair, into: str) -> dict[str, Any]:
    asked = request.POST
    try:
        reply = live.translate_text(
            pair, asked.get("text", ""), into=into, engine=asked.get("engine"), romanised=bool(asked.get("romanised"))
        )
    except InputError as error:
        return {"error": str(error)}
    pieces = [piece for line in reply.lines for piece in line.pieces]
    unsure = [piece for piece in pieces if piece.options[0].basis in (Basis.GUESS, Basis.UNKNOWN)]
    return {
        "reply": reply,
        "engine": translator_label(reply.engine),
        "marks": {piece.options[0].basis.value for piece in unsure},
        "unknown": list({word_key(piece.source): piece.source for piece in unsure if piece.source}.values()),
        "tries": next_try(request, MOST_TRIES),
    }


@pair_view(Ability.VISIT)
@require_POST
def prepare(request: PairRequest, pair: Pair) -> HttpResponse:
    """Sent as the page opens, so that the translator is loaded by the time that a sentence is typed."""
    services.prepare(pair, direction_of(pair, request.GET.get("into", "")).into)
    return HttpResponse(status=204)


@pair_view(Ability.RESEARCH, writes=Ability.MANAGE)
def translators(request: PairRequest, pair: Pair) -> HttpResponse:
    if request.method == "POST":
        services.start_training(pair, request.POST.get("engine", ""), request.POST.get("into", ""), by=request.user)
        return redirect("translating:translators", pair.slug)
    directions = [(direction_of(pair, into), selectors.statuses_of(pair, into)) for into in BOTH]
    return render(request, "translating/translators.html", {"directions": directions})


@pair_view(Ability.RESEARCH, writes=Ability.MANAGE)
@require_POST
def cancel(request: PairRequest, pair: Pair) -> HttpResponse:
    services.cancel_training(pair, request.POST.get("engine", ""), request.POST.get("into", ""), by=request.user)
    messages.success(request, _("The training was cancelled."))
    return redirect("translating:translators", pair.slug)


@pair_view(Ability.RESEARCH, writes=Ability.MANAGE)
@require_POST
def remove(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    services.remove_translator(get_object_or_404(pair.translators, pk=pk), by=request.user)
    messages.success(request, _("The translator was removed."))
    return redirect("translating:translators", pair.slug)
