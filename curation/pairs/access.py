"""Who may do what in a language pair. Every page and endpoint of a pair states its rule through this module."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import wraps
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from curation.core.access import UserRequest, View, refuse
from curation.core.api import APIView
from curation.core.prepared import Blank, Prepared
from curation.pairs.models import Membership, Pair, Role


class Ability(StrEnum):
    READ = auto()  # the dictionary; also anyone's, once the pair is public
    VISIT = auto()  # whatever every member may do
    ANSWER = auto()
    RESEARCH = auto()  # reports and exports
    MODERATE = auto()
    MANAGE = auto()


_EVERY_MEMBER = frozenset({Ability.READ, Ability.VISIT})
ROLE_ABILITIES: dict[str, frozenset[Ability]] = {
    Role.SPEAKER: _EVERY_MEMBER | {Ability.ANSWER},
    Role.RESEARCHER: _EVERY_MEMBER | {Ability.RESEARCH},
    Role.MODERATOR: _EVERY_MEMBER | {Ability.ANSWER, Ability.RESEARCH, Ability.MODERATE},
    Role.ADMIN: frozenset(Ability),
}


@dataclass(frozen=True)
class Access:
    pair: Pair
    # None for a stranger, and for a site administrator who has not joined the pair.
    membership: Membership | None
    abilities: frozenset[Ability]

    def may_change(self, user: Any, made: Any) -> bool:
        """What a researcher has made is theirs to change or delete, and an administrator's."""
        return Ability.MANAGE in self.abilities or made.created_by_id == user.pk


class PairRequest(UserRequest):
    """The type of a request that passed `pair_view`. Under Ability.READ its user may be anonymous."""

    access: Access


_MEMBERSHIP = Prepared(
    Membership.objects.filter(user=Blank("user"), pair__slug=Blank("slug"), is_active=True).select_related("pair")
)


def access_to(slug: str, user: Any) -> Access | None:
    """None where the pair does not exist or is hidden from this user: the two must look alike."""
    membership = None
    if user.is_authenticated and (membership := _MEMBERSHIP.first(user=user.pk, slug=slug)):
        membership.user = user
    pair = membership.pair if membership else Pair.objects.filter(slug=slug).first()
    return access_with(pair, membership, user) if pair else None


def access_with(pair: Pair, membership: Membership | None, user: Any) -> Access | None:
    if user.is_superuser:
        return Access(pair, membership, frozenset(Ability))
    if membership:
        return Access(pair, membership, ROLE_ABILITIES[membership.role])
    return Access(pair, None, frozenset({Ability.READ})) if pair.is_public else None


def pairs_for(user: Any, ability: Ability = Ability.READ) -> QuerySet[Pair]:
    if user.is_superuser:
        return Pair.objects.all()
    roles = [role for role, abilities in ROLE_ABILITIES.items() if ability in abilities]
    joined = Membership.objects.filter(user__pk__in=[user.pk], is_active=True, role__in=roles).values("pair")
    return Pair.objects.filter(Q(pk__in=joined) | Q(is_public=True) if ability is Ability.READ else Q(pk__in=joined))


def pair_view(reads: Ability, *, writes: Ability | None = None) -> Callable[[View], View]:
    """Turns the URL's `slug` into the view's `pair`. A POST needs `writes`, which defaults to `reads`."""
    writes = writes or reads

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: PairRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
            access = access_to(slug, request.user)
            if access is None and request.user.is_authenticated:
                raise Http404
            if access is None or (reads if request.method in SAFE_METHODS else writes) not in access.abilities:
                return refuse(request)
            request.access = access
            return view(request, access.pair, **kwargs)

        guarded.reads, guarded.writes = reads, writes  # type: ignore[attr-defined]
        return guarded

    return decorate


def with_consent(view: View) -> View:
    """Goes under `pair_view`. It hands the view a `member` who has agreed to the licence, asking them first if not."""

    @wraps(view)
    def guarded(request: PairRequest, pair: Pair, **kwargs: Any) -> HttpResponseBase:
        member = request.access.membership
        if member is None or not member.has_consented:
            return redirect(reverse("pairs:me", args=[pair.slug], query={"next": request.get_full_path()}))
        return view(request, pair, member, **kwargs)

    return guarded


def access_of(request: HttpRequest) -> Access | None:
    return getattr(request, "access", None)


class PairAPIView(APIView):
    """An endpoint under pairs/<slug>/. It sets `self.pair` and `self.access` before any handler runs."""

    reads = Ability.MANAGE
    writes = Ability.MANAGE
    access: Access
    pair: Pair

    def check_permissions(self, request: Request) -> None:
        access = access_to(self.kwargs["slug"], request.user)
        if access is None and request.user.is_authenticated:
            raise Http404
        if access is None or (self.reads if request.method in SAFE_METHODS else self.writes) not in access.abilities:
            self.permission_denied(request)
        self.access, self.pair = access, access.pair
