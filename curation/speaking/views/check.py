"""The page on which speakers check words. Its scripts take over from here, with or without a connection."""

from typing import Any

from django.db.models import Exists, F, OuterRef
from django.forms.utils import flatatt
from django.http import HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from curation.core.forms import AS_TYPED
from curation.pairs.access import Ability, PairRequest, pair_view, with_consent
from curation.pairs.models import Membership, Pair
from curation.rating.selectors import waiting_items
from curation.review.answering import MOST_TYPED
from curation.review.models import Answer
from curation.speaking.audio import MAX_SECONDS
from curation.speaking.installation import MODULES, files_version
from curation.speaking.middleware import COOKIE, account_mark, mark_account
from curation.speaking.practice import practice_cards
from curation.speaking.selectors import letters_of, speakers_of
from curation.speaking.topics import topics_for
from inference.text import MAX_WORD_LENGTH

REPORT_REASONS = [
    gettext_lazy("It is misspelt, or not a word"),
    gettext_lazy("It is a name, or from another language"),
    gettext_lazy("Its meaning is unclear"),
    gettext_lazy("It is offensive"),
    gettext_lazy("It is sacred or taboo"),
    gettext_lazy("Something else"),
]
# With the longest reason before it, a note still fits in a report.
MAX_NOTE_LENGTH = 300


@pair_view(Ability.ANSWER)
@never_cache
@with_consent
def check(request: PairRequest, pair: Pair, member: Membership) -> HttpResponse:
    context = {
        "setup": _setup(request, pair, member),
        "modules": [static(name) for name in MODULES],
        "labels": pair.labels.all(),
        "letters": letters_of(pair),
        "has_sentences": waiting_items(pair).exists(),
        "report_reasons": REPORT_REASONS,
        "max_note_length": MAX_NOTE_LENGTH,
        "word_attributes": flatatt(AS_TYPED | {"maxlength": MAX_WORD_LENGTH}),
    }
    response = render(request, "speaking/check.html", context)
    response["Speaking-Version"] = files_version()
    mark_account(response, request.user)
    return response


def _setup(request: PairRequest, pair: Pair, member: Membership) -> dict[str, Any]:
    speakers = speakers_of(pair, request.user).filter(consented_licence=pair.licence)
    speakers = speakers.annotate(has_answered=Exists(Answer.objects.filter(card__voter=OuterRef("pk"))))
    addresses = {
        "cards": "api_cards",
        "answers": "api_answers",
        "progress": "api_progress",
        "recordings": "api_recordings",
        "worker": "speaking:worker",
    }
    return {
        "account_cookie": f"{COOKIE}={account_mark(request.user)}",
        "member": member.pk,
        "speakers": list(speakers.values("id", "has_answered", name=F("user__username"))),
        "source": pair.source.tag,
        "target": pair.target.tag,
        "special_letters": pair.special_letters,
        "longest_recording": MAX_SECONDS,
        "most_typed": MOST_TYPED,
        "practice": practice_cards(),
        "topics": topics_for(pair),
        "urls": {purpose: reverse(name, args=[pair.slug]) for purpose, name in addresses.items()},
        "messages": {
            "too_many": _("Type at most %(most)d words for one card.") % {"most": MOST_TYPED},
            "no_storage": _("This phone could not save that. Free some space, then try again."),
        },
    }
