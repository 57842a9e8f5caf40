"""Gathering what a pair may use to tell languages apart."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q, Sum
from django.db.models.functions import Length, Mod

from curation.dictionary.models import Side
from curation.dictionary.selectors import known_pairs
from curation.pairs.models import Pair
from curation.texts.models import Corpus, Sentence, WordCount
from curation.texts.selectors import corpora_of
from curation.training import lending
from curation.training.selectors import chosen_siblings
from inference.classification.base import Language
from inference.frequencies import list_language

# It turns up in the texts of every community.
ENGLISH = "eng"
MOST_SIBLINGS = 8
# Of each language. More makes the wait longer and the answers no better.
_CHARACTERS = 1_500_000
_COUNTED_WORDS = 50_000


def siblings_of(pair: Pair) -> list[Pair]:
    """Those chosen for the pair's models come first."""
    return list(dict.fromkeys([*chosen_siblings(pair), *lending.possible_siblings(pair)]))[:MOST_SIBLINGS]


def language_codes(pair: Pair, siblings: Iterable[Pair]) -> list[str]:
    codes = [code for each in (pair, *siblings) for code in (each.source_code, each.target_code)]
    has_english = "en" in map(list_language, codes)
    return list(dict.fromkeys(codes if has_english else [*codes, ENGLISH]))


def gather(pair: Pair, further: Iterable[str] = (), *, without: Corpus | None = None) -> dict[str, Language]:
    """By language code. Siblings lend their dictionaries, and never their texts."""
    siblings = siblings_of(pair)
    words: defaultdict[str, set[str]] = defaultdict(set)
    for owner in (pair, *siblings):
        pairs = known_pairs(pair) if owner is pair else lending.borrow(owner, owner.source_code).pairs
        words[owner.source_code].update(source for source, _target in pairs)
        words[owner.target_code].update(target for _source, target in pairs)
    codes = [*language_codes(pair, siblings), *further]
    languages = {code: Language(words=words[code], frequency_list=list_language(code)) for code in codes}
    own = {Side.SOURCE: languages[pair.source_code], Side.TARGET: languages[pair.target_code]}

    corpora = corpora_of(pair).exclude(pk=without.pk) if without else corpora_of(pair)
    sentences = Sentence.objects.filter(Q(finding="") | Q(finding=Sentence.Finding.KEPT), corpus__in=corpora)
    for side, language in own.items():
        filled = sentences.exclude(**{side.value: ""})
        step = 1 + (filled.aggregate(size=Sum(Length(side.value)))["size"] or 0) // _CHARACTERS
        language.lines = list(filled.alias(turn=Mod("id", step)).filter(turn=0).values_list(side.value, flat=True))
    counted = WordCount.objects.filter(corpus__in=corpora.filter(kind=Corpus.Kind.COUNTS)).values_list("key")
    totals = counted.annotate(total=Sum("count")).order_by("-total", "key")[:_COUNTED_WORDS]
    own[Side.TARGET].counts = {word: int(total) for word, total in totals}
    # A language that lends nothing and has no list cannot be recognised.
    return {
        code: language
        for code, language in languages.items()
        if code in (pair.source_code, pair.target_code) or language.words or language.frequency_list
    }
