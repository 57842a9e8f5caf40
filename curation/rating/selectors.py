from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from curation.dictionary.models import Status
from curation.lookup.privacy import restricted_in
from curation.pairs.models import Membership, Pair
from curation.rating.models import Answer, Correction, Item, Kind, Vote
from inference.consensus.reliability import Standing


def standing_answers() -> QuerySet[Answer]:
    """Neither skips nor undone."""
    return Answer.objects.filter(kind=Kind.ANSWER, turn=F("card__turns"))


def counted_answers() -> QuerySet[Answer]:
    """Speakers whose votes on words do not count do not count here either."""
    return standing_answers().filter(card__voter__is_excluded=False).exclude(card__voter__standing=Standing.DOUBTED)


def counted_ratings(pair: Pair) -> QuerySet[Answer]:
    return counted_answers().filter(card__item__pair=pair, card__item__is_withdrawn=False, adequacy__isnull=False)


def waiting_items(pair: Pair) -> QuerySet[Item]:
    has_open_correction = Exists(Correction.objects.filter(item=OuterRef("pk"), is_open=True))
    return pair.rating_items.filter(Q(is_open=True) | has_open_correction)


def items_of(pair: Pair, *, only_disputed: bool = False) -> QuerySet[Item]:
    items = pair.rating_items.order_by("-id").prefetch_related("corrections")
    disputed = Correction.objects.filter(item=OuterRef("pk"), status=Status.DISPUTED)
    return items.filter(Exists(disputed), is_withdrawn=False) if only_disputed else items


def readable(pair: Pair, items: Iterable[Item]) -> list[Item]:
    """Those that quote no restricted word, each with `readable_corrections` and the `ratings` that count."""
    is_restricted = restricted_in(pair)
    shown: dict[int, Any] = {
        item.pk: item for item in items if not (is_restricted(item.given) or is_restricted(item.output))
    }
    for item in shown.values():
        item.ratings = []
        item.readable_corrections = [each for each in item.corrections.all() if not is_restricted(each.text)]
    for rating in counted_answers().filter(card__item__in=shown, adequacy__isnull=False).select_related("card"):
        shown[rating.card.item_id].ratings.append(rating)
    return list(shown.values())


def answers_of(speaker: Membership) -> QuerySet[Answer]:
    return Answer.objects.filter(card__voter=speaker.pk)


def last_answer(speaker: Membership) -> Answer | None:
    """The one that Undo takes back."""
    return answers_of(speaker).filter(turn=F("card__turns")).exclude(kind=Kind.UNDO).last()


def accepted_corrections(speaker: Membership) -> QuerySet[Correction]:
    written = Vote.objects.filter(typed=True, answer__in=standing_answers().filter(card__voter=speaker.pk))
    return Correction.objects.filter(pk__in=written.values("correction"), is_in_corpus=True)
