from django.db.models import QuerySet

from curation.jobs.models import Job
from curation.pairs.access import Ability, Access


def jobs_seen_through(access: Access) -> QuerySet[Job]:
    jobs = Job.objects.filter(pair=access.pair)
    if Ability.RESEARCH in access.abilities:
        return jobs
    return jobs.filter(created_by=access.membership.user_id) if access.membership else jobs.none()
