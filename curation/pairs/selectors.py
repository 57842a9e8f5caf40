from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from curation.pairs.access import Access, access_with, pairs_for
from curation.pairs.languages import language_code
from curation.pairs.models import Membership, Pair
from inference.errors import InputError


def find_pair(source: str, target: str) -> Pair:
    """The real pair of these languages or, where there is only that, the demo."""
    pairs = Pair.objects.filter(source_code=language_code(source), target_code=language_code(target))
    if pair := pairs.order_by("is_demo").first():
        return pair
    known = ", ".join(Pair.objects.values_list("slug", flat=True)) or "–"
    raise InputError(
        _("There is no pair from %(source)s to %(target)s. Pairs here: %(known)s")
        % {"source": source, "target": target, "known": known}
    )


def accesses_of(user: Any) -> list[Access]:
    """Every pair that this user may open, their own first."""
    joined = {member.pair_id: member for member in Membership.objects.filter(user__pk__in=[user.pk], is_active=True)}
    accesses = [access_with(pair, joined.get(pair.pk), user) for pair in pairs_for(user)]
    return sorted(filter(None, accesses), key=lambda access: access.membership is None)


def members_of(pair: Pair) -> QuerySet[Membership]:
    return pair.memberships.filter(user__isnull=False).select_related("user", "dialect", "facilitator__user")
