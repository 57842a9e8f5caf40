"""The only door through which one pair's words reach another's models."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from curation.dictionary.models import Word
from curation.dictionary.selectors import known_pairs
from curation.pairs.models import Pair
from curation.training.models import Loan
from inference.lexicon.base import WordPair


@dataclass(frozen=True)
class Borrowed:
    lender: Pair
    pairs: list[WordPair]
    left_out: list[int]

    def loan(self, **borrower: object) -> Loan:
        # The lender may have been deleted since; the loan is then born ended.
        return Loan(lender=Pair.objects.filter(pk=self.lender.pk).first(), left_out=self.left_out, **borrower)


def lenders_to(pair: Pair) -> QuerySet[Pair]:
    """The demo's model-written words go nowhere, and real words do not go into the demo."""
    lenders = Pair.objects.filter(lends_to_models=True, is_demo=False).exclude(pk=pair.pk)
    return lenders.none() if pair.is_demo else lenders


def possible_siblings(pair: Pair) -> QuerySet[Pair]:
    return lenders_to(pair).filter(Q(source_code=pair.source_code) | Q(target_code=pair.source_code))


def borrow(lender: Pair, first_language: str) -> Borrowed:
    """The lender's known, unrestricted pairs, turned so that `first_language` comes first."""
    left_out = list(Word.objects.filter(pair=lender, restricted=True).values_list("id", flat=True))
    pairs = known_pairs(lender)
    if lender.source_code != first_language:
        pairs = [(target, source) for source, target in pairs]
    return Borrowed(lender, pairs, left_out)


def ended(loans: QuerySet[Loan]) -> list[Loan]:
    """Those whose lender is gone, has stopped lending, or has since restricted a word."""
    found = list(loans.select_related("lender"))
    restricted: defaultdict[int | None, set[int]] = defaultdict(set)
    if found:
        for lender, word in Word.objects.filter(pair__in=loans.values("lender"), restricted=True).values_list(
            "pair", "id"
        ):
            restricted[lender].add(word)
    return [
        loan
        for loan in found
        if not (loan.lender and loan.lender.lends_to_models and restricted[loan.lender_id] <= set(loan.left_out))
    ]
