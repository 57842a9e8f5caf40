from copy import copy
from datetime import timedelta

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from curation.core.access import Audience, UserRequest, site_view
from curation.core.forms import bound
from curation.jobs.models import Job
from curation.pairs import editing, selectors, services
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.forms import NewPairForm, SettingsForm
from curation.pairs.models import Pair
from curation.pairs.overview import overview_of
from curation.training.selectors import status_of
from inference.errors import InputError


@site_view(Audience.ANYONE)
def home(request: UserRequest) -> HttpResponse:
    return render(request, "pairs/home.html", {"accesses": selectors.accesses_of(request.user)})


@site_view(Audience.SITE_ADMINS)
def create(request: UserRequest) -> HttpResponse:
    form = bound(NewPairForm, request)
    if form.is_valid():
        try:
            return redirect(services.create_pair(**form.cleaned_data, creator=request.user))
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "pairs/create.html", {"form": form})


@pair_view(Ability.VISIT)
def overview(request: PairRequest, pair: Pair) -> HttpResponse:
    troubled = Q(state=Job.State.FAILED) | Q(attempts__gt=1)
    recent = Q(created_at__gt=timezone.now() - timedelta(days=3))
    context = {
        "overview": overview_of(pair),
        "status": lambda: status_of(pair),
        "jobs": pair.jobs.filter(troubled & recent)[:5],
    }
    return render(request, "pairs/overview.html", context)


@pair_view(Ability.MANAGE)
def settings(request: PairRequest, pair: Pair) -> HttpResponse:
    # A copy, because validating a model form changes its instance.
    form = bound(SettingsForm, request, instance=copy(pair))
    if form.is_valid():
        try:
            editing.update_pair(copy(pair), request.user, **form.cleaned_data)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, _("The settings are saved."))
            return redirect("pairs:settings", pair.slug)
    return render(request, "pairs/settings.html", {"form": form})


@pair_view(Ability.MANAGE)
@require_POST
def delete(request: PairRequest, pair: Pair) -> HttpResponse:
    if request.POST.get("slug", "").strip().lower() != pair.slug:
        raise InputError(_("To delete this pair, type %(slug)s.") % {"slug": pair.slug})
    editing.delete_pair(pair)
    messages.success(request, _("The pair is deleted."))
    return redirect("home")
