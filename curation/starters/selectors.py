from dataclasses import dataclass

from curation.imports.models import Import
from curation.jobs.models import Job
from curation.pairs.models import Pair
from curation.starters import catalogue
from curation.starters.catalogue import Item
from curation.texts.models import Corpus


@dataclass(frozen=True)
class Offer:
    """An item of the catalogue, and how it stands on this site."""

    item: Item
    pair: Pair | None
    is_added: bool
    job: Job | None


def lock_for(item: Item) -> str:
    return f"catalogue:{item.id}"


def offers() -> list[Offer]:
    items = catalogue.items().values()
    names = [item.name for item in items]
    pairs = {(pair.source_code, pair.target_code): pair for pair in Pair.objects.filter(is_demo=False)}
    added = set(Import.objects.filter(name__in=names).values_list("name", flat=True))
    added |= set(Corpus.objects.filter(name__in=names, is_ready=True).values_list("name", flat=True))
    latest = {job.lock: job for job in Job.objects.filter(lock__in=map(lock_for, items)).order_by("id")}
    return [
        Offer(item, pairs.get((item.source, item.target)), item.name in added, latest.get(lock_for(item)))
        for item in items
    ]
