"""Pointing out the lines of a text that are in the wrong language, and doing what the administrator decides."""

from collections.abc import Collection
from typing import Literal, get_args

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.classifying import evidence
from curation.dictionary.bulk import update_rows
from curation.dictionary.history import event_kind
from curation.dictionary.services import chunks
from curation.jobs.models import Job
from curation.jobs.services import Running, job
from curation.texts import services
from curation.texts.models import Corpus, Sentence
from curation.texts.selectors import corpora_of, suspects_of
from inference.errors import InputError

Remedy = Literal["remove", "swap", "keep"]
REMEDIES = get_args(Remedy)

LINES_REMOVED = event_kind("texts.lines_removed", gettext_lazy("Removed %(count)s lines from the text “%(name)s”"))
LINES_SWAPPED = event_kind("texts.lines_swapped", gettext_lazy("Turned %(count)s lines round in the text “%(name)s”"))


def start_check(corpus: Corpus, *, by: User | None) -> Job:
    if not corpus.can_be_checked:
        raise InputError(_("Only uploaded sentences can be checked."))
    return check_corpus.start(corpus.pair, by=by, lock=_lock(corpus), corpus_id=corpus.pk)


def latest_check(corpus: Corpus) -> Job | None:
    return corpus.pair.jobs.filter(lock=_lock(corpus)).first()


@job(gettext_lazy("Checking the language of a text"), queue="train")
def check_corpus(running: Running, corpus_id: int) -> None:
    from inference.classification.corpora import check  # loads scikit-learn

    pair = running.pair
    if not (corpus := corpora_of(pair).filter(pk=corpus_id).first()):
        return
    codes = {"source": pair.source_code, "target": pair.target_code}
    sides = list(codes) if corpus.kind == Corpus.Kind.PARALLEL else ["target"]
    rows = list(corpus.sentences.values_list("id", "finding", *sides))
    known = evidence.gather(pair, without=corpus)
    findings = check([row[2:] for row in rows], [codes[side] for side in sides], known, running.progress)
    found = {rows[number][0]: each for number, each in findings.items() if rows[number][1] != Sentence.Finding.KEPT}
    with transaction.atomic():
        # Lines that were removed or turned in the meantime make these findings stale.
        if Corpus.objects.filter(pk=corpus_id, checksum=corpus.checksum).update(checked_at=timezone.now()):
            suspects_of(corpus).update(finding="", looks_like="")
            kinds = dict(zip([None, 0, 1], [Sentence.Finding.SWAPPED.value, *sides], strict=False))
            update_rows(Sentence, "finding", ((pk, kinds[each.column]) for pk, each in found.items()))
            update_rows(Sentence, "looks_like", ((pk, each.language) for pk, each in found.items() if each.language))
            _count_suspects(corpus)


@transaction.atomic
def settle(corpus: Corpus, remedy: Remedy, ids: Collection[int] | None = None, *, by: User | None) -> int:
    """Returns how many lines it applied to. Without `ids`: all that were pointed out, as far as the remedy suits."""
    Corpus.objects.select_for_update().get(pk=corpus.pk)
    suspects = suspects_of(corpus)
    if remedy == "swap":
        suspects = suspects.filter(finding=Sentence.Finding.SWAPPED)
    elif remedy == "remove" and ids is None:
        suspects = suspects.exclude(finding=Sentence.Finding.SWAPPED)
    chosen = set(suspects.values_list("id", flat=True))
    if ids is not None:
        chosen.intersection_update(ids)
    if not chosen:
        return 0
    if remedy != "keep":
        _account_for(corpus, chosen, is_swap=remedy == "swap", by=by)
    for chunk in chunks(sorted(chosen)):
        sentences = Sentence.objects.filter(pk__in=chunk)
        if remedy == "remove":
            sentences.delete()
        else:
            turned = {"source": F("target"), "target": F("source")} if remedy == "swap" else {}
            sentences.update(finding=Sentence.Finding.KEPT, looks_like="", **turned)
    _count_suspects(corpus)
    return len(chosen)


def _account_for(corpus: Corpus, chosen: set[int], *, is_swap: bool, by: User | None) -> None:
    """Brings the size, checksum, word counts and history into line with what is about to happen to the lines."""
    rows = {pk: (source, target) for pk, source, target in corpus.sentences.values_list("id", "source", "target")}
    removed = [rows[pk] for pk in chosen]
    after = [(row[1], row[0]) if pk in chosen else row for pk, row in rows.items() if is_swap or pk not in chosen]
    if not after:
        raise InputError(_("That would leave no line. Remove the whole text instead."))
    corpus.size, corpus.checksum = len(after), services.checksum_of(after)
    if corpora_of(corpus.pair).filter(checksum=corpus.checksum).exclude(pk=corpus.pk).exists():
        raise InputError(_("That would make it the same as another text here. Remove this text instead."))
    corpus.save(update_fields=["size", "checksum"])
    services.recount(corpus, added=[(target, source) for source, target in removed if is_swap], removed=removed)
    (LINES_SWAPPED if is_swap else LINES_REMOVED).log(corpus.pair, by, name=corpus.name, count=len(chosen))


def _count_suspects(corpus: Corpus) -> None:
    corpus.suspects = suspects_of(corpus).count()
    corpus.save(update_fields=["suspects"])


def _lock(corpus: Corpus) -> str:
    return f"check text {corpus.pk}"
