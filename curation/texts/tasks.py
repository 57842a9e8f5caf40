from datetime import timedelta

from curation.jobs.services import periodic
from curation.texts import services


@periodic(timedelta(hours=1))
def clear_abandoned_uploads() -> None:
    services.clear_abandoned_uploads()
