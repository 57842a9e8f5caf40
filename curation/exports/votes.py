"""Raw votes for researchers, with nothing in them that points to an account."""

from collections.abc import Iterator

from django.db.models import Count
from django.utils import timezone

from curation.exports.rows import UNCHECKED
from curation.pairs.models import Pair
from curation.review.models import Card, Kind
from curation.review.selectors import RAW_VOTE_COLUMNS, raw_votes

# The day only: whoever watched a workshop could tell its speakers apart by the minute.
HEADER = (*("date" if column == "time" else column for column in RAW_VOTE_COLUMNS), "notice")


def vote_rows(pair: Pair) -> Iterator[list[object]]:
    """Pseudonyms count up by first vote. Votes are only ever appended, so a later file has the same ones."""
    pseudonyms: dict[int, str] = {}
    zone = timezone.get_current_timezone()
    notice = f"demo: {UNCHECKED}" if pair.is_demo else ""
    for vote in raw_votes(pair):
        for role in ("speaker", "typist"):
            vote[role] = pseudonyms.setdefault(vote[role], f"person-{len(pseudonyms) + 1}")
        vote["time"] = vote["time"].astimezone(zone).date()
        yield [*(int(value) if isinstance(value, bool) else value for value in vote.values()), notice]


def participation(pair: Pair) -> dict[str, int]:
    said = (Kind.ANSWER, Kind.NONE, Kind.NO_WORD, Kind.ADD)
    cards = Card.objects.filter(voter__member__pair=pair, voter__is_excluded=False, state__in=said)
    return cards.aggregate(speakers=Count("voter", distinct=True), answers=Count("*"))
