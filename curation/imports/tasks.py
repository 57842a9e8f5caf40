from datetime import timedelta

from curation.imports import services
from curation.jobs.services import periodic


@periodic(timedelta(hours=6))
def discard_abandoned_uploads() -> None:
    services.discard_abandoned()
