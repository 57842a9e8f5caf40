from django.db.models import Exists, OuterRef, QuerySet

from curation.dictionary.models import KNOWN, Side, Translation, Word
from curation.pairs.models import Pair
from curation.texts.models import Corpus, Sentence


def corpora_of(pair: Pair) -> QuerySet[Corpus]:
    return Corpus.objects.filter(pair=pair, is_ready=True)


def sentences_of(corpus: Corpus) -> list[tuple[str, str]]:
    return list(corpus.sentences.values_list("source", "target"))


def suspects_of(corpus: Corpus) -> QuerySet[Sentence]:
    """The lines that seem to be in the wrong language, and that nobody has decided about."""
    return corpus.sentences.exclude(finding__in=["", Sentence.Finding.KEPT])


def counts_of(corpus: Corpus) -> dict[str, int]:
    return dict(corpus.counts.filter(side=Side.TARGET).order_by("id").values_list("key", "count"))


def known_words(pair: Pair, side: Side) -> QuerySet[Word]:
    """The words of one language that the dictionary translates, for looking up a text's words by key."""
    known = Translation.objects.filter(**{side.value: OuterRef("pk")}, status__in=KNOWN)
    return Word.objects.filter(Exists(known), pair=pair, side=side)
