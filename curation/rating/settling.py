"""From answers to each correction's status, and from there to the corpus. All of it can be worked out again."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

from django.core.cache import cache
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Status, Word
from curation.dictionary.services import in_turns
from curation.jobs.selectors import is_idle
from curation.jobs.services import Running, job
from curation.lookup.privacy import restricted_in
from curation.pairs.models import Pair
from curation.rating.models import Card, Correction, Item, Vote
from curation.rating.selectors import counted_answers
from curation.review.models import Policy, Voter
from curation.review.settling import policy_of
from curation.texts.corrections import change_corrections
from curation.translating.directions import directed
from inference.consensus import verdicts
from inference.consensus.reliability import Standing

# The fewest from which agreement can be measured.
RATINGS_WANTED = 2
ITEMS_AT_ONCE = 100
SETTLING_LOCK = "sentence verdicts"
_STATUSES = {
    verdicts.Outcome.OPEN: Status.PROPOSED,
    verdicts.Outcome.ACCEPTED: Status.ACCEPTED,
    verdicts.Outcome.REJECTED: Status.REJECTED,
    verdicts.Outcome.DISPUTED: Status.DISPUTED,
}


@transaction.atomic
def settle(pair: Pair, item_ids: Sequence[int]) -> None:
    items = {item.pk: item for item in Item.objects.filter(pk__in=item_ids).select_for_update(no_key=True)}
    policy, is_restricted = policy_of(pair), restricted_in(pair)
    is_shown = {
        pk: not (item.is_withdrawn or is_restricted(item.given) or is_restricted(item.output))
        for pk, item in items.items()
    }
    corrections, votes, moved = list(Correction.objects.filter(item__in=items)), _votes(item_ids, policy), []
    for correction in corrections:
        correction.item = items[correction.item_id]
        may_be_shown = is_shown[correction.item_id] and not is_restricted(correction.text)
        correction.status, wants_more = _verdict(correction, votes[correction.pk], policy)
        correction.is_open = may_be_shown and wants_more
        if correction.is_in_corpus != (may_be_shown and correction.status == Status.ACCEPTED):
            correction.is_in_corpus = not correction.is_in_corpus
            moved.append(correction)
    Correction.objects.bulk_update(corrections, ["status", "is_open", "is_in_corpus"])
    _update_corpus(pair, moved)

    raters = defaultdict(set)
    ratings = counted_answers().filter(card__item__in=items, adequacy__isnull=False)
    for pk, hand in ratings.values_list("card__item", "card__voter__hand"):
        raters[pk].add(hand)
    translated = {correction.item_id for correction in corrections if correction.status != Status.REJECTED}
    for pk, item in items.items():
        item.is_open = is_shown[pk] and (len(raters[pk]) < RATINGS_WANTED if item.output else pk not in translated)
    Item.objects.bulk_update(items.values(), ["is_open"])


def _votes(item_ids: Sequence[int], policy: Policy) -> dict[int, list[verdicts.Vote]]:
    """Each weighs what its speaker's votes on words do. Whoever ticked the decoy was not reading."""
    answers = counted_answers().filter(card__item__in=item_ids).exclude(ticked_decoy=True)
    votes = defaultdict(list)
    for vote in Vote.objects.filter(answer__in=answers).select_related("answer__card__voter"):
        voter = vote.answer.card.voter
        standing = Standing.TRUSTED if vote.answer.ticked_decoy is False else Standing(voter.standing)
        dialect = policy.audience_of(voter.dialect_id)
        votes[vote.correction_id].append(
            verdicts.Vote(voter.hand_id, vote.ticked, voter.rates, standing, dialect, vote.typed)
        )
    return votes


def _verdict(correction: Correction, votes: Sequence[verdicts.Vote], policy: Policy) -> tuple[Status, bool]:
    """The status, and whether more speakers should be asked."""
    if correction.decision:
        return Status(correction.decision), False
    if not any(vote.ticked for vote in votes):
        return Status.REJECTED, False
    # Its writer is one of its supporters, and never enough.
    rules = policy.rules._replace(min_speakers=max(2, policy.min_speakers))
    verdict = verdicts.judge(verdicts.TYPED_PRIOR, votes, rules, has_dialects=policy.has_dialects)
    status = _STATUSES[verdict.outcome]
    return status, status in (Status.PROPOSED, Status.DISPUTED) and len(votes) < rules.most_speakers


def _update_corpus(pair: Pair, moved: Sequence[Correction]) -> None:
    if not moved:
        return
    rows = [_row(correction) for correction in moved]
    # The same two sentences may have been accepted on another item, even in the other direction.
    texts = {sentence for row in rows for sentence in row}
    accepted = Correction.objects.filter(item__pair=pair, is_in_corpus=True, text__in=texts).select_related("item")
    change_corrections(pair, accepted=map(_row, accepted), withdrawn=rows)


def _row(correction: Correction) -> tuple[str, str]:
    return directed([(correction.item.given, correction.text)], correction.item.into)[0]


def settle_if_due(pair: Pair) -> None:
    """Verdicts also follow the policy, restricted words, and what speakers' answers on words say of them."""
    if cache.get(_cache_key(pair)) != _circumstances(pair) and is_idle(pair, SETTLING_LOCK):
        settle_all.start(pair, lock=SETTLING_LOCK)


@job(_("Working out verdicts on sentences again"), queue="interactive")
def settle_all(running: Running) -> None:
    pair = running.pair
    circumstances = _circumstances(pair)
    for ids in in_turns(list(pair.rating_items.values_list("id", flat=True)), ITEMS_AT_ONCE):
        settle(pair, ids)
    cache.set(_cache_key(pair), circumstances, timeout=None)


def _cache_key(pair: Pair) -> str:
    return f"sentence-verdicts:{pair.pk}"


def _circumstances(pair: Pair) -> str:
    policy = policy_of(pair)
    voters = Voter.objects.filter(pk__in=Card.objects.filter(item__pair=pair).values("voter")).order_by("pk")
    facts = [
        policy.rules,
        policy.spoken_dialects,
        list(voters.values_list("pk", "hand", "dialect", "standing", "is_excluded", "hit_rate", "false_tick_rate")),
        sorted(Word.objects.filter(pair=pair, restricted=True).values_list("key", flat=True)),
    ]
    return hashlib.sha256(repr(facts).encode()).hexdigest()
