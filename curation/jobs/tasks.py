from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from curation.jobs import execution
from curation.jobs.models import Job
from curation.jobs.services import periodic


@shared_task(name="run_job")
def run_job(job_id: int) -> None:
    execution.execute(job_id)


@periodic(timedelta(seconds=15))
def recover_jobs() -> None:
    execution.recover()


@periodic(timedelta(hours=1))
def forget_old_jobs() -> None:
    Job.objects.filter(finished_at__lt=timezone.now() - timedelta(days=30)).delete()
