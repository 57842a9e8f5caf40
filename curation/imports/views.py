from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from curation.core.forms import bound
from curation.imports import services
from curation.imports.forms import PreviewForm, UploadForm
from curation.imports.models import Upload
from curation.imports.selectors import rejected_rows_of, uploads_of
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Licence, Pair
from inference.errors import InputError


@pair_view(Ability.MANAGE)
def index(request: PairRequest, pair: Pair) -> HttpResponseBase:
    form = bound(UploadForm, request)
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            return redirect(services.receive(pair, file.read(), file.name, by=request.user))
        except InputError as error:
            form.add_error("file", f"{file.name}: {error}")
    context = {
        "form": form,
        "page": Paginator(uploads_of(pair).defer("preview"), 20).get_page(request.GET.get("page")),
        "most_megabytes": settings.MAX_UPLOAD_BYTES // 2**20,
    }
    return render(request, "imports/index.html", context)


@pair_view(Ability.MANAGE)
def detail(request: PairRequest, pair: Pair, pk: int) -> HttpResponseBase:
    upload = get_object_or_404(uploads_of(pair), pk=pk)
    form = None
    if upload.state == Upload.State.PENDING and upload.preview and not upload.is_busy:
        form = bound(PreviewForm, request, upload=upload)
        if form.is_valid():
            _act(request, upload, form)
    if request.method == "POST" and not (form and form.errors):
        return redirect(upload)
    licences = [licence for licence in Licence.values if licence != Licence.RESERVED]
    context = {"upload": upload, "preview": upload.preview, "form": form, "licences": [*licences, "MIT"]}
    return render(request, "imports/detail.html", context)


def _act(request: PairRequest, upload: Upload, form: PreviewForm) -> None:
    action = request.POST.get("action")
    if action == "import" and not form.reading_changed:
        services.confirm(upload, form.terms(), by=request.user)
        return
    services.choose(upload, form.choices(swap=action == "swap"), terms=form.terms(), by=request.user)
    if action == "import":
        messages.warning(request, _("You changed how the file is read. Look at the new preview, then import."))


@pair_view(Ability.MANAGE)
@require_POST
def undo(request: PairRequest, pair: Pair, pk: int) -> HttpResponseBase:
    return redirect(services.undo(get_object_or_404(uploads_of(pair), pk=pk), by=request.user))


@pair_view(Ability.MANAGE)
@require_POST
def discard(request: PairRequest, pair: Pair, pk: int) -> HttpResponseBase:
    services.discard(get_object_or_404(uploads_of(pair), pk=pk))
    return redirect("imports:index", pair.slug)


@pair_view(Ability.MANAGE)
@require_safe
def rejected(request: PairRequest, pair: Pair, pk: int) -> HttpResponseBase:
    return rejected_rows_of(get_object_or_404(uploads_of(pair), pk=pk))
