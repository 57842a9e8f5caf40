from django.db.models import QuerySet

from curation.experiments.labels import paper_label
from curation.experiments.models import Experiment
from curation.jobs.models import UNFINISHED
from curation.pairs.models import Pair
from curation.training.scores import engine_label


def experiments_of(pair: Pair) -> QuerySet[Experiment]:
    return pair.experiments.select_related("job").defer("snapshot")


def running_experiment(pair: Pair) -> Experiment | None:
    return next((each for each in experiments_of(pair).filter(job__state__in=UNFINISHED) if each.is_running), None)


def label_of(engine: str) -> str:
    return paper_label(engine) or engine_label(engine)
