from itertools import groupby
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.dictionary.models import Side
from curation.lookup import browsing, selectors, services
from curation.lookup.entries import entries_for
from curation.lookup.search import Closeness
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from inference.text import MAX_WORD_LENGTH, clean

_MOST_GUESS_POLLS = 20


def _number(request: PairRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 19 else None


@pair_view(Ability.READ)
def dictionary(request: PairRequest, pair: Pair) -> HttpResponse:
    query = clean(request.GET.get("q", ""))
    context = _found(pair, query) if query else _browsed(request, pair)
    template = "lookup/body.html" if request.headers.get("HX-Target") == "results" else "lookup/index.html"
    response = render(request, template, context | {"query": query, "max_length": MAX_WORD_LENGTH})
    patch_vary_headers(response, ["HX-Target"])
    return response


def _found(pair: Pair, query: str) -> dict[str, Any]:
    [result] = selectors.look_up(pair, [query], in_full=False)
    groups: dict[Closeness, list[Any]] = {}
    for found in result.matches:
        groups.setdefault(found.match, []).append(found.entry)
    return {"result": result, "groups": groups}


def _browsed(request: PairRequest, pair: Pair) -> dict[str, Any]:
    side = Side.SOURCE if request.GET.get("side") == Side.SOURCE else Side.TARGET
    leaf = browsing.leaf(pair, side, letter=request.GET.get("letter", "")[:MAX_WORD_LENGTH], at=_number(request, "at"))
    letters = browsing.initials(pair, side)
    entries = entries_for(pair, [word.id for word in leaf.words], in_full=False)
    sections = [
        (letter, [entries[word.id] for word in words if word.id in entries])
        for letter, words in groupby(leaf.words, lambda word: browsing.initial_of(word, letters))
    ]
    language = pair.source if side == Side.SOURCE else pair.target
    return {"side": side.value, "language": language, "leaf": leaf, "letters": letters.values(), "sections": sections}


@pair_view(Ability.READ)
def entry(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    found = selectors.entry_or_404(pair, pk)
    [result] = selectors.look_up(pair, [found.word.spelling], side=found.word.side, limit=11, in_full=False)
    context = {
        "entry": found,
        "related": [other.entry for other in result.matches if other.entry.word.id != pk],
        "address": settings.PUBLIC_URL + found.word.url,
        "max_length": MAX_WORD_LENGTH,
    }
    return render(request, "lookup/entry.html", context)


@pair_view(Ability.READ)
def guess(request: PairRequest, pair: Pair) -> HttpResponse:
    [result] = selectors.look_up(pair, [request.GET.get("q", "")], side=Side.SOURCE, exact=True, in_full=False)
    selectors.add_guesses(request.access, [result])
    polls = (_number(request, "polls") or 0) + 1
    return render(request, "lookup/guess.html", {"result": result, "polls": polls, "more": polls < _MOST_GUESS_POLLS})


@pair_view(Ability.READ)
@require_POST
def ask(request: PairRequest, pair: Pair) -> HttpResponse:
    word = clean(request.POST.get("word", ""))
    services.ask_speakers(request.access, word, get_adapter().get_client_ip(request))
    thanks = _("Thank you. We have your request for “%(word)s”. It will appear here once speakers agree on it.")
    messages.success(request, thanks % {"word": word})
    return redirect(f"{reverse('lookup:index', args=[pair.slug])}?{urlencode({'q': word})}")
