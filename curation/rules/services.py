from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.history import event_kind
from curation.pairs.models import Pair
from curation.rules import selectors
from curation.rules.entries import Entry
from curation.rules.findings import Findings
from curation.rules.models import RuleSet
from inference.errors import InputError

MAX_RULES = 500

ADDED = event_kind("rules.added", gettext_lazy("Added the rule %(name)s"))
CHANGED = event_kind("rules.changed", gettext_lazy("Changed the rule %(old)s to %(name)s"))
DELETED = event_kind("rules.deleted", gettext_lazy("Deleted the rule %(name)s"))
ADOPTED = event_kind("rules.adopted", gettext_lazy("Added ready-made rules: %(count)s"))


def add_rule(pair: Pair, entry: Entry, *, by: User | None = None) -> None:
    Findings(pair).trial(entry)  # refuses a rule that is too slow on this pair's words
    with _editing(pair) as entries:
        entries.append(entry)
        ADDED.log(pair, by, name=entry.name)


def change_rule(pair: Pair, rule_id: str, entry: Entry, *, by: User | None = None) -> None:
    Findings(pair).trial(entry)
    with _editing(pair) as entries:
        old = selectors.find_entry(entries, rule_id)
        entries[entries.index(old)] = entry
        CHANGED.log(pair, by, old=old.name, name=entry.name)


def delete_rule(pair: Pair, rule_id: str, *, by: User | None = None) -> None:
    with _editing(pair) as entries:
        entry = selectors.find_entry(entries, rule_id)
        entries.remove(entry)
        DELETED.log(pair, by, name=entry.name)


def move_rule(pair: Pair, rule_id: str, place: int) -> None:
    """Places count from 1. One beyond either end means that end."""
    with _editing(pair) as entries:
        entry = selectors.find_entry(entries, rule_id)
        entries.remove(entry)
        entries.insert(min(max(place - 1, 0), len(entries)), entry)


def load_preset(pair: Pair, *, by: User | None = None) -> int:
    """Adds those of the preset's rules that are missing, and returns how many."""
    if not (preset := selectors.preset_of(pair)):
        raise InputError(_("There is no ready-made set of rules for these languages."))
    return _add_missing(pair, preset, by)


def adopt_suggestions(pair: Pair, *, by: User | None = None) -> int:
    return _add_missing(pair, Findings(pair).suggestions(), by)


def _add_missing(pair: Pair, offered: Sequence[Entry], by: User | None) -> int:
    with _editing(pair) as entries:
        if missing := selectors.not_among(offered, entries):
            entries += missing
            ADOPTED.log(pair, by, count=len(missing))
    return len(missing)


@contextmanager
def _editing(pair: Pair) -> Iterator[list[Entry]]:
    """The pair's rules, locked. What is done to the list is checked and saved."""
    with transaction.atomic():
        preset = [asdict(entry) for entry in selectors.preset_of(pair)]
        stored, _created = RuleSet.objects.select_for_update().get_or_create(pair=pair, defaults={"rules": preset})
        entries = [Entry(**fields) for fields in stored.rules]
        yield entries
        if len({entry.id for entry in entries}) < len(entries):
            raise InputError(_("This rule is in the list already."))
        if len(entries) > MAX_RULES:
            raise InputError(_("A language pair can have at most %(count)s rules.") % {"count": MAX_RULES})
        stored.rules = [asdict(entry) for entry in entries]
        stored.save()
