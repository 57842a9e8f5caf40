"""The Translate page's two ways of asking the speakers. Each answers with a line that takes its button's place."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.rating import queueing
from curation.translating.directions import direction_of


@pair_view(Ability.VISIT)
@require_POST
def send(request: PairRequest, pair: Pair) -> HttpResponse:
    into, text = direction_of(pair, request.POST.get("into", "")).into, request.POST.get("text", "")
    queueing.send_text(request.access, request.user, text, into=into, engine=request.POST.get("engine"))
    return render(request, "rating/sent.html")


@pair_view(Ability.VISIT)
@require_POST
def ask(request: PairRequest, pair: Pair) -> HttpResponse:
    word = request.POST.get("word", "")
    queueing.ask_word(request.access, word, into=direction_of(pair, request.POST.get("into", "")).into)
    return render(request, "rating/sent.html", {"word": word})
