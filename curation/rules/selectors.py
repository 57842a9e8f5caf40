from collections.abc import Sequence

from django.http import Http404

from curation.pairs.models import Pair
from curation.rules.entries import Entry
from curation.rules.models import RuleSet
from inference.lexicon.base import Rule
from inference.lexicon.rules.presets import PRESETS


def preset_of(pair: Pair) -> list[Entry]:
    return [Entry.of(rule) for rule in PRESETS.get((pair.source_code, pair.target_code), ())]


def entries_of(pair: Pair) -> list[Entry]:
    stored = RuleSet.objects.filter(pair=pair).first()
    return [Entry(**fields) for fields in stored.rules] if stored else preset_of(pair)


def rules_of(pair: Pair) -> list[Rule]:
    return [entry.rule for entry in entries_of(pair)]


def find_entry(entries: Sequence[Entry], rule_id: str) -> Entry:
    for entry in entries:
        if entry.id == rule_id:
            return entry
    raise Http404


def not_among(entries: Sequence[Entry], others: Sequence[Entry]) -> list[Entry]:
    taken = {other.id for other in others}
    return [entry for entry in entries if entry.id not in taken]
