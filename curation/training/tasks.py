from datetime import timedelta

from curation.jobs.services import periodic
from curation.pairs.models import Pair
from curation.training import guesses
from curation.training.services import nudge


@periodic(timedelta(seconds=30))
def start_due_training() -> None:
    for pair in Pair.objects.all():
        nudge(pair)


@periodic(timedelta(minutes=1))
def forget_old_guesses() -> None:
    guesses.forget_old_guesses()
