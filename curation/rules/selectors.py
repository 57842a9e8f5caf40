from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.core.cache import caches
from django.db.models import Count, Sum
from django.http import Http404

from curation.dictionary.selectors import known_pairs, known_translations
from curation.pairs.models import Pair
from curation.rules.entries import Entry
from curation.rules.models import RuleSet
from inference.errors import InputError
from inference.lexicon.base import Rule
from inference.lexicon.rules.matching import translations_by_word
from inference.lexicon.rules.mining import mine_rules
from inference.lexicon.rules.presets import PRESETS
from inference.lexicon.rules.records import Record, RuleTester

EXAMPLES = 12
_KEPT_SECONDS = 60

_T = TypeVar("_T")


@dataclass(frozen=True)
class Tested:
    entry: Entry
    # None, with the reason in `problem`, for a rule that ran out of time.
    record: Record | None
    problem: str = ""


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


def try_rule(pair: Pair, entry: Entry) -> Record:
    return RuleTester(_known_words(pair)).record(entry.rule, EXAMPLES)


def with_records(pair: Pair, entries: Sequence[Entry]) -> list[Tested]:
    tester = RuleTester(_known_words(pair))

    def tested(entry: Entry) -> Tested:
        try:
            return Tested(entry, tester.record(entry.rule, examples=1))
        except InputError as error:
            return Tested(entry, None, str(error))

    return [tested(entry) for entry in entries]


def suggestions_for(pair: Pair) -> list[Entry]:
    """Mined rules that the pair does not have yet, most useful first."""
    mined = _remembered(pair, "mined", lambda: mine_rules(_known_words(pair)))
    return not_among([Entry.of(each.rule) for each in mined], entries_of(pair))


def _known_words(pair: Pair) -> dict[str, list[str]]:
    return _remembered(pair, "known", lambda: translations_by_word(known_pairs(pair)))


def _remembered(pair: Pair, name: str, compute: Callable[[], _T]) -> _T:
    """The workbench asks at every keystroke, so an answer is kept until the known pairs change."""
    state = known_translations(pair).aggregate(count=Count("*"), ids=Sum("id"))
    key = f"rules:{name}:{pair.pk}:{state['count']}:{state['ids']}"
    return caches["process"].get_or_set(key, compute, _KEPT_SECONDS)  # type: ignore[return-value]
