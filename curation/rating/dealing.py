"""Choosing a speaker's next cards: corrections to check first, since those become data, then sentences to rate."""

import random
from collections.abc import Callable, Iterator
from itertools import chain, islice

from django.db import transaction
from django.db.models import Case, Count, Exists, OuterRef, Q, When
from django.utils.translation import gettext as _

from curation.lookup.privacy import restricted_in
from curation.pairs.models import Membership, Pair
from curation.rating.models import Card, Correction, Item, Kind, Vote
from curation.rating.selectors import standing_answers
from curation.rating.settling import RATINGS_WANTED
from curation.review.models import Voter
from curation.review.voters import voter_for
from inference.consensus.reliability import Standing
from inference.errors import InputError

MOST_CARDS = 20
MOST_OPTIONS = 3
# Of the items that could come next, how many are looked at.
_LOOKED_AT = 100


def require_consent(pair: Pair, speaker: Membership) -> None:
    if speaker.consented_licence != pair.licence:
        raise InputError(_("Agree to this dictionary's licence before you check sentences."))


def deal(pair: Pair, speaker: Membership, count: int = 1) -> list[Card]:
    """Unanswered cards come first. Fewer than `count` means that there is no more for this speaker to do."""
    require_consent(pair, speaker)
    voter, is_restricted = voter_for(pair, speaker), restricted_in(pair)

    def may_be_shown(card: Card) -> bool:
        return not any(map(is_restricted, [card.item.given, card.item.output, *card.texts]))

    with transaction.atomic():
        # Two tabs must not both be dealt the same item.
        Voter.objects.select_for_update(no_key=True).get(pk=voter.pk)
        held = voter.sentence_cards.filter(state="", item__is_withdrawn=False).select_related("item")
        candidates = chain(held, _checks(pair, voter, is_restricted), _ratings(pair, voter))
        cards = list(islice(filter(may_be_shown, candidates), count))
        for card in cards:
            if card.pk is None:
                card.save()
    return cards


def _checks(pair: Pair, voter: Voter, is_restricted: Callable[[str], bool]) -> Iterator[Card]:
    """Never what this speaker's hand has written, even if it was undone, nor what it has judged."""
    theirs = Vote.objects.filter(correction=OuterRef("pk"), answer__card__voter__hand=voter.hand_id)
    passed = voter.sentence_cards.filter(is_check=True).exclude(state=Kind.ANSWER).values("item")
    unseen = Correction.objects.filter(
        ~Exists(theirs.filter(Q(typed=True) | Q(answer__in=standing_answers()))), item__pair=pair, is_open=True
    ).exclude(item__in=passed)
    by_item: dict[Item, list[tuple[int | None, str]]] = {}
    for correction in unseen.select_related("item")[:_LOOKED_AT]:
        if not is_restricted(correction.text):
            by_item.setdefault(correction.item, []).append((correction.pk, correction.text))
    # At random, so that speakers who work at the same time spread out.
    for item in random.sample(list(by_item), len(by_item)):
        options = by_item[item][:MOST_OPTIONS]
        texts = [text for _pk, text in options]
        if voter.standing != Standing.TRUSTED and (decoy := _decoy(item, texts, is_restricted)):
            options.append((None, decoy))
        yield Card(voter=voter, item=item, is_check=True, options=random.sample(options, len(options)))


def _decoy(item: Item, texts: list[str], is_restricted: Callable[[str], bool]) -> str | None:
    """A wrong option, for a speaker whose words have not yet shown their judgement: another sentence, or nonsense."""
    others = Item.objects.filter(pair=item.pair_id, into=item.into, is_withdrawn=False).exclude(
        given__iexact=item.given
    )
    outputs = others.values_list("output", flat=True)[:_LOOKED_AT]
    if usable := [text for text in outputs if text and text not in texts and not is_restricted(text)]:
        # A short one is quick to dismiss.
        return random.choice(sorted(usable, key=len)[:5])
    backwards = " ".join(reversed(texts[0].split()))
    return None if backwards in texts else backwards


def _ratings(pair: Pair, voter: Voter) -> Iterator[Card]:
    """Those that one more speaker would finish go first, and those that enough others are looking at go last."""
    seen = Card.objects.filter(
        Q(voter=voter) | Q(voter__hand=voter.hand_id, state=Kind.ANSWER), item=OuterRef("pk"), is_check=False
    )
    items = pair.rating_items.filter(~Exists(seen), is_open=True).annotate(
        dealt=Count("cards", filter=Q(cards__is_check=False) & ~Q(cards__state=Kind.SKIP))
    )
    urgency = Case(
        When(dealt__gte=RATINGS_WANTED, then=3),
        When(dealt__gt=0, then=0),
        When(origin=Item.Origin.SENT, then=1),
        default=2,
    )
    for item in items.order_by(urgency, "id")[:_LOOKED_AT]:
        yield Card(voter=voter, item=item)
