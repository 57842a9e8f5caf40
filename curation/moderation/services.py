"""A moderator's say on one word or one speaker."""

import random
from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.dictionary.models import Event, Origin, Side, Status, Translation, Word
from curation.dictionary.services import WordSpec, chunks, ensure_translations, ensure_words
from curation.moderation import events
from curation.moderation.journal import Journal
from curation.moderation.spelling import headwords_with
from curation.pairs.models import Dialect, Membership, Pair, UsageLabel
from curation.review.jobs import FEW_WORDS
from curation.review.models import Assessment, Report, Task, Voter
from curation.review.settling import assess
from curation.review.voters import rate
from inference.errors import InputError
from inference.text import word_key

_DECIDED = {Status.ACCEPTED: events.ACCEPTED, Status.REJECTED: events.REJECTED, "": events.REOPENED}


@transaction.atomic
def decide(
    translation: Translation,
    by: User,
    decision: str,
    *,
    dialects: Iterable[Dialect] | None = None,
    labels: Iterable[UsageLabel] | None = None,
) -> Event:
    """Overrule the votes or, with no decision, leave the pair to them again. None keeps the marks that it has."""
    journal = Journal(translation.pair, by, [translation.source_id])
    marks = None
    if decision == Status.ACCEPTED and (dialects is not None or labels is not None):
        marks = {
            "dialects": sorted(row.pk for row in (translation.dialects.all() if dialects is None else dialects)),
            "labels": sorted(row.pk for row in (translation.labels.all() if labels is None else labels)),
        }
    _set_decision(journal, translation.pk, decision, marks)
    if not journal.steps:
        raise InputError(_("Nothing was changed."))
    spellings = {"source": translation.source.spelling, "target": translation.target.spelling}
    return journal.close(_DECIDED[decision], word=translation.source, **spellings)


def _set_decision(journal: Journal, translation_id: int, decision: str, marks: dict | None = None) -> None:
    assess([translation_id])
    assessment = Assessment.objects.filter(pk=translation_id)
    if assessment.exclude(merged_into=None).exists():
        raise InputError(_("This spelling was merged into another. Undo the merge first."))
    journal.set(assessment, decision=decision, decided_marks=marks)


@transaction.atomic
def add_translation(headword: Word, moderator: Membership, spelling: str) -> Event:
    assert moderator.user is not None
    pair = headword.pair
    journal = Journal(pair, moderator.user, [headword.pk])
    translation = headword.as_source.filter(target__key=word_key(spelling)).order_by("pk").first()
    if translation is None:
        (target,) = ensure_words(pair, Side.TARGET, [WordSpec(spelling)])
        (pk,) = ensure_translations(pair, [(headword.pk, target)], Status.PROPOSED)
        translation = Translation.objects.get(pk=pk)
        journal.created(Word, [target])
        journal.created(Translation, [pk])
    origin = Origin.objects.create(translation=translation, kind=Origin.Kind.MODERATOR, member=moderator)
    journal.created(Origin, [origin.pk])
    _set_decision(journal, translation.pk, Status.ACCEPTED)
    return journal.close(events.ADDED, word=headword, source=headword.spelling, target=translation.target.spelling)


@transaction.atomic
def restrict(word: Word, by: User, *, restricted: bool) -> Event:
    journal = Journal(word.pair, by, headwords_with([word.pk], word.side))
    journal.set(Word.objects.filter(pk=word.pk), restricted=restricted)
    return journal.close(events.RESTRICTED if restricted else events.UNRESTRICTED, word=word, spelling=word.spelling)


@transaction.atomic
def close_reports(headword: Word, by: User, *, keep_asking: bool) -> Event:
    """Either way the reports are dealt with. A word that is dropped keeps its votes and its accepted pairs."""
    journal = Journal(headword.pair, by, [headword.pk])
    journal.set(Report.objects.filter(word=headword, is_open=True), is_open=False)
    journal.set(Task.objects.filter(pk=headword.pk), is_paused=not keep_asking)
    if not keep_asking:
        journal.set(Word.objects.filter(pk=headword.pk), wanted=False)
    elif not headword.as_source.filter(status=Status.IMPORTED).exists():
        journal.set(Word.objects.filter(pk=headword.pk), wanted=True)
    return journal.close(events.KEPT if keep_asking else events.DROPPED, word=headword, spelling=headword.spelling)


def unreviewed_imports(pair: Pair) -> QuerySet[Translation]:
    return Translation.objects.filter(pair=pair, status=Status.IMPORTED).exclude(assessment__in_review=True)


@transaction.atomic
def send_for_review(
    pair: Pair, by: User, *, batch: int | None = None, word: Word | None = None, sample: int | None = None
) -> Event:
    """Put imported pairs to speakers: one import's, one headword's or all, or a random sample of those."""
    chosen = unreviewed_imports(pair)
    chosen = chosen.filter(origins__batch=batch).distinct() if batch else chosen
    links = list((chosen.filter(source=word) if word else chosen).values_list("pk", "source"))
    if not links:
        raise InputError(_("There is no imported pair here that has not been sent already."))
    if sample and sample < len(links):
        links = random.sample(links, sample)
    # A worker settles a long list, a few words at a time, so speakers need not wait for all of it.
    headwords = {source for _pk, source in links}
    journal = Journal(pair, by, headwords, lock=len(headwords) <= FEW_WORDS)
    for ids in chunks([pk for pk, _source in links]):
        assess(ids)
        journal.set(Assessment.objects.filter(pk__in=ids), in_review=True)
    return journal.close(events.SENT, word=word, count=len(links))


@transaction.atomic
def vouch(voter: Voter, by: User, *, is_vouched: bool) -> Event:
    """Say that a guest is a person of their own, and not their facilitator under another name."""
    if voter.member.facilitator_id is None:
        raise InputError(_("This speaker has an account of their own, and counts separately already."))
    Voter.objects.filter(pk=voter.pk).update(is_vouched=is_vouched)
    rate(voter.member.pair, voter.pk)
    return (events.VOUCHED if is_vouched else events.UNVOUCHED).log(voter.member.pair, by, member=voter.pk)
