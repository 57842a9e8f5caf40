"""What a speaker has given to the dictionary."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Membership, Pair
from curation.review.selectors import confirmed_work
from curation.speaking import selectors
from curation.speaking.contributions import archive_of

PAGE_SIZE = 30


def _speaker(request: PairRequest, pair: Pair) -> Membership:
    """The reader, or the guest of theirs whom the address names."""
    if "speaker" not in request.GET:
        # A site administrator who has not joined has given nothing yet.
        return request.access.membership or Membership(pk=0, pair=pair, user=request.user)
    if not request.GET["speaker"].isdecimal() or len(request.GET["speaker"]) > 18:
        raise Http404
    return get_object_or_404(selectors.speakers_of(pair, request.user), pk=request.GET["speaker"])


@pair_view(Ability.ANSWER)
@never_cache
def mine(request: PairRequest, pair: Pair) -> HttpResponseBase:
    speaker = _speaker(request, pair)
    lists: dict[str, QuerySet] = {
        "accepted": confirmed_work(speaker),
        "waiting": selectors.awaiting_others(speaker),
        "recordings": selectors.own_recordings(pair, request.user).filter(speaker=speaker.pk),
    }
    tab = request.GET["tab"] if request.GET.get("tab") in lists else "accepted"
    context = {
        "speaker": speaker,
        "is_guest": speaker.user != request.user,
        "progress": selectors.progress_of(speaker),
        "ranking": selectors.ranking(speaker),
        "tab": tab,
        "page": Paginator(lists[tab], PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "speaking/mine.html", context)


@pair_view(Ability.ANSWER)
@never_cache
def download(request: PairRequest, pair: Pair) -> HttpResponseBase:
    return FileResponse(archive_of(_speaker(request, pair)), as_attachment=True, filename=f"my-words-{pair.slug}.zip")
