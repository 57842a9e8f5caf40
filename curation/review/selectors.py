"""What other apps may read from review."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from curation.dictionary.models import Status, Translation, Word
from curation.pairs.models import Membership, Pair
from curation.review.models import Assessment, Card, Kind, Purpose, Task, Vote
from inference.consensus.agreement import ordinal_alpha
from inference.consensus.reliability import Standing

# Filters on Translation and on Word: what has been on a card, typed or decided may never be deleted.
TRANSLATION_IN_USE = Q(assessment__isnull=False)
WORD_IN_USE = Exists(Card.objects.filter(task=OuterRef("pk")))


def standing_votes(pair: Pair) -> QuerySet[Vote]:
    """Votes on translations that bear on a status: not undone, removed, doubted or given to a control."""
    votes = Vote.objects.filter(translation__pair=pair, is_undone=False, voter__is_excluded=False)
    return votes.exclude(voter__standing=Standing.DOUBTED).exclude(purpose=Purpose.CONTROL)


def audited(pair: Pair) -> QuerySet[Assessment]:
    """First proposals for headwords drawn at random. `translation__status` is the verdict, and `run` made it."""
    return Assessment.objects.filter(is_audit=True, translation__pair=pair)


def rechecked(pair: Pair) -> QuerySet[Assessment]:
    """Accepted pairs drawn at random and settled again by other speakers; `survived` is what those found."""
    return Assessment.objects.filter(is_rechecked=True, survived__isnull=False, translation__pair=pair)


RAW_VOTE_COLUMNS = {
    "answer": "answer",
    "time": "answer__created_at",
    "speaker": "voter",
    "typist": "answer__typist",
    "dialect": "voter__dialect__name",
    "translation": "translation",
    "source": "translation__source__spelling",
    "target": "translation__target__spelling",
    "ticked": "ticked",
    "typed": "typed",
    "label": "label__name",
    "purpose": "purpose",
    "probability": "probability",
    "undone": "is_undone",
    "removed": "voter__is_excluded",
}


def raw_votes(pair: Pair) -> Iterator[dict[str, Any]]:
    """Every vote on a word that is not restricted, oldest first. Speaker and typist are ids of memberships."""
    votes = Vote.objects.filter(
        translation__pair=pair, translation__source__restricted=False, translation__target__restricted=False
    )
    for row in votes.order_by("id").values_list(*RAW_VOTE_COLUMNS.values()).iterator():
        yield dict(zip(RAW_VOTE_COLUMNS, row, strict=True))


def confirming_votes(pair: Pair) -> QuerySet[Vote]:
    """Ticks and typed words that ended in an accepted pair: the only work that a ranking may count."""
    return standing_votes(pair).filter(ticked=True, translation__status=Status.ACCEPTED)


def confirmed_work(member: Membership) -> QuerySet[Translation]:
    theirs = confirming_votes(member.pair).filter(voter=member.pk).values("translation")
    accepted = Translation.objects.filter(pk__in=theirs, source__restricted=False, target__restricted=False)
    return accepted.select_related("source", "target").order_by("-accepted_at", "-id")


def answered_cards(member: Membership) -> QuerySet[Card]:
    return Card.objects.filter(voter=member.pk, state__in=Kind.values)


def open_headwords(pair: Pair) -> QuerySet[Word]:
    """Those that somebody could still be asked about."""
    return Word.objects.filter(pk__in=Task.objects.filter(pair=pair, priority__isnull=False).values("pk"))


class Agreement(NamedTuple):
    # Krippendorff's alpha, or None where every vote went the same way.
    alpha: float | None
    # Of the pairs of speakers who judged one translation, the share that agreed.
    share: float | None
    translations: int


def agreement(pair: Pair) -> Agreement:
    """Over the translations that two speakers or more have judged."""
    judged = Translation.objects.filter(TRANSLATION_IN_USE, pair=pair).values_list("votes_for", "votes_against")
    tallies = [row for row in judged.annotate(count=Count("*")).order_by() if row[0] + row[1] > 1]
    if not tallies:
        return Agreement(None, None, 0)
    clashes = sum(count * votes_for * against / (votes_for + against - 1) for votes_for, against, count in tallies)
    votes = sum(count * (votes_for + against) for votes_for, against, count in tallies)
    alpha = ordinal_alpha({(1,) * votes_for + (0,) * against: count for votes_for, against, count in tallies})
    return Agreement(alpha, 1 - 2 * clashes / votes, sum(row[2] for row in tallies))
