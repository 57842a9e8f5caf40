"""Every moderator's change to words goes through a journal, which is what lets any of them be undone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from django.apps import apps
from django.db import IntegrityError, transaction
from django.db.models import CharField, Model, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.dictionary.history import EventKind
from curation.dictionary.keys import derived_columns
from curation.dictionary.models import Event, Origin, Translation, Word
from curation.dictionary.services import alphabet_of, chunks, delete_unused_words
from curation.moderation import events
from curation.moderation.models import Change
from curation.pairs.models import Pair
from curation.review.jobs import refresh_soon
from curation.review.models import Card
from curation.review.settling import lock_tasks
from inference.errors import InputError

# What tells one word from another, in the order of WordSpec.
IDENTITY = ["spelling", "part_of_speech", "gender", "sense"]


class Journal:
    """Use inside a transaction. It locks the headwords, as an answer would, and settles them when it is closed."""

    def __init__(self, pair: Pair, by: User, headwords: Iterable[int], *, lock: bool = True) -> None:
        self.pair, self.by, self.headwords = pair, by, sorted(set(headwords))
        self.steps: list[dict[str, Any]] = []
        for chunk in chunks(self.headwords if lock else []):
            lock_tasks(pair, chunk)

    def set(self, rows: QuerySet, **values: Any) -> None:
        by_old_values = defaultdict(list)
        for pk, *old in rows.values_list("pk", *values):
            if old != list(values.values()):
                by_old_values[repr(old)].append((pk, old))
        for group in by_old_values.values():
            ids, old_values = [pk for pk, _old in group], dict(zip(values, group[0][1], strict=True))
            _update(rows.model, ids, values)
            self.steps.append({"set": rows.model._meta.label, "ids": ids, "old": old_values, "new": values})

    def rename(self, identities: Mapping[int, Iterable[str]]) -> None:
        new = {str(pk): list(identity) for pk, identity in identities.items()}
        self.steps.append({"renamed": _rename(self.pair, new), "new": new})

    def created(self, model: type[Model], ids: Iterable[int]) -> None:
        self.steps.append({"created": model._meta.label, "ids": list(ids)})

    def close(self, kind: EventKind, *, word: Word | None = None, **data: Any) -> Event:
        event = kind.log(self.pair, self.by, word=word, **data)
        Change.objects.create(event=event, steps=self.steps, headwords=self.headwords)
        refresh_soon(self.pair, self.headwords, by=self.by)
        return event


def undo(event: Event, by: User) -> Event:
    """Refused where a later change has touched the same rows: it would be lost without anyone seeing."""
    try:
        with transaction.atomic():
            change = Change.objects.select_for_update().filter(event=event, is_undone=False).first()
            if change is None:
                raise InputError(_("This cannot be undone, or has been undone already."))
            headwords = [pk for ids in chunks(change.headwords) for pk in _existing(Word, ids)]
            Journal(event.pair, by, headwords)
            for step in reversed(change.steps):
                _reverse(event, step)
            Change.objects.filter(pk=change.pk).update(is_undone=True)
            refresh_soon(event.pair, headwords, by=by)
            word = Word.objects.filter(pk=event.word_id or 0).first()
            return events.UNDONE.log(event.pair, by, word=word, number=event.pk)
    except IntegrityError as error:
        raise _changed_since() from error


def _changed_since() -> InputError:
    return InputError(_("This has been changed again since. Undo the later change first."))


def _existing(model: type[Model], ids: Iterable[int]) -> list[int]:
    return list(model._default_manager.filter(pk__in=ids).values_list("pk", flat=True))


def _reverse(event: Event, step: dict[str, Any]) -> None:
    if "renamed" in step:
        if any(identity != step["new"][pk] for pk, identity in _rename(event.pair, step["renamed"]).items()):
            raise _changed_since()
    elif "set" in step:
        model = apps.get_model(step["set"])
        for ids in chunks(step["ids"]):
            now = model._default_manager.filter(pk__in=ids).values(*step["new"])
            if any(row != step["new"] for row in now):
                raise _changed_since()
        _update(model, step["ids"], step["old"])
    else:
        _delete_unless_used(event, apps.get_model(step["created"]), step["ids"])


def _delete_unless_used(event: Event, model: type[Model], ids: list[int]) -> None:
    """A word or translation that speakers have met in the meantime stays, and is theirs to settle."""
    for chunk in chunks(ids):
        if model is Word:
            delete_unused_words(chunk)
        elif model is Origin:
            Origin.objects.filter(pk__in=chunk).delete()
        else:
            dealt_since = Card.objects.filter(dealt_at__gte=event.created_at, task__word__as_source__in=chunk)
            unused = Translation.objects.filter(pk__in=chunk, votes=None, origins=None, variants=None)
            unused.exclude(source__in=dealt_since.values("task")).delete()


def _update(model: type[Model], ids: list[int], values: dict[str, Any]) -> None:
    for chunk in chunks(ids):
        model._default_manager.filter(pk__in=chunk).update(**values)


def _rename(pair: Pair, identities: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Returns what the words were called before."""
    words = [word for ids in chunks(list(identities)) for word in Word.objects.filter(pk__in=ids)]
    before = {str(word.pk): [getattr(word, name) for name in IDENTITY] for word in words}
    # One word may be taking the spelling that another is about to give up. No real key starts with a space.
    _update(Word, [word.pk for word in words], {"key": Concat(Value(" "), Cast("pk", CharField()))})
    for word in words:
        word.spelling, word.part_of_speech, word.gender, word.sense = identities[str(word.pk)]
        word.key, word.search_key, word.sort_key = derived_columns(word.spelling, alphabet_of(pair, word.side))
    columns = [*IDENTITY, "key", "search_key", "sort_key"]
    Word.objects.bulk_create(words, 500, update_conflicts=True, unique_fields=["id"], update_fields=columns)
    return before
