"""Writing and wording a pair's history."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.utils.functional import Promise

from curation.accounts.models import User
from curation.dictionary.editions import new_edition
from curation.dictionary.models import Event, Word
from curation.pairs.models import Pair

# The events of these apps may have edited, restricted or removed words.
_CHANGING_WORDS = ("imports.", "moderation.")


@dataclass(frozen=True)
class EventKind:
    name: str
    wording: Promise | str

    def log(self, pair: Pair, actor: User | None, *, word: Word | None = None, **data: Any) -> Event:
        if self.name.startswith(_CHANGING_WORDS):
            new_edition(pair.pk)
        return Event.objects.create(pair=pair, actor=actor, kind=self.name, word=word, data=data)


_KINDS: dict[str, EventKind] = {}


def event_kind(name: str, wording: Promise | str) -> EventKind:
    """`wording` is a sentence whose %(names)s are filled from the event's data, in the reader's language."""
    _KINDS[name] = EventKind(name, wording)
    return _KINDS[name]


def describe(event: Event) -> str:
    kind = _KINDS.get(event.kind)
    return str(kind.wording) % defaultdict(str, event.data) if kind else event.kind
