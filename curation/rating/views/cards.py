"""The page on which speakers rate and correct sentences."""

from uuid import uuid4

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from curation.pairs.access import Ability, PairRequest, pair_view, with_consent
from curation.pairs.models import Membership, Pair
from curation.rating import selectors
from curation.rating.answering import submit
from curation.rating.dealing import deal
from curation.rating.forms import AnswerForm
from curation.rating.models import MAX_CORRECTION_LENGTH
from curation.speaking.selectors import letters_of, speakers_of
from curation.translating.directions import direction_of
from inference.errors import InputError

ROUND = 10
SCALES = [
    ("adequacy", gettext_lazy("How much of the meaning is there?"), gettext_lazy("Nothing"), gettext_lazy("All of it")),
    ("fluency", gettext_lazy("How natural does it sound?"), gettext_lazy("Nonsense"), gettext_lazy("Like a speaker")),
]


@pair_view(Ability.ANSWER)
@never_cache
@with_consent
def index(request: PairRequest, pair: Pair, member: Membership) -> HttpResponse:
    speakers = {str(each.pk): each for each in speakers_of(pair, request.user).filter(consented_licence=pair.licence)}
    if not (speaker := speakers.get(request.GET.get("speaker", str(member.pk)))):
        raise Http404
    if request.method == "POST":
        if not (form := AnswerForm(request.POST)).is_valid():
            raise InputError(_("There is no such card."))
        submit(pair, member, form.submission())
        return redirect(request.get_full_path())
    card = next(iter(deal(pair, speaker)), None)
    answered = selectors.standing_answers().filter(card__voter=speaker.pk).count()
    context = {
        "card": card,
        "direction": card and direction_of(pair, card.item.into),
        "answer_id": uuid4(),
        "last": selectors.last_answer(speaker),
        "speaker": speaker,
        "speakers": speakers.values(),
        "answered": answered,
        "accepted": None if card else selectors.accepted_corrections(speaker).count(),
        "round": [place < answered % ROUND for place in range(ROUND)],
        "done_in_round": answered % ROUND,
        "scales": SCALES,
        "letters": letters_of(pair),
        "max_length": MAX_CORRECTION_LENGTH,
    }
    return render(request, "rating/card.html", context)
