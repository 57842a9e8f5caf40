import json
from collections.abc import Collection
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.aligning import jobs, reading
from curation.aligning.models import Alignment
from curation.aligning.selectors import matches_of
from curation.dictionary.services import chunks
from curation.jobs.models import UNFINISHED
from curation.pairs.access import Access
from curation.pairs.models import Pair
from curation.texts import services as texts
from curation.texts.models import Corpus
from inference.errors import InputError
from inference.text import clean

MAX_MEGABYTES = 20
MAX_PASTED = 200_000
MAX_WAITING = 5
# The characters of both sides together, up to which aligning takes a few seconds.
_SHORT = 100_000


def start_alignment(
    pair: Pair,
    *,
    by: User | None,
    source_text: str = "",
    target_text: str = "",
    source_file: UploadedFile | None = None,
    target_file: UploadedFile | None = None,
    **choices: Any,
) -> Alignment:
    """`choices` are engine, lines and trigram_cap."""
    if pair.alignments.filter(job__state__in=UNFINISHED).count() >= MAX_WAITING:
        raise InputError(_("Several alignments are waiting already. Try again when one has finished."))
    sides = _texts(source_text, source_file, pair.source.name), _texts(target_text, target_file, pair.target.name)
    names = [file.name or "" for file in (source_file, target_file) if file]
    name = clean(" + ".join(names))[:255] or Truncator(clean(source_text[:500])).chars(32)
    kind = jobs.align_short if sum(len(text) for side in sides for _name, text in side) <= _SHORT else jobs.align_long
    alignment = Alignment(pair=pair, name=name, has_many_documents=max(map(len, sides)) > 1, created_by=by, **choices)
    alignment.documents.save("documents.json", ContentFile(json.dumps(sides).encode()), save=False)
    with transaction.atomic():
        alignment.save()
        alignment.job = kind.start(pair, by=by, alignment_id=alignment.pk)
        alignment.save(update_fields=["job"])
    return alignment


def _texts(pasted: str, file: UploadedFile | None, language: str) -> list[reading.Text]:
    if bool(pasted.strip()) == bool(file):
        raise InputError(_("For %(language)s, either paste the text or choose a file.") % {"language": language})
    if not file:
        return reading.texts_in(pasted.encode(errors="replace"), language)
    limit = MAX_MEGABYTES * 10**6
    if (file.size or 0) <= limit:
        found = reading.texts_in(file.read(), file.name or "", 5 * limit)
        if sum(len(text) for _name, text in found) <= limit:
            return [(clean(name), text) for name, text in found]
    message = _("“%(name)s” holds more than %(size)d MB. Align the documents in several parts.")
    raise InputError(message % {"name": file.name, "size": MAX_MEGABYTES})


@transaction.atomic
def choose(
    access: Access,
    alignment: Alignment,
    *,
    by: User,
    min_score: float | None = None,
    keep: Collection[int] = (),
    drop: Collection[int] = (),
) -> None:
    """Tick just the pairs from `min_score` up, if it is given; then tick and untick those with these ids."""
    if not access.may_change(by, alignment):
        raise PermissionDenied
    matches = matches_of(alignment)
    if min_score is not None:
        matches.update(is_chosen=Q(score__gte=min_score))
    for ids, is_chosen in ((drop, False), (keep, True)):
        for chunk in chunks(list(ids)):
            matches.filter(pk__in=chunk).update(is_chosen=is_chosen)


def keep_as_corpus(alignment: Alignment, *, by: User | None, licence: str = "", credit: str = "") -> Corpus:
    """The chosen pairs become a text of the pair, in place of any that was kept from this alignment before."""
    rows = list(matches_of(alignment).filter(is_chosen=True).values_list("source", "target"))
    if not rows:
        raise InputError(_("No pair is ticked, so there is nothing to keep."))
    earlier, started = alignment.corpus, timezone.now()
    corpus = texts.add_sentences(alignment.pair, rows, name=alignment.name, licence=licence, credit=credit, by=by)
    if corpus == earlier:
        Corpus.objects.filter(pk=corpus.pk).update(licence=licence, credit=credit)
        return corpus
    with transaction.atomic():
        if earlier:
            texts.remove_corpus(earlier, by=by)
        # The same rows may have been uploaded by someone else, and then are not ours to replace.
        alignment.corpus = corpus if corpus.created_at >= started else None
        alignment.save(update_fields=["corpus"])
    return corpus


def delete_alignment(access: Access, alignment: Alignment, *, by: User) -> None:
    """A text that was kept from it stays."""
    if not access.may_change(by, alignment):
        raise PermissionDenied
    alignment.delete()
