"""The people for whom a member types, on one phone."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from curation.core.forms import bound
from curation.pairs import people
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.forms import CONSENT
from curation.pairs.models import Licence, Membership, Pair
from curation.speaking.forms import GuestForm
from curation.speaking.selectors import guests_of


@pair_view(Ability.ANSWER)
@never_cache
def workshop(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(GuestForm, request, pair=pair)
    if form.is_valid():
        with transaction.atomic():
            facilitator = people.membership_of(request.access, request.user)
            guest = people.add_guest(facilitator, form.cleaned_data["name"], form.cleaned_data["dialect"])
            people.consent(guest, **form.choices())
        return redirect(reverse("speaking:check", args=[pair.slug], query={"speaker": guest.pk}))
    context = {"form": form, "guests": guests_of(pair, request.user), "terms": CONSENT[Licence(pair.licence)]}
    return render(request, "speaking/workshop.html", context)


def _guest(request: PairRequest, pair: Pair, pk: int) -> Membership:
    return get_object_or_404(guests_of(pair, request.user), pk=pk)


@pair_view(Ability.ANSWER)
@require_POST
def renew_consent(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    guest = _guest(request, pair, pk)
    people.consent(guest, dialect=guest.dialect, credit_by_name=guest.credit_by_name)
    return redirect("speaking:workshop", pair.slug)


@pair_view(Ability.ANSWER)
@require_POST
def remove_guest(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    guest = _guest(request, pair, pk)
    people.change_member(guest, request.user, role=guest.role, is_active=False)
    return redirect("speaking:workshop", pair.slug)
