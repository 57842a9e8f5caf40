"""Changing and deleting a pair."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.bulk import delete_unreferenced, unreferenced
from curation.dictionary.history import event_kind
from curation.dictionary.models import Origin
from curation.dictionary.services import resort
from curation.pairs.models import MAX_LABEL_LENGTH, Pair
from inference.errors import InputError
from inference.text import clean, word_key

SETTINGS_CHANGED = event_kind("pairs.settings", gettext_lazy("Changed the settings"))
SETTINGS = [
    "description",
    "licence",
    "is_public",
    "lends_to_models",
    "source_name",
    "target_name",
    "special_letters",
    "source_alphabet",
    "target_alphabet",
]


def update_pair(
    pair: Pair, by: User, *, dialects: Sequence[str] | None = None, labels: Sequence[str] | None = None, **settings: Any
) -> None:
    changes = {name: value for name, value in settings.items() if value != getattr(pair, name)}
    with transaction.atomic():
        for name, value in changes.items():
            setattr(pair, name, value)
        pair.save(update_fields=changes)
        if dialects is not None:
            _set_names(pair.dialects, dialects)
        if labels is not None:
            _set_names(pair.labels, labels)
        SETTINGS_CHANGED.log(pair, by, **changes)
    if changes.keys() & {"source_alphabet", "target_alphabet"}:
        resort(pair)


def _set_names(rows: Any, names: Sequence[str]) -> None:
    """Make a pair's dialects or labels these, without dropping one that something still refers to."""
    wanted = {word_key(name): clean(name) for name in names if clean(name)}
    if any(len(name) > MAX_LABEL_LENGTH for name in wanted.values()):
        raise InputError(_("A name may have at most %(most)d characters.") % {"most": MAX_LABEL_LENGTH})
    existing = list(rows.all())
    kept = {word_key(row.name) for row in existing} & wanted.keys()
    for row in existing:
        if word_key(row.name) not in kept:
            if not unreferenced(rows.filter(pk=row.pk)).exists():
                raise InputError(_("“%(name)s” is in use, so it cannot be removed.") % {"name": row.name})
            row.delete()
    for key, name in wanted.items():
        if key not in kept:
            rows.create(name=name)


@transaction.atomic
def delete_pair(pair: Pair) -> None:
    """For a demo or a false start. A community's answers cannot be collected twice, so they are never deleted."""
    answered = pair.translations.exclude(votes_for=0, votes_against=0), pair.rating_items.filter(cards__state="answer")
    if not pair.is_demo and any(rows.exists() for rows in answered):
        raise InputError(_("Speakers have answered in this dictionary, so it cannot be deleted."))
    # Django's cascade would load every word and translation.
    Origin.objects.filter(translation__in=pair.translations.all()).delete()
    delete_unreferenced(pair.translations.all())
    delete_unreferenced(pair.words.all())
    pair.delete()
