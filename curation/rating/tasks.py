from datetime import timedelta

from curation.jobs.services import periodic
from curation.pairs.models import Pair
from curation.rating.models import Item
from curation.rating.queueing import top_up
from curation.rating.settling import settle_if_due
from curation.translating.models import TrainedTranslator


@periodic(timedelta(seconds=30))
def settle_due_sentences() -> None:
    for pair in Pair.objects.filter(pk__in=Item.objects.values("pair")):
        settle_if_due(pair)


@periodic(timedelta(seconds=30))
def top_up_sentences() -> None:
    for pair in Pair.objects.filter(pk__in=TrainedTranslator.objects.values("pair")):
        top_up(pair)
