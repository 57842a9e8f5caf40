"""Exports, as the pages, the API and the command all ask for them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.dictionary.models import KNOWN, Side
from curation.exports.about import describe
from curation.exports.formats import FORMATS, Format
from curation.exports.models import KEPT_FOR, PreparedExport
from curation.exports.rows import Link, links
from curation.exports.selection import Selection, selected
from curation.pairs.access import Ability, Access
from curation.pairs.models import Pair
from inference.errors import InputError
from inference.lexicon.base import Progress


@dataclass(frozen=True)
class Export:
    pair: Pair
    format: Format
    selection: Selection

    @property
    def filename(self) -> str:
        codes = [self.pair.source_code, self.pair.target_code]
        parts = codes if self.selection.headword == Side.SOURCE else codes[::-1]
        parts += ["demo"] * self.pair.is_demo + ["restricted"] * self.selection.with_restricted
        return f"{'-'.join(parts)}-{timezone.localdate()}.{self.format.suffix}"

    def count(self) -> int:
        return selected(self.pair, self.selection).count()

    def is_slow(self) -> bool:
        return self._exceeds(self.format.max_at_once)

    def check_size(self) -> None:
        if self._exceeds(self.format.max_pairs):
            raise InputError(
                _("%(format)s holds at most %(most)d pairs, and this has %(count)d. Filter it, or choose CSV.")
                % {"format": self.format.title, "most": self.format.max_pairs, "count": self.count()}
            )

    def blocks(self, progress: Progress | None = None) -> Iterator[bytes]:
        """The file's bytes. Whatever is wrong with the request is raised here, before the first of them."""
        self.check_size()
        found: Iterable[Link] = links(self.pair, self.selection)
        if progress:
            found = reporting(found, self.count(), progress)
        return self.format.write(describe(self.pair, self.selection, with_ids=self.format.name == "lift"), found)

    def _exceeds(self, limit: int | None) -> bool:
        return limit is not None and selected(self.pair, self.selection)[limit:].exists()


def export_of(pair: Pair, choices: Mapping[str, Any], *, may_see_restricted: bool) -> Export:
    """`choices` has the names that the form, the API and the command share. Empty ones take their default."""
    if choices.get("restricted") and not may_see_restricted:
        raise PermissionDenied(_("Only moderators may export restricted words."))
    kind = FORMATS[choices["format"]]
    selection = Selection(
        headword=choices.get("headword") or kind.headword,
        statuses=tuple(choices.get("status") or KNOWN),
        dialects=tuple(choices.get("dialect") or ()),
        origins=tuple(choices.get("origin") or ()),
        since=choices.get("since"),
        until=choices.get("until"),
        with_restricted=bool(choices.get("restricted")),
    )
    return Export(pair, kind, selection)


def reporting(found: Iterable[Link], total: int, progress: Progress) -> Iterator[Link]:
    for done, link in enumerate(found):
        if done % 1000 == 0:
            progress(done / max(total, done + 1))
        yield link


def prepared_exports(access: Access, user: User) -> QuerySet[PreparedExport]:
    mine = PreparedExport.objects.filter(pair=access.pair, created_by=user, created_at__gt=timezone.now() - KEPT_FOR)
    if Ability.MODERATE not in access.abilities:
        mine = mine.filter(selection__with_restricted=False)
    return mine.select_related("job")
