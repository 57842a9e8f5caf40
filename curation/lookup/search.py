"""Finding words in both languages, forgiving of case, accents, apostrophes, a typo and affixes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.dictionary.keys import search_key
from curation.dictionary.models import Side
from curation.lookup import index
from curation.lookup.habits import habits_of
from curation.lookup.spelling import Habits, inner_words
from curation.pairs.models import Pair
from inference.errors import InputError
from inference.text import MAX_WORD_LENGTH, word_key

DEFAULT_LIMIT = 20
# A word pasted from a sentence brings these with it.
_PUNCTUATION = ' .,;:!?"“”«»()[]¿¡。、،؟।'


class Closeness(TextChoices):
    EXACT = "exact", gettext_lazy("This word")
    START = "start", gettext_lazy("Words that start like this")
    AFFIX = "affix", gettext_lazy("Related forms")
    TYPO = "typo", gettext_lazy("Similar spellings")


class Match(NamedTuple):
    word_id: int
    side: str
    closeness: Closeness


def search(
    pair: Pair, queries: Sequence[str], *, side: str = "", limit: int = DEFAULT_LIMIT, exact: bool = False
) -> list[list[Match]]:
    """For each query its matches, best first. `exact` still forgives case, accents and apostrophes."""
    if any(len(query) > MAX_WORD_LENGTH for query in queries):
        raise InputError(_("A search may have at most %(most)d characters.") % {"most": MAX_WORD_LENGTH})
    sides = [side] if side else [Side.TARGET.value, Side.SOURCE.value]
    keys = [word_key(query) for query in queries]
    whole = _whole_words(pair, sides, keys)
    if exact:
        return [matches[:limit] for matches in whole]
    habits = habits_of(pair, sides)
    return [_widen(pair, habits, key, matches, limit) for key, matches in zip(keys, whole, strict=True)]


def _forms(key: str) -> list[bytes]:
    return [form for form in dict.fromkeys([search_key(key), search_key(key.strip(_PUNCTUATION))]) if form]


def _whole_words(pair: Pair, sides: list[str], keys: list[str]) -> list[list[Match]]:
    wanted = sorted({form for key in keys for form in _forms(key)})
    found: dict[bytes, list[tuple[str, Match]]] = {}
    for side in sides:
        for hit in sorted(index.with_keys(pair, side, wanted)):
            found.setdefault(hit.search_key, []).append((hit.key, Match(hit.id, side, Closeness.EXACT)))

    def matches(key: str) -> list[Match]:
        candidates = [candidate for form in _forms(key) for candidate in found.get(form, [])]
        return [match for _key, match in sorted(candidates, key=lambda candidate: candidate[0] != key)]

    return list(map(matches, keys))


def _widen(pair: Pair, habits: dict[str, Habits], key: str, whole: list[Match], limit: int) -> list[Match]:
    forms = _forms(key)
    if not forms or len(whole) >= limit:
        return whole[:limit]
    longer = [
        (hit.search_key, Match(hit.id, side, Closeness.START))
        for side in habits
        for hit in index.starting_with(pair, side, forms[-1], limit)
    ]
    matches = _without_repeats([*whole, *(match for _key, match in sorted(longer))])
    if len(matches) < limit:
        # A word that is there was spelt as meant, and has relatives only in its own language.
        sides = {match.side for match in whole} or set(habits)
        near = [
            ranked
            for side in habits
            if side in sides
            for ranked in _near(pair, side, habits[side], forms[-1].decode(), is_word=bool(whole))
        ]
        matches = _without_repeats([*matches, *(match for _rank, match in sorted(near))])
    return matches[:limit]


def _near(pair: Pair, side: str, habits: Habits, word: str, *, is_word: bool) -> list[tuple[tuple[int, int], Match]]:
    tiers: list[tuple[Closeness, Iterable[str]]] = [(Closeness.AFFIX, habits.relatives(word))]
    if not is_word:
        tiers += [
            (Closeness.TYPO, habits.typos(word)),
            (Closeness.AFFIX, habits.changed_stems(word)),
            (Closeness.AFFIX, inner_words(word)),
        ]
    ranks: dict[bytes, tuple[int, int]] = {}
    for tier, (_closeness, forms) in enumerate(tiers):
        for place, form in enumerate(forms):
            ranks.setdefault(form.encode(), (tier, place))
    return [
        (rank := ranks[hit.search_key], Match(hit.id, side, tiers[rank[0]][0]))
        for hit in index.with_keys(pair, side, list(ranks))
    ]


def _without_repeats(matches: list[Match]) -> list[Match]:
    first: dict[int, Match] = {}
    for match in matches:
        first.setdefault(match.word_id, match)
    return list(first.values())
