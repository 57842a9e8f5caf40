from datetime import timedelta

from curation.jobs.services import periodic
from curation.reports import services


@periodic(timedelta(minutes=30))
def start_weekly_reports() -> None:
    services.start_weekly_reports()
