from django.db.models import QuerySet

from curation.accounts.models import User
from curation.classifying.models import Labelling, Line, TrainedClassifier
from curation.pairs.models import Pair


def classifiers_of(pair: Pair) -> QuerySet[TrainedClassifier]:
    return pair.classifiers.select_related("job").defer("pending")


def labellings_of(pair: Pair, user: User) -> QuerySet[Labelling]:
    """What someone pastes is theirs alone."""
    mine = pair.labellings.filter(created_by=user)
    return mine.select_related("job", "classifier").defer("pending", "classifier__pending")


def lines_of(labelling: Labelling, *, only_unsure: bool = False) -> QuerySet[Line]:
    return labelling.lines.exclude(doubt="").exclude(label="") if only_unsure else labelling.lines.all()
