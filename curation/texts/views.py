from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair
from curation.texts import downloads, services, uploads
from curation.texts.forms import SentencesForm, TextForm
from curation.texts.models import Corpus
from curation.texts.selectors import corpora_of
from curation.texts.writing import FORMATS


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
    return render(request, "texts/corpus.html", {"corpus": corpus, "page": page, "formats": FORMATS})


@pair_view(Ability.MANAGE)
def download(request: PairRequest, pair: Pair, pk: int) -> HttpResponseBase:
    return downloads.corpus_response(get_object_or_404(corpora_of(pair), pk=pk), request.GET.get("format", "tsv"))


@pair_view(Ability.MANAGE)
@require_POST
def remove(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    services.remove_corpus(get_object_or_404(corpora_of(pair), pk=pk), by=request.user)
    messages.success(request, _("Removed. The next model will be trained without it."))
    return redirect("texts:index", pair.slug)
