"""Inviting people into a pair, and changing their place in it."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts import services as accounts
from curation.accounts.models import User
from curation.dictionary.history import event_kind
from curation.pairs.access import ROLE_ABILITIES, Ability, Access, pairs_for
from curation.pairs.models import Dialect, Invitation, Membership, Pair, Role
from inference.errors import InputError

MAX_INVITATION_USES = 10_000
MAX_INVITATION_DAYS = 365
MAX_GUESTS = 100

INVITATION_CLOSED = gettext_lazy("This invitation has expired or been used up. Ask for a new one.")
MEMBER_CHANGED = event_kind("pairs.member", gettext_lazy("Changed the role or access of member %(member)s"))
RESET_ISSUED = event_kind("pairs.reset", gettext_lazy("Issued a reset link for member %(member)s"))


def invite(pair: Pair, by: User | None, *, role: str = Role.SPEAKER, max_uses: int = 30, days: int = 30) -> Invitation:
    expires_at = timezone.now() + timedelta(days=days)
    return Invitation.objects.create(pair=pair, role=role, max_uses=max_uses, expires_at=expires_at, created_by=by)


def revoke(invitation: Invitation) -> None:
    invitation.revoked = True
    invitation.save(update_fields=["revoked"])


def require_open(invitation: Invitation) -> None:
    if not invitation.is_open:
        raise InputError(str(INVITATION_CLOSED))


@transaction.atomic
def join(invitation: Invitation, user: User) -> Membership:
    """A member who follows a link keeps their place, and gains a role only if it loses them nothing."""
    membership = Membership.objects.filter(pair=invitation.pair, user=user).first()
    if membership and not membership.is_active:
        raise InputError(_("You were removed from this dictionary. Ask its administrator."))
    if membership and not ROLE_ABILITIES[membership.role] < ROLE_ABILITIES[invitation.role]:
        return membership
    require_open(Invitation.objects.select_for_update().get(pk=invitation.pk))
    Invitation.objects.filter(pk=invitation.pk).update(uses=F("uses") + 1)
    membership = membership or Membership(pair=invitation.pair, user=user, invitation=invitation)
    membership.role = invitation.role
    membership.save()
    return membership


def consent(membership: Membership, *, dialect: Dialect | None, credit_by_name: bool) -> None:
    if not membership.has_consented:
        membership.consented_licence, membership.consented_at = membership.pair.licence, timezone.now()
    membership.dialect, membership.credit_by_name = dialect, credit_by_name
    membership.save(update_fields=["consented_licence", "consented_at", "dialect", "credit_by_name"])


def membership_of(access: Access, user: User) -> Membership:
    """A site administrator may act in every pair, and becomes its member on first doing so."""
    if access.membership:
        return access.membership
    assert user.is_superuser
    fields = {"role": Role.ADMIN, "is_active": True}
    return Membership.objects.update_or_create(pair=access.pair, user=user, defaults=fields)[0]


@transaction.atomic
def add_guest(facilitator: Membership, name: str, dialect: Dialect | None) -> Membership:
    """Someone without a phone, who has given their consent to the facilitator."""
    if facilitator.guests.count() >= MAX_GUESTS:
        raise InputError(_("One person can add at most %(most)d speakers.") % {"most": MAX_GUESTS})
    user = accounts.create_user(name, password=None)
    guest = Membership.objects.create(pair=facilitator.pair, user=user, role=Role.SPEAKER, facilitator=facilitator)
    consent(guest, dialect=dialect, credit_by_name=False)
    return guest


@transaction.atomic
def change_member(membership: Membership, by: User, *, role: str, is_active: bool) -> None:
    """Removing someone takes away their access, and leaves their answers."""
    if membership.user_id == by.pk and not by.is_superuser and (role != Role.ADMIN or not is_active):
        raise InputError(_("Ask another administrator to change your own role."))
    membership.role, membership.is_active = role, is_active
    membership.save(update_fields=["role", "is_active"])
    if role != Role.ADMIN or not is_active:
        # Or they could let themselves back in with a link of their own.
        membership.pair.invitations.filter(created_by=membership.user).exclude(role=Role.SPEAKER).update(revoked=True)
    MEMBER_CHANGED.log(membership.pair, by, member=membership.pk, role=role, is_active=is_active)


def issue_reset_link(membership: Membership, by: User) -> str:
    """The link opens the whole account, so its issuer must already manage all that the account can reach."""
    user = membership.user
    assert user is not None
    beyond = user.memberships.filter(is_active=True).exclude(pair__in=pairs_for(by, Ability.MANAGE))
    if not by.is_superuser and (user.is_superuser or beyond.exists()):
        raise InputError(_("This person also works in other dictionaries. Ask a site administrator for the link."))
    RESET_ISSUED.log(membership.pair, by, member=membership.pk)
    return accounts.reset_link(user)
