"""Previewing a list of words, and confirming it. Page and API both come through here."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import islice
from typing import NamedTuple

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.imports.files import read_rows
from curation.jobs.services import Running, job
from curation.pairs.models import Pair
from curation.wordlists import reading
from curation.wordlists.commonness import CREDIT
from curation.wordlists.flags import group_of
from curation.wordlists.models import CANNOT_BE_ADDED, Draft, Group
from curation.wordlists.selectors import source_words
from curation.wordlists.services import want_words
from inference.errors import InputError
from inference.text import word_key

_KEPT_FOR = timedelta(days=7)
_ADDED_WITHOUT_A_WORKER = 2000


class DraftWord(NamedTuple):
    position: int
    spelling: str
    commonness: float
    group: str
    ticked: bool


def create_draft(
    pair: Pair, *, file: UploadedFile | None = None, text: str = "", running: bool = False, commonest: int | None = None
) -> Draft:
    """`commonest` takes that many words which the pair lacks from the built-in list."""
    if [bool(file), bool(text.strip()), bool(commonest)].count(True) != 1:
        raise InputError(_("Give one of these: a file, some text, or a number of words from the built-in list."))
    credit = ""
    if commonest:
        name, credit = _("Built-in frequency list"), CREDIT
        grouped = _grouped(pair, reading.from_frequency_list(pair.source))
        words = list(islice((word for word in grouped if word[2] not in CANNOT_BE_ADDED), commonest))
    elif file:
        name = file.name or ""
        words = list(_grouped(pair, reading.from_table(pair.source, read_rows(file.read(), name))))
    else:
        read = reading.from_running_text if running else reading.from_typed_list
        name, words = _("Pasted text"), list(_grouped(pair, read(pair.source, text)))
    if not words:
        raise InputError(_("No words were found."))
    Draft.objects.filter(pair=pair, created_at__lt=timezone.now() - _KEPT_FOR).delete()
    return Draft.objects.create(pair=pair, name=name[:255], credit=credit, words=words)


def _grouped(pair: Pair, listed: Iterable[reading.Listed]) -> Iterator[tuple[str, float, str]]:
    remaining = iter(listed)
    while some := list(islice(remaining, 900)):
        keys = [word_key(word.spelling) for word in some]
        present = source_words(pair, keys)
        for word, key in zip(some, keys, strict=True):
            if word.is_heading:
                group = Group.NOT_A_WORD
            elif any(known.translated or known.restricted for known in present.get(key, [])):
                group = Group.TRANSLATED
            elif any(known.wanted for known in present.get(key, [])):
                group = Group.WAITING
            else:
                group = group_of(pair.source_code, key, capitalised=word.capitalised)
            yield word.spelling, word.commonness, group.value


def words_of(draft: Draft) -> list[DraftWord]:
    changed = set(draft.changed)
    return [
        DraftWord(position, spelling, commonness, group, (group == Group.NEW) != (position in changed))
        for position, (spelling, commonness, group) in enumerate(draft.words)
    ]


def set_ticks(draft: Draft, ticks: dict[int, bool]) -> None:
    """By position. A word that is translated or waiting stays unticked."""
    if draft.is_confirmed:
        return
    draft.changed = [
        word.position
        for word in words_of(draft)
        if word.group not in CANNOT_BE_ADDED and ticks.get(word.position, word.ticked) != (word.group == Group.NEW)
    ]
    Draft.objects.filter(pk=draft.pk, is_confirmed=False).update(changed=draft.changed)


def confirm(draft: Draft, by: User) -> int:
    """How many words it adds. A long list goes to a worker, as `draft.job`. Confirming again adds nothing."""
    count = sum(word.ticked for word in words_of(draft))
    if not count:
        raise InputError(_("No word is ticked, so there is nothing to add."))
    with transaction.atomic():
        if Draft.objects.filter(pk=draft.pk, is_confirmed=False).update(is_confirmed=True):
            if count <= _ADDED_WITHOUT_A_WORKER:
                _add(draft, by)
            else:
                Draft.objects.filter(pk=draft.pk).update(job=add_words.start(draft.pair, by=by, draft=draft.pk))
    draft.refresh_from_db(fields=["is_confirmed", "job"])
    return count


def _add(draft: Draft, by: User | None) -> None:
    ticked = [word for word in words_of(draft) if word.ticked]
    want_words(draft.pair, [word.spelling for word in ticked], by=by, commonness=[word.commonness for word in ticked])


@job(gettext_lazy("Adding words to translate"), queue="interactive")
def add_words(running: Running, draft: int) -> None:
    _add(Draft.objects.get(pk=draft), running.job.created_by)
