from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from curation.classifying.models import language_name
from curation.core.forms import bound
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.texts import checking, downloads, services, uploads
from curation.texts.forms import RemedyForm, SentencesForm, TextForm
from curation.texts.models import Corpus, Sentence
from curation.texts.selectors import corpora_of, suspects_of
from curation.texts.writing import FORMATS

_SETTLED = {
    "remove": gettext_lazy("Lines removed: %(count)s."),
    "swap": gettext_lazy("Lines turned round: %(count)s."),
    "keep": gettext_lazy("Lines kept: %(count)s."),
}


@pair_view(Ability.MANAGE)
def index(request: PairRequest, pair: Pair) -> HttpResponse:
    forms = {"parallel": SentencesForm(prefix="parallel"), "text": TextForm(prefix="text")}
    if (kind := request.POST.get("kind")) in forms:
        form = forms[kind] = type(forms[kind])(request.POST, request.FILES, prefix=kind)
        if form.is_valid():
            started = timezone.now()
            corpus = uploads.add_upload(pair, kind=kind, by=request.user, **form.cleaned_data)
            if corpus.created_at < started:
                messages.info(request, _("This text is here already."))
            else:
                messages.success(request, _("Added. The next model will learn from it."))
            return redirect("texts:corpus", pair.slug, corpus.pk)
    return render(request, "texts/index.html", {"corpora": corpora_of(pair), "forms": forms})


@pair_view(Ability.MANAGE)
def corpus(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    corpus = get_object_or_404(corpora_of(pair), pk=pk)
    rows = corpus.counts.order_by("id") if corpus.kind == Corpus.Kind.COUNTS else corpus.sentences.all()
    page = Paginator(rows, 25).get_page(request.GET.get("page"))
    context = {"corpus": corpus, "page": page, "formats": FORMATS, "check": checking.latest_check(corpus)}
    return render(request, "texts/corpus.html", context)


@pair_view(Ability.MANAGE)
@require_POST
def check(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    checking.start_check(get_object_or_404(corpora_of(pair), pk=pk), by=request.user)
    return redirect("texts:corpus", pair.slug, pk)


@pair_view(Ability.MANAGE)
def suspects(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    corpus, form = get_object_or_404(corpora_of(pair), pk=pk), bound(RemedyForm, request)
    if form.is_valid():
        remedy, ids = form.cleaned_data["remedy"], None if form.cleaned_data["all"] else form.cleaned_data["ids"]
        if count := checking.settle(corpus, remedy, ids, by=request.user):
            messages.success(request, _SETTLED[remedy] % {"count": count})
        else:
            messages.info(request, _("Tick the lines first."))
        return redirect("texts:suspects" if corpus.suspects else "texts:corpus", pair.slug, pk)
    page = Paginator(suspects_of(corpus), 50).get_page(request.GET.get("page"))
    swapped = suspects_of(corpus).filter(finding=Sentence.Finding.SWAPPED).count()
    rows = [(row, row.looks_like and language_name(pair, row.looks_like)) for row in page]
    context = {"corpus": corpus, "page": page, "rows": rows, "swapped": swapped, "wrong": corpus.suspects - swapped}
    return render(request, "texts/suspects.html", context)


@pair_view(Ability.MANAGE)
def download(request: PairRequest, pair: Pair, pk: int) -> HttpResponseBase:
    return downloads.corpus_response(get_object_or_404(corpora_of(pair), pk=pk), request.GET.get("format", "tsv"))


@pair_view(Ability.MANAGE)
@require_POST
def remove(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    services.remove_corpus(get_object_or_404(corpora_of(pair), pk=pk), by=request.user)
    messages.success(request, _("Removed. The next model will be trained without it."))
    return redirect("texts:index", pair.slug)
