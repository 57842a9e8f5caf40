from datetime import timedelta

from curation.classifying import services
from curation.jobs.services import periodic


@periodic(timedelta(hours=1))
def forget_old_labellings() -> None:
    services.forget_old_labellings()
