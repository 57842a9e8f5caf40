"""Which pairs an export holds."""

from dataclasses import asdict, dataclass
from datetime import date, datetime, time
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.dictionary.models import KNOWN, Origin, Side, Translation
from curation.pairs.models import Pair
from inference.errors import InputError
from inference.text import word_key

YEARS = range(1900, 3000)


@dataclass(frozen=True)
class Selection:
    """An empty filter leaves nothing out. Dates count from when a pair was accepted, or else from when it came."""

    headword: str = Side.TARGET
    statuses: tuple[str, ...] = KNOWN
    dialects: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    since: date | None = None
    until: date | None = None
    with_restricted: bool = False
    # Pairs that have no other origin are left out, as are these imports' examples.
    without_imports: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if any(day and day.year not in YEARS for day in (self.since, self.until)):
            raise InputError(_("Give the year in full, as in 2025-08-17."))
        if self.since and self.until and self.since > self.until:
            raise InputError(_("The first date is after the last one."))

    @property
    def gloss(self) -> str:
        return Side.SOURCE if self.headword == Side.TARGET else Side.TARGET

    def to_json(self) -> dict[str, Any]:
        return {name: value.isoformat() if isinstance(value, date) else value for name, value in asdict(self).items()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Selection":
        dates: dict[str, Any] = {name: date.fromisoformat(stored[name]) for name in ("since", "until") if stored[name]}
        return cls(**stored | dates)


def selected(pair: Pair, selection: Selection) -> QuerySet[Translation]:
    # Naming the pair through the headword lets the database walk the index that is already in alphabet order.
    head = selection.headword
    found = Translation.objects.filter(
        **{f"{head}__pair": pair, f"{head}__side": head}, status__in=selection.statuses
    ).alias(entered_at=Coalesce("accepted_at", "created_at"))
    origins = Origin.objects.filter(translation=OuterRef("pk"))
    if not selection.with_restricted:
        found = found.filter(source__restricted=False, target__restricted=False)
    if selection.dialects:
        stated = Translation.dialects.through.objects.filter(translation=OuterRef("pk"))
        found = found.filter(
            Exists(stated.filter(dialect__in=_dialect_ids(pair, selection.dialects))) | ~Exists(stated)
        )
    if selection.origins:
        found = found.filter(Exists(origins.filter(kind__in=selection.origins)))
    if selection.without_imports:
        found = found.filter(Exists(origins.exclude(batch__in=selection.without_imports)) | ~Exists(origins))
    if selection.since:
        found = found.filter(entered_at__gte=timezone.make_aware(datetime.combine(selection.since, time.min)))
    if selection.until:
        found = found.filter(entered_at__lte=timezone.make_aware(datetime.combine(selection.until, time.max)))
    return found


def _dialect_ids(pair: Pair, names: tuple[str, ...]) -> list[int]:
    dialects = list(pair.dialects.all())
    for name in names:
        if word_key(name) not in {word_key(dialect.name) for dialect in dialects}:
            raise InputError(
                _("There is no dialect named “%(name)s”. Dialects here: %(known)s")
                % {"name": name, "known": ", ".join(map(str, dialects)) or "–"}
            )
    return [dialect.pk for dialect in dialects if word_key(dialect.name) in map(word_key, names)]
