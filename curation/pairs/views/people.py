from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from curation.accounts.forms import NewAccountForm
from curation.accounts.services import create_user
from curation.core.access import Audience, UserRequest, site_view
from curation.core.errors import error_response
from curation.core.forms import bound
from curation.pairs import people, selectors
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.forms import ConsentForm, InvitationForm, MemberForm
from curation.pairs.models import Invitation, Pair, Role


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _shared(link: str) -> dict[str, object]:
    return {
        "link": link,
        "qr_code": segno.make(link, error="m").svg_data_uri(scale=6, light="white"),
        "phones_cannot_reach": _is_loopback(urlsplit(settings.PUBLIC_URL).hostname or ""),
    }


@pair_view(Ability.MANAGE)
def index(request: PairRequest, pair: Pair) -> HttpResponse:
    form = bound(InvitationForm, request)
    if form.is_valid():
        return redirect("pairs:invitation", pair.slug, people.invite(pair, request.user, **form.cleaned_data).pk)
    context = {
        "form": form,
        "invitations": pair.invitations.filter(revoked=False, expires_at__gt=timezone.now()),
        "page": Paginator(selectors.members_of(pair), 100).get_page(request.GET.get("page")),
    }
    return render(request, "pairs/people.html", context)


@pair_view(Ability.MANAGE)
def invitation(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    invitation = get_object_or_404(pair.invitations, pk=pk)
    if request.method == "POST":
        people.revoke(invitation)
        messages.success(request, _("The link no longer works. Those who joined with it stay."))
        return redirect("pairs:people", pair.slug)
    return render(request, "pairs/invitation.html", {"invitation": invitation, **_shared(invitation.url)})


@pair_view(Ability.MANAGE)
def member(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    member = get_object_or_404(selectors.members_of(pair), pk=pk)
    form = bound(MemberForm, request, initial={"role": member.role, "is_active": member.is_active})
    if form.is_valid():
        people.change_member(member, request.user, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("pairs:people", pair.slug)
    return render(request, "pairs/member.html", {"member": member, "form": form})


@pair_view(Ability.MANAGE)
@require_POST
@never_cache
def reset_link(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    member = get_object_or_404(selectors.members_of(pair), pk=pk)
    link = people.issue_reset_link(member, request.user)
    return render(request, "pairs/reset_link.html", {"member": member, **_shared(link)})


@site_view(Audience.ANYONE)
def join(request: UserRequest, key: str) -> HttpResponse:
    invitation = Invitation.objects.select_related("pair").filter(key=key).first()
    signed_in = request.user.is_authenticated
    # People keep the link that they were sent, and use it to come back.
    is_member = bool(invitation and signed_in and request.user.memberships.filter(pair=invitation.pair).exists())
    if invitation and is_member and not invitation.is_open:
        return redirect(invitation.pair)
    if not invitation or not invitation.is_open:
        return error_response(request, str(people.INVITATION_CLOSED), 404)
    answers = invitation.role != Role.RESEARCHER
    account = None if signed_in else bound(NewAccountForm, request)
    consent = bound(ConsentForm, request, pair=invitation.pair) if answers and not is_member else None
    if request.method == "POST" and all(form.is_valid() for form in (account, consent) if form):
        with transaction.atomic():
            user = create_user(**account.cleaned_data) if account else request.user
            membership = people.join(invitation, user)
            if consent:
                people.consent(membership, **consent.choices())
        if account:
            get_adapter().login(request, user)
        return redirect("speaking:check" if membership.role == Role.SPEAKER else "pairs:overview", invitation.pair.slug)
    context = {"invitation": invitation, "account": account, "consent": consent, "is_member": is_member}
    return render(request, "pairs/join.html", context)


@pair_view(Ability.ANSWER)
def me(request: PairRequest, pair: Pair) -> HttpResponse:
    current = request.access.membership
    initial = current and {
        "dialect": current.dialect_id,
        "agreed": current.has_consented,
        "credit_by_name": current.credit_by_name,
    }
    form = bound(ConsentForm, request, pair=pair, initial=initial)
    if form.is_valid():
        people.consent(people.membership_of(request.access, request.user), **form.choices())
        onward = request.GET.get("next", "")
        is_ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
        return redirect(onward if is_ours else pair)
    return render(request, "pairs/me.html", {"form": form})
