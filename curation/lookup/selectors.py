"""Looking words up: what the dictionary holds and, where it has nothing, what the machine guesses."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import F, Q
from django.http import Http404

from curation.core.forms import MAX_ID
from curation.dictionary.models import Side, Status, Translation, Word
from curation.dictionary.services import chunks
from curation.lookup.entries import Entry, entries_for
from curation.lookup.search import DEFAULT_LIMIT, Closeness, search
from curation.pairs.access import Ability, Access
from curation.pairs.models import Pair
from curation.training.guesses import guess
from inference.text import clean, word_key

MAX_GUESSES = 3


@dataclass(frozen=True)
class Found:
    match: Closeness
    entry: Entry


@dataclass
class Result:
    query: str
    matches: list[Found]
    guess_state: str = "not_asked"
    guesses: list[str] = field(default_factory=list)

    @property
    def is_missing(self) -> bool:
        return not any(found.match == Closeness.EXACT for found in self.matches)

    @property
    def lacks_source_word(self) -> bool:
        """The machine guesses, and speakers are asked, only from the source language."""
        exact_sides = {found.entry.word.side for found in self.matches if found.match == Closeness.EXACT}
        return bool(self.query) and Side.SOURCE not in exact_sides


def look_up(
    pair: Pair,
    queries: Sequence[str],
    *,
    side: str = "",
    limit: int = DEFAULT_LIMIT,
    exact: bool = False,
    in_full: bool = True,
) -> list[Result]:
    queries = list(map(clean, queries))
    matches = search(pair, queries, side=side, limit=limit, exact=exact)
    entries = entries_for(pair, [match.word_id for some in matches for match in some], in_full=in_full)
    return [
        Result(query, [Found(match.closeness, entries[match.word_id]) for match in some if match.word_id in entries])
        for query, some in zip(queries, matches, strict=True)
    ]


def entries_in_order(pair: Pair, word_ids: Sequence[int]) -> list[Entry]:
    entries = entries_for(pair, word_ids)
    return [entries[pk] for pk in word_ids if pk in entries]


def entry_or_404(pair: Pair, pk: int) -> Entry:
    """A hidden word and one that never existed look alike."""
    entries = entries_in_order(pair, [pk]) if pk <= MAX_ID else []
    if not entries:
        raise Http404
    return entries[0]


def add_guesses(access: Access, results: Sequence[Result]) -> None:
    """Readers get the spellings alone: a speaker who saw the model's confidence would be swayed by it."""
    missing = [result for result in results if result.lacks_source_word]
    if not missing:
        return
    spellings = list(dict.fromkeys(result.query for result in missing))
    guesses = guess(access.pair, spellings, anonymous=Ability.VISIT not in access.abilities)
    doubted = _doubted(access.pair, spellings) if guesses.by_word else set()
    for result in missing:
        targets = [proposal.target for proposal in guesses.by_word.get(result.query, [])]
        result.guess_state = guesses.state
        result.guesses = [one for one in targets if (word_key(result.query), word_key(one)) not in doubted][
            :MAX_GUESSES
        ]


def _doubted(pair: Pair, spellings: list[str]) -> set[tuple[str, str]]:
    """Pairs that speakers have turned down, which the model may not have learned yet."""
    doubted = set()
    for keys in chunks(list(map(word_key, spellings))):
        words = Word.objects.filter(pair=pair, side=Side.SOURCE, key__in=keys)
        turned_down = Q(status__in=[Status.REJECTED, Status.DISPUTED]) | Q(votes_against__gt=F("votes_for"))
        links = Translation.objects.filter(turned_down, source__in=words)
        doubted |= set(links.values_list("source__key", "target__key"))
    return doubted
