from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from curation.jobs.models import Job
from curation.jobs.services import periodic
from curation.operations.backups import stored_backups
from curation.operations.jobs import back_up
from curation.operations.models import Pulse
from curation.pairs.models import Pair


@periodic(timedelta(minutes=5))
def back_up_daily() -> None:
    now = timezone.now()
    if not settings.BACKUPS_KEPT or not Pair.objects.exists():
        return
    is_fresh = any(made > now - timedelta(days=1) for made, _name in stored_backups())
    if not is_fresh and not Job.objects.filter(kind=back_up.name, created_at__gt=now - timedelta(hours=1)).exists():
        back_up.start(None)


@periodic(timedelta(hours=1))
def tidy() -> None:
    SessionStore.clear_expired()
    Pulse.objects.filter(seen_at__lt=timezone.now() - timedelta(hours=1)).delete()
