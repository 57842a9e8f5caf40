"""Proposing a dictionary from two others that share a language."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.models import Origin, Side, Word
from curation.dictionary.selectors import known_translations
from curation.dictionary.services import WordSpec, ensure_words, in_turns
from curation.jobs.models import Job
from curation.jobs.services import Running, job
from curation.lookup.privacy import restricted_in
from curation.pairs.languages import Language
from curation.pairs.models import Pair
from curation.pairs.services import lock_pair
from curation.training import archives, events, lending, proposals
from curation.training.models import Loan, Triangulation
from curation.training.restrictions import allowed
from curation.wordlists.commonness import in_language
from curation.wordlists.selectors import source_words
from inference.errors import InputError
from inference.lexicon.base import Proposal
from inference.lexicon.triangulation import triangulate
from inference.text import word_key

LOCK = "triangulation"


@dataclass(frozen=True)
class Route:
    """`first` joins the pivot to the pair's source language, and `second` joins it to the target."""

    first: Pair
    second: Pair
    pivot: Language


def routes_to(pair: Pair) -> list[Route]:
    lenders = list(lending.lenders_to(pair))
    return [
        Route(first, second, pivot)
        for first in lenders
        if (pivot := _other_language(first, pair.source_code))
        for second in lenders
        if (shared := _other_language(second, pair.target_code)) and shared.code == pivot.code
    ]


def start_triangulation(pair: Pair, first: str, second: str, *, by: User | None = None) -> Job:
    route = _route(pair, first, second)
    lock = f"{LOCK}:{route.first.pk}:{route.second.pk}"
    return propose_through_pivot.start(pair, by=by, lock=lock, first=first, second=second)


@job(gettext_lazy("Proposing from two other dictionaries"), queue="train")
def propose_through_pivot(running: Running, first: str, second: str) -> dict[str, int]:
    pair = running.pair
    route = _route(pair, first, second)
    borrowed = [lending.borrow(lender, route.pivot.code) for lender in (route.first, route.second)]
    found = triangulate(borrowed[0].pairs, borrowed[1].pairs, top=archives.TOP)
    with transaction.atomic():
        triangulation = Triangulation.objects.create(pair=pair, pivot_code=route.pivot.code)
        Loan.objects.bulk_create(each.loan(triangulation=triangulation) for each in borrowed)
    proposed, describe = 0, _describer(route.second, pair.target_code)
    for number, words in enumerate(in_turns(list(found), proposals.WORDS_A_TRANSACTION)):
        running.progress(number * proposals.WORDS_A_TRANSACTION / len(found))
        with transaction.atomic():
            lock_pair(pair)
            if not triangulation.loans.exists() or lending.ended(triangulation.loans.all()):
                raise InputError(_("One of the two dictionaries has taken words back."))
            proposed += _propose(triangulation, route, {word: found[word] for word in words}, describe)
    events.TRIANGULATED.log(pair, running.job.created_by, count=proposed)
    return {"proposed": proposed}


def _describer(lender: Pair, language: str) -> Callable[[str], WordSpec]:
    """A proposed word keeps the gender that the lender gives it, and its own or its translation's part of speech."""
    own, other = Side.values if lender.source_code == language else reversed(Side.values)
    fields = f"{own}__key", f"{own}__part_of_speech", f"{other}__part_of_speech", f"{own}__gender"
    rows = known_translations(lender).order_by("-id").values_list(*fields)
    described = {key: (part or other_part, gender) for key, part, other_part, gender in rows}
    return lambda spelling: WordSpec(spelling, *described.get(word_key(spelling), ()))


def _propose(
    triangulation: Triangulation,
    route: Route,
    found: Mapping[str, Sequence[Proposal]],
    describe: Callable[[str], WordSpec],
) -> int:
    """For words that are new to the pair, or that it has not translated yet."""
    pair, is_restricted = triangulation.pair, restricted_in(triangulation.pair)
    found = {word: kept for word in found if (kept := allowed(word, found[word], is_restricted))}
    present = source_words(pair, [word_key(word) for word in found])
    new = [word for word in found if word_key(word) not in present]
    added = dict(zip(ensure_words(pair, Side.SOURCE, [WordSpec(word) for word in new]), new, strict=True))
    triangulation.added_words.add(*added)
    open_words = added | {
        homograph.id: word
        for word in found
        for homograph in present.get(word_key(word), [])
        if not homograph.translated
    }
    Word.objects.filter(pk__in=open_words).update(wanted=True)
    for pk, word in added.items():
        if commonness := in_language(pair.source_code, word):
            Word.objects.filter(pk=pk).update(commonness=commonness)
    by_word = {pk: found[word] for pk, word in open_words.items()}
    through = [route.first.slug, route.second.slug]
    return proposals.replace(
        pair, by_word, Origin.Kind.PIVOT, describe=describe, triangulation=triangulation.pk, through=through
    )


def _route(pair: Pair, first: str, second: str) -> Route:
    for route in routes_to(pair):
        if (route.first.slug, route.second.slug) == (first, second):
            return route
    raise InputError(_("Both dictionaries must share a language, and allow other pairs' models to learn from them."))


def _other_language(pair: Pair, code: str) -> Language | None:
    return {pair.source_code: pair.target, pair.target_code: pair.source}.get(code)
