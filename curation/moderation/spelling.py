"""Editing words, merging spelling variants, and respelling many words at once."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import models, transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.models import Event, Side, Status, Translation, Word
from curation.dictionary.services import WordSpec, checked_spelling, chunks, ensure_translations
from curation.moderation import events
from curation.moderation.journal import IDENTITY, Journal
from curation.pairs.models import Pair
from curation.review.models import Assessment, Card, Report, Vote
from curation.review.settling import assess
from inference.errors import InputError
from inference.text import MAX_WORD_LENGTH, clean, word_key


class Place(models.TextChoices):
    ANYWHERE = "anywhere", gettext_lazy("Anywhere in a word")
    START = "start", gettext_lazy("At the start of a word")
    END = "end", gettext_lazy("At the end of a word")


class Respelling(NamedTuple):
    word: int
    old: str
    new: WordSpec
    # The word that has this spelling already, or is given it first.
    merges_into: int | None


def headwords_with(words: Collection[int], side: str) -> set[int]:
    if side == Side.SOURCE:
        return set(words)
    linked = (
        Translation.objects.filter(target__in=ids).values_list("source", flat=True) for ids in chunks(list(words))
    )
    return {pk for ids in linked for pk in ids}


@transaction.atomic
def edit_word(word: Word, by: User, spec: WordSpec) -> Event:
    """Its votes stay with it. If the result is a word that the dictionary has already, the two are merged."""
    spec = WordSpec(*map(clean, spec))
    checked_spelling(spec.spelling)
    if list(spec) == [getattr(word, name) for name in IDENTITY]:
        raise InputError(_("Nothing was changed."))
    same = Word.objects.filter(pair=word.pair, side=word.side, key=word_key(spec.spelling))
    if twin := same.filter(**dict(zip(IDENTITY[1:], spec[1:], strict=True))).exclude(pk=word.pk).first():
        return merge_words(word, twin, by)
    journal = Journal(word.pair, by, headwords_with([word.pk], word.side))
    journal.rename({word.pk: spec})
    before = [getattr(word, name) for name in IDENTITY]
    return journal.close(events.EDITED, word=word, old=_in_full(before), new=_in_full(spec))


def _in_full(identity: Sequence[str]) -> str:
    notes = ", ".join(filter(None, identity[1:]))
    return f"{identity[0]} ({notes})" if notes else identity[0]


@transaction.atomic
def merge_words(variant: Word, keep: Word, by: User) -> Event:
    if variant.pk == keep.pk or variant.side != keep.side:
        raise InputError(_("Choose two different words of one language."))
    affected = [variant.pk, keep.pk] if variant.side == Side.SOURCE else [variant.pk]
    journal = Journal(variant.pair, by, headwords_with(affected, variant.side))
    _merge(journal, variant, keep)
    return journal.close(events.MERGED, word=keep, old=variant.spelling, new=keep.spelling)


def _merge(journal: Journal, variant: Word, keep: Word) -> None:
    """All that was said of the variant passes to the word that is kept. Its own translations stay, as rejected."""
    is_source = variant.side == Side.SOURCE
    own = Translation.objects.filter(Q(source=variant) | Q(target=variant), assessment__merged_into=None)
    for translation in own:
        link = (keep.pk, translation.target_id) if is_source else (translation.source_id, keep.pk)
        _merge_translation(journal, translation, link)
    journal.set(variant.examples.all(), word_id=keep.pk)
    journal.set(variant.recordings.exclude(speaker__in=keep.recordings.values("speaker")), word_id=keep.pk)
    inherited = {name: True for name in ("restricted", "wanted") if getattr(variant, name)}
    if variant.external_id and not keep.external_id:
        inherited["external_id"] = variant.external_id  # type: ignore[assignment]
    journal.set(Word.objects.filter(pk=keep.pk), **inherited)
    if is_source:
        journal.set(Word.objects.filter(pk=variant.pk), wanted=False)
        Card.objects.filter(task=variant.pk).update(revision=0)
        journal.set(Card.objects.filter(task=variant.pk), task_id=keep.pk)
        journal.set(Report.objects.filter(word=variant, is_open=True), is_open=False)
    elif variant.restricted:
        journal.headwords = sorted({*journal.headwords, *headwords_with([keep.pk], keep.side)})


def _merge_translation(journal: Journal, variant: Translation, link: tuple[int, int]) -> None:
    is_new = not Translation.objects.filter(source=link[0], target=link[1]).exists()
    (kept,) = ensure_translations(journal.pair, [link], Status.PROPOSED)
    if is_new:
        journal.created(Translation, [kept])
    assess([variant.pk, kept])
    was, keeper = Assessment.objects.get(pk=variant.pk), Assessment.objects.get(pk=kept)
    if keeper.merged_into_id:
        raise InputError(
            _("“%(word)s” was itself merged into another spelling. Undo that first.") % {"word": keeper.translation}
        )
    inherited = {"in_review": was.in_review or keeper.in_review}
    if was.prior is not None:
        inherited["prior"] = max(was.prior, keeper.prior or 0)  # type: ignore[assignment]
    # That a misspelling was rejected says nothing against the right spelling.
    if was.decision and not keeper.decision and (is_new or was.decision == Status.ACCEPTED):
        inherited |= {"decision": was.decision, "decided_marks": was.decided_marks}  # type: ignore[dict-item]
    journal.set(Assessment.objects.filter(pk=kept), **inherited)
    journal.set(Assessment.objects.filter(Q(pk=variant.pk) | Q(merged_into=variant)), merged_into_id=kept)
    journal.set(Vote.objects.filter(translation=variant), translation_id=kept)
    journal.set(variant.origins.all(), translation_id=kept)


def plan_respelling(pair: Pair, side: str, old: str, new: str, place: str) -> list[Respelling]:
    """Letters are matched in any case, and a capital stays one. Each word of a phrase has a start and an end."""
    old, new = clean(old), clean(new)
    if not old:
        raise InputError(_("Type the letters to replace."))
    before, after = r"(?<![^\s-])" * (place == Place.START), r"(?![^\s-])" * (place == Place.END)
    pattern = re.compile(before + re.escape(old) + after, re.IGNORECASE)

    def replacement(found: re.Match) -> str:
        return new[:1].upper() + new[1:] if found[0][0].isupper() and not old[0].isupper() else new

    words = Word.objects.filter(pair=pair, side=side).order_by("pk")
    changed = {}
    for pk, spelling, *rest in words.filter(key__contains=word_key(old)).values_list("pk", *IDENTITY).iterator():
        if (respelled := clean(pattern.sub(replacement, spelling))) != spelling:
            if not 0 < len(respelled) <= MAX_WORD_LENGTH:
                raise InputError(_("This would leave “%(word)s” empty or too long.") % {"word": spelling})
            changed[pk] = spelling, WordSpec(respelled, *rest)
    holders: dict[tuple, int] = {}
    for keys in chunks(list({word_key(spec.spelling) for _spelling, spec in changed.values()})):
        rows = words.filter(key__in=keys).values_list("pk", "key", *IDENTITY[1:])
        holders |= {row[1:]: row[0] for row in rows if row[0] not in changed}
    plan = []
    for pk, (spelling, spec) in changed.items():
        holder = holders.setdefault((word_key(spec.spelling), *spec[1:]), pk)
        plan.append(Respelling(pk, spelling, spec, None if holder == pk else holder))
    return plan


@transaction.atomic
def respell(pair: Pair, by: User, plan: Sequence[Respelling], *, side: str, old: str, new: str) -> Event:
    merges = {step.word: step.merges_into for step in plan if step.merges_into}
    journal = Journal(pair, by, headwords_with({*merges, *merges.values()}, side))
    words = Word.objects.in_bulk([*merges, *merges.values()])
    for variant, keep in merges.items():
        _merge(journal, words[variant], words[keep])
    renamed = {step.word: step.new for step in plan if not step.merges_into}
    # A merged word keeps its old spelling, unless another word is about to take it.
    taken = {(word_key(spec.spelling), *spec[1:]) for spec in renamed.values()}
    for pk in merges:
        word = words[pk]
        if (word.key, word.part_of_speech, word.gender, word.sense) in taken:
            renamed[pk] = WordSpec(word.spelling, word.part_of_speech, word.gender, f"#{pk}")
    journal.rename(renamed)
    return journal.close(events.RESPELLED, old=old, new=new, count=len(plan))
