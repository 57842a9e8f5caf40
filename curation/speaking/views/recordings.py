import re

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.speaking.selectors import audible_recordings, own_recordings


@pair_view(Ability.READ)
@cache_control(private=True, no_store=True)
def play(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    """Answers a request for a range of bytes too: Safari plays nothing otherwise."""
    recording = get_object_or_404(audible_recordings(request.access), pk=pk)
    with recording.file.open("rb") as file:
        sound = file.read()
    response = HttpResponse(sound, content_type=recording.content_type, headers={"Accept-Ranges": "bytes"})
    if wanted := re.fullmatch(r"bytes=(\d{1,18})-(\d{0,18})", request.headers.get("Range", "")):
        first, last = int(wanted[1]), min(int(wanted[2] or len(sound)), len(sound) - 1)
        response.content = sound[first : last + 1]
        response.status_code, span = (206, f"{first}-{last}") if first <= last else (416, "*")
        response["Content-Range"] = f"bytes {span}/{len(sound)}"
    return response


@pair_view(Ability.ANSWER)
@require_POST
def delete(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    recording = get_object_or_404(own_recordings(pair, request.user), pk=pk)
    recording.delete()
    query = {"speaker": recording.speaker_id, "tab": "recordings"}
    return redirect(reverse("speaking:mine", args=[pair.slug], query=query))
