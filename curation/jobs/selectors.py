from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from curation.jobs.models import UNFINISHED, Job
from curation.pairs.access import Ability, Access
from curation.pairs.models import Pair

# Whatever made a job fail, such as a full disk, is seldom gone a moment later.
PAUSE_AFTER_FAILURE = timedelta(hours=1)


def jobs_of(pair: Pair, lock: str) -> QuerySet[Job]:
    """Those whose lock starts like this, newest first."""
    return Job.objects.filter(pair=pair, lock__startswith=lock)


def is_idle(pair: Pair, lock: str) -> bool:
    """Whether such a job may start by itself: none is under way, and the last has not just been cut short."""
    jobs = jobs_of(pair, lock)
    if jobs.filter(state__in=UNFINISHED).exists():
        return False
    last = jobs.first()
    since = timezone.now() - PAUSE_AFTER_FAILURE
    return not (last and last.state != Job.State.DONE and last.finished_at and last.finished_at > since)


def jobs_seen_through(access: Access) -> QuerySet[Job]:
    jobs = Job.objects.filter(pair=access.pair)
    if Ability.RESEARCH in access.abilities:
        return jobs
    return jobs.filter(created_by=access.membership.user_id) if access.membership else jobs.none()
