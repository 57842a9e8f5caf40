import unicodedata
from typing import Any, NamedTuple

from django.core.cache import caches
from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from curation.accounts.models import User
from curation.dictionary.models import KNOWN, Recording, Status, Translation, Word
from curation.dictionary.selectors import known_translations
from curation.pairs.access import Ability, Access
from curation.pairs.models import Membership, Pair
from curation.review.models import Kind, Vote
from curation.review.selectors import answered_cards, confirmed_work, confirming_votes

LATEST_SHOWN = 6
PLACES_SHOWN = 10


def guests_of(pair: Pair, user: User) -> QuerySet[Membership]:
    guests = pair.memberships.filter(facilitator__user=user, is_active=True)
    return guests.select_related("user", "dialect")


def speakers_of(pair: Pair, user: User) -> QuerySet[Membership]:
    """Those whose answers this user may enter and read: they themselves, and their guests."""
    return pair.memberships.filter(Q(user=user) | Q(facilitator__user=user), is_active=True).select_related("user")


def letters_of(pair: Pair) -> list[tuple[str, str]]:
    """Each special letter, and how its key shows it: an accent or a vowel sign needs something to sit on."""
    letters = pair.special_letters.split()
    return [(letter, "◌" * unicodedata.category(letter[0]).startswith("M") + letter) for letter in letters]


def own_recordings(pair: Pair, user: User) -> QuerySet[Recording]:
    return Recording.objects.filter(speaker__in=speakers_of(pair, user)).select_related("word").order_by("-id")


def audible_recordings(access: Access) -> QuerySet[Recording]:
    """Readers hear the words that the dictionary shows them. Moderators hear all, and speakers their own."""
    recordings = Recording.objects.filter(word__pair=access.pair)
    if Ability.MODERATE in access.abilities:
        return recordings
    audible = Q(Exists(known_translations(access.pair).filter(target=OuterRef("word"))))
    if access.membership:
        audible |= Q(speaker=access.membership) | Q(speaker__facilitator=access.membership)
    return recordings.filter(audible)


def _seconds_to_keep(rows: int) -> int:
    """A figure that is cheap to count is always fresh; one over very many rows may be a few minutes old."""
    return min(rows // 500, 300)


def pair_progress(pair: Pair) -> dict[str, int]:
    key = f"speaking:progress:{pair.pk}"
    if (figures := caches["process"].get(key)) is None:
        wanted = Word.objects.filter(pair=pair, wanted=True, restricted=False)
        is_done = Exists(Translation.objects.filter(source=OuterRef("pk"), status__in=KNOWN))
        figures = wanted.aggregate(wanted_words=Count("pk"), done_words=Count("pk", filter=is_done))
        caches["process"].set(key, figures, _seconds_to_keep(figures["wanted_words"]))
    return figures


def progress_of(speaker: Membership) -> dict[str, Any]:
    accepted = confirmed_work(speaker)
    return {
        "answers": answered_cards(speaker).exclude(state=Kind.SKIP).count(),
        "accepted": accepted.count(),
        "latest": list(accepted.values_list("target__spelling", flat=True)[:LATEST_SHOWN]),
        **pair_progress(speaker.pair),
    }


def awaiting_others(speaker: Membership) -> QuerySet[Translation]:
    """Only words that they typed: to list ticked ones would tell control cards from the rest."""
    typed = Vote.objects.filter(voter=speaker.pk, typed=True, is_undone=False).values("translation")
    undecided = Translation.objects.filter(pk__in=typed, status__in=(Status.PROPOSED, Status.DISPUTED))
    shown = undecided.filter(source__restricted=False, target__restricted=False)
    return shown.select_related("source", "target").order_by("-id")


class Place(NamedTuple):
    rank: int
    # Empty for someone who has not asked to be named.
    name: str
    accepted: int
    is_own: bool


def ranking(speaker: Membership) -> list[Place]:
    """The first places and the speaker's own, by accepted pairs. Equal counts share a place."""
    key = f"speaking:ranking:{speaker.pair_id}"
    if (counts := caches["process"].get(key)) is None:
        votes = confirming_votes(speaker.pair).values_list("voter").annotate(pairs=Count("translation", distinct=True))
        counts = list(votes.order_by("-pairs", "voter"))
        caches["process"].set(key, counts, _seconds_to_keep(sum(count for _member, count in counts)))
    shown = [row for place, row in enumerate(counts) if place < PLACES_SHOWN or row[0] == speaker.pk]
    named = Membership.objects.filter(Q(credit_by_name=True) | Q(pk=speaker.pk), pk__in=dict(shown))
    names = dict(named.values_list("pk", "user__username"))
    return [
        Place(1 + sum(other > count for _other, other in counts), names.get(member) or "", count, member == speaker.pk)
        for member, count in shown
    ]
