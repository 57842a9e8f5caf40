from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.core.forms import bound
from curation.lookup.models import WordRequest
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.wordlists import drafts, services
from curation.wordlists.commonness import CREDIT, list_language
from curation.wordlists.forms import DraftForm
from curation.wordlists.models import CANNOT_BE_ADDED, Draft, Group
from curation.wordlists.selectors import listed_words
from inference.errors import InputError

_WORDS_A_PAGE = 200


def _numbers(request: PairRequest, name: str) -> list[int]:
    return [int(text) for text in request.POST.getlist(name) if text.isdecimal() and len(text) < 19]


@pair_view(Ability.MANAGE)
def index(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(DraftForm, request)
    try:
        if form.is_valid():
            return redirect("wordlists:preview", pair.slug, drafts.create_draft(pair, **form.cleaned_data).pk)
    except InputError as error:  # shown here, so that what was pasted is not lost
        form.add_error(None, str(error))
    query = request.GET.get("q", "")
    page = Paginator(listed_words(pair, query), _WORDS_A_PAGE).get_page(request.GET.get("page"))
    asked = WordRequest.objects.filter(pair=pair, key__in=[word.key for word in page])
    latest = pair.word_drafts.exclude(job=None).select_related("job").defer("words", "changed").order_by("id").last()
    context = {
        "form": form,
        "page": page,
        "query": query,
        "asked": set(asked.values_list("key", flat=True)),
        "job": latest and latest.job,
        "credit": CREDIT if list_language(pair.source_code) else "",
    }
    return render(request, "wordlists/index.html", context)


@pair_view(Ability.MANAGE)
def preview(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    draft = get_object_or_404(pair.word_drafts, pk=pk)
    if draft.is_confirmed:
        return redirect("wordlists:index", pair.slug)
    words = drafts.words_of(draft)
    sizes = Counter(word.group for word in words)
    groups = [group for group in Group if sizes[group]]
    group = next((one for one in groups if one == request.GET.get("group")), groups[0])
    page = Paginator([word for word in words if word.group == group], _WORDS_A_PAGE).get_page(request.GET.get("page"))
    if request.method == "POST":
        kept, every = set(_numbers(request, "keep")), request.POST.get("every")
        ticks = {word.position: word.position in kept for word in page}
        if every:
            ticks = {word.position: every == "tick" for word in words if word.group == group}
        drafts.set_ticks(draft, ticks)
        if "add" in request.POST:
            return _confirm(request, draft)
        place = {"group": request.POST.get("group", group), "page": request.POST.get("page", page.number)}
        return redirect(f"{request.path}?{urlencode(place | {'page': 1} if 'group' in request.POST else place)}")
    ticked = Counter(word.group for word in words if word.ticked)
    context = {
        "draft": draft,
        "group": group,
        "page": page,
        "is_fixed": group in CANNOT_BE_ADDED,
        "tabs": [(one, sizes[one], None if one in CANNOT_BE_ADDED else ticked[one]) for one in groups],
    }
    return render(request, "wordlists/preview.html", context)


def _confirm(request: PairRequest, draft: Draft) -> HttpResponse:
    count = drafts.confirm(draft, request.user)
    if draft.job is None:
        messages.success(request, str(services.WANTED.wording) % {"count": count})
    return redirect("wordlists:index", draft.pair.slug)


@pair_view(Ability.MANAGE)
@require_POST
def remove(request: PairRequest, pair: Pair) -> HttpResponse:
    ids = None if "all" in request.POST else _numbers(request, "word")
    if ids == []:
        raise InputError(_("Tick the words to remove first."))
    count = services.remove_words(pair, ids, by=request.user)
    messages.success(request, str(services.REMOVED.wording) % {"count": count})
    return redirect("wordlists:index", pair.slug)
