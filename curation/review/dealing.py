"""Handing out cards: the most useful first, and each word to one speaker at a time while there are others."""

import random
from collections.abc import Callable, Collection, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.dictionary.models import Example, Word
from curation.lookup.privacy import restricted_in
from curation.pairs.models import Membership, Pair
from curation.review.cards import CardMaker
from curation.review.models import Card, Policy, Task, Voter
from curation.review.settling import policy_of
from curation.review.voters import voter_for
from inference.consensus.verdicts import NO_DIALECT
from inference.errors import InputError

LEASE = timedelta(minutes=30)
MOST_CARDS = 100
MOST_HELD = 500
CHANCE = random.Random()


class CardFace(NamedTuple):
    """All that a speaker is told about a card."""

    id: int
    headword: str
    part_of_speech: str
    gender: str
    sense: str
    example: str
    options: list[str]


def deal(
    pair: Pair,
    speaker: Membership,
    count: int = 10,
    *,
    have: Collection[int] = (),
    device: str = "",
    chance: random.Random = CHANCE,
) -> list[CardFace]:
    """Up to `count` cards beside those in `have`. Fewer means that there is no more for this speaker to do."""
    if speaker.consented_licence != pair.licence:
        raise InputError(_("Agree to this dictionary's licence before you check words."))
    voter_for(pair, speaker)
    policy, quotes_restricted = policy_of(pair), restricted_in(pair)
    cards: list[tuple[Card, Word]] = []
    passed: list[int] = []
    # Sharing a leased word beats telling a speaker that there is nothing to do.
    for is_sharing in (False, True):
        is_drained = False
        while len(cards) < count and not is_drained and len(passed) < MOST_HELD:
            with transaction.atomic():
                # Two tabs of one speaker take turns here, so the second is given the first's cards.
                voter = Voter.objects.select_for_update(no_key=True).get(pk=speaker.pk)
                cards += _unanswered(voter, policy, [*have, *(card.pk for card, _word in cards)], count - len(cards))
                room = count - len(cards)
                tasks, is_drained = _take(_queue(voter, policy).exclude(pk__in=passed), room, is_sharing)
                maker = CardMaker(voter, policy, chance, quotes_restricted)
                drafts = maker.drafts(tasks)
                drafted = {draft.word.pk for draft in drafts}
                passed += _note_as_seen(voter, [task for task in tasks if task.pk not in drafted])
                cards += maker.make(drafts, room)
                _lease([card.task_id for card, _word in cards])
                Voter.objects.filter(pk=voter.pk).update(cards_dealt=voter.cards_dealt, device=device or voter.device)
    return _faces(cards, quotes_restricted)


def _asks(voter: Voter, policy: Policy, column: str) -> Q:
    """A task that was planned before the voter's dialect had speakers puts its general questions to them."""

    def names(dialect: int) -> Q:
        return Q(**{f"{column}__contains": f",{dialect},"})

    dialect = policy.audience_of(voter.dialect_id)
    return names(dialect) | (names(NO_DIALECT) & ~names(-dialect)) if dialect else names(NO_DIALECT)


def _unanswered(voter: Voter, policy: Policy, have: Collection[int], count: int) -> list[tuple[Card, Word]]:
    """Cards dealt before that the phone no longer holds, and that are still worth answering."""
    is_useful = _asks(voter, policy, "task__audience") | Q(is_control=True)
    waiting = Card.objects.filter(is_useful, voter=voter, state="", task__word__restricted=False).exclude(pk__in=have)
    cards = list(waiting.select_related("task__word").order_by("number")[:count])
    shown = {option[0] for card in cards for option in card.options}
    hidden = set(Word.objects.filter(pk__in=shown, restricted=True).values_list("pk", flat=True))
    spoiled = [
        card.pk
        for card in cards
        if card.headword != card.task.word.spelling or any(option[0] in hidden for option in card.options)
    ]
    if spoiled:
        Card.objects.filter(pk__in=spoiled, state="").update(state=Card.WITHDRAWN, revision=0)
        return _unanswered(voter, policy, have, count)
    return [(card, card.task.word) for card in cards]


def _queue(voter: Voter, policy: Policy) -> QuerySet[Task]:
    met = Card.objects.filter(Q(state="") | Q(revision__gte=OuterRef("revision")), task=OuterRef("pk"), voter=voter)
    tasks = Task.objects.filter(_asks(voter, policy, "audience"), pair=policy.pk, priority__isnull=False)
    return tasks.filter(~Exists(met)).select_related("word")


def _take(queue: QuerySet[Task], count: int, is_sharing: bool) -> tuple[list[Task], bool]:
    """The next tasks, locked, and whether they are the last. Locks are either skipped or taken in order of id."""
    if not is_sharing:
        free = queue.filter(leased_until__lte=timezone.now()).order_by("-priority", "pk")
        tasks = list(free.select_for_update(skip_locked=True, of=["self"], no_key=True)[:count])
        return tasks, len(tasks) < count
    ids = list(queue.order_by("leased_until", "-priority", "pk").values_list("pk", flat=True)[:count])
    tasks = list(queue.filter(pk__in=ids).order_by("pk").select_for_update(of=["self"], no_key=True))
    return sorted(tasks, key=lambda task: ids.index(task.pk)), len(ids) < count


def _note_as_seen(voter: Voter, tasks: Sequence[Task]) -> list[int]:
    """For tasks that hold nothing new to this voter, so that the queue stops offering them. Returns any it will not."""
    return [task.pk for task in tasks if not Card.objects.filter(voter=voter, task=task).update(revision=task.revision)]


def _lease(ids: Sequence[int]) -> None:
    """Never waits for a row: whoever holds it is about to change the lease anyway."""
    free = Task.objects.filter(pk__in=ids).select_for_update(skip_locked=True, no_key=True).values("pk")
    Task.objects.filter(pk__in=free).update(leased_until=timezone.now() + LEASE)


def _faces(cards: Sequence[tuple[Card, Word]], quotes_restricted: Callable[[str], bool]) -> list[CardFace]:
    # An example's own translation would give the answer away.
    examples = Example.objects.filter(word__in=[word.pk for _card, word in cards]).order_by("-id")
    example_of = {word: text for word, text in examples.values_list("word", "text") if not quotes_restricted(text)}
    return [
        CardFace(
            card.pk,
            card.headword,
            word.part_of_speech,
            word.gender,
            "" if quotes_restricted(word.sense) else word.sense,
            example_of.get(word.pk, ""),
            [option[1] for option in card.options],
        )
        for card, word in cards
    ]
