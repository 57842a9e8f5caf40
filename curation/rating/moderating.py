"""What a moderator may decide about sentences. Either decision can be taken back, and loses no answer."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.history import event_kind
from curation.dictionary.models import Status
from curation.rating.models import Correction, Item
from curation.rating.settling import settle
from inference.errors import InputError

DECISIONS = (Status.ACCEPTED, Status.REJECTED, "")

WITHDREW = event_kind("rating.withdrew", gettext_lazy("Withdrew sentence %(item)s from the speakers"))
RESTORED = event_kind("rating.restored", gettext_lazy("Gave sentence %(item)s back to the speakers"))
DECIDED = event_kind("rating.decided", gettext_lazy("Decided on a correction of sentence %(item)s"))


@transaction.atomic
def withdraw(item: Item, by: User, *, is_withdrawn: bool) -> None:
    """Its ratings leave the report, and its corrections the corpus."""
    item.is_withdrawn = is_withdrawn
    item.save(update_fields=["is_withdrawn"])
    (WITHDREW if is_withdrawn else RESTORED).log(item.pair, by, item=item.pk)
    settle(item.pair, [item.pk])


@transaction.atomic
def decide(correction: Correction, by: User, *, decision: str) -> None:
    """An empty `decision` leaves it to the speakers again."""
    if decision not in DECISIONS:
        raise InputError(_("Accept it, reject it, or leave it to the speakers."))
    is_own = correction.votes.filter(typed=True, answer__card__voter__hand__user=by).exists()
    if decision == Status.ACCEPTED and is_own:
        raise InputError(_("You wrote this correction, so someone else has to accept it."))
    item = Item.objects.select_for_update(no_key=True).get(pk=correction.item_id)
    correction.decision = decision
    correction.save(update_fields=["decision"])
    DECIDED.log(item.pair, by, item=item.pk, decision=decision)
    settle(item.pair, [item.pk])
