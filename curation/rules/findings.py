"""What the known pairs say of rules: each rule's record, and the rules that can be mined.

On a large dictionary both take seconds, so they are stored, and pages leave the work to a job.
"""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property

from django.core.cache import caches
from django.db.models import Count, Sum
from django.utils.translation import gettext_lazy as _

from curation.dictionary.selectors import known_pairs, known_translations
from curation.jobs.models import Job
from curation.jobs.selectors import is_idle, jobs_of
from curation.jobs.services import Running, job
from curation.pairs.models import Pair
from curation.rules.entries import Entry
from curation.rules.models import StoredFindings
from curation.rules.selectors import entries_of, not_among
from inference.errors import InputError
from inference.lexicon.rules.matching import translations_by_word
from inference.lexicon.rules.mining import mine_rules
from inference.lexicon.rules.records import Record, RuleTester

# Known pairs. Up to here the work takes less than half a second.
LARGE = 2000
EXAMPLES = 12
_LOCK = "rule findings"
_WORDS_KEPT_SECONDS = 60
_STORED_FIELDS = ["edition", "mined", "records"]


@dataclass(frozen=True)
class Tested:
    entry: Entry
    # None, with the reason in `problem`, for a rule that ran out of time.
    record: Record | None
    problem: str = ""


class Findings:
    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self._known = known_translations(pair).aggregate(count=Count("*"), ids=Sum("id"))
        self._is_large = self._known["count"] > LARGE

    def trial(self, entry: Entry) -> Record:
        """Always on the dictionary as it is now."""
        return self._tester.record(entry.rule, EXAMPLES)

    def tested(self, entries: Sequence[Entry]) -> list[Tested]:
        records = self._stored.records
        if missing := [entry for entry in entries if entry.id not in records]:
            records |= {entry.id: self._record(entry) for entry in missing}
            self._save()
        return [
            Tested(entry, None, found) if isinstance(found, str) else Tested(entry, Record.from_json(found))
            for entry, found in ((entry, records[entry.id]) for entry in entries)
        ]

    def suggestions(self) -> list[Entry]:
        """Mined rules that the pair does not have yet, most useful first."""
        if self._stored.mined is None:
            self._stored.mined = [asdict(Entry.of(each.rule)) for each in mine_rules(self._words)]
            self._save()
        return not_among([Entry(**fields) for fields in self._stored.mined], entries_of(self.pair))

    def awaited_job(self, entries: Sequence[Entry] | None = None) -> Job | None:
        """The job for which a page must wait, to show these rules' records or else the suggestions."""
        if not self._is_large:
            return None
        if entries is not None or self._stored.mined is not None:
            shown = self.suggestions() if entries is None else entries
            # One rule is quick, so whoever has just written one does not wait for a worker.
            if sum(entry.id not in self._stored.records for entry in shown) <= 1:
                return None
        return study.start(self.pair, lock=_LOCK) if is_idle(self.pair, _LOCK) else jobs_of(self.pair, _LOCK).first()

    @cached_property
    def _stored(self) -> StoredFindings:
        """They hold until the dictionary's size moves by a percent, or an import or a moderator changes it."""
        if not self._is_large:
            return StoredFindings()
        changes = self.pair.events.filter(kind__regex=r"^(imports|moderation)\.").values_list("pk", flat=True)
        edition = {"pair": self.pair, "edition": f"{round(100 * math.log(self._known['count']))} {changes.first()}"}
        return StoredFindings.objects.filter(**edition).first() or StoredFindings(**edition)

    @cached_property
    def _words(self) -> dict[str, list[str]]:
        """The workbench asks at every keystroke, so they are kept until the known pairs change."""
        key = f"rules:words:{self.pair.pk}:{self._known['count']}:{self._known['ids']}"
        words = caches["process"].get(key)
        if words is None:
            caches["process"].set(key, words := translations_by_word(known_pairs(self.pair)), _WORDS_KEPT_SECONDS)
        return words

    @cached_property
    def _tester(self) -> RuleTester:
        return RuleTester(self._words)

    def _record(self, entry: Entry) -> dict | str:
        try:
            return asdict(self._tester.record(entry.rule, examples=1))
        except InputError as error:
            return str(error)

    def _save(self) -> None:
        if self._is_large:
            StoredFindings.objects.bulk_create(
                [self._stored], update_conflicts=True, unique_fields=["pair"], update_fields=_STORED_FIELDS
            )


@job(_("Trying rules on the dictionary"), queue="interactive")
def study(running: Running) -> None:
    findings = Findings(running.pair)
    findings.tested(entries_of(running.pair))
    running.progress(0.2)
    suggestions = findings.suggestions()
    running.progress(0.6)
    findings.tested(suggestions)
