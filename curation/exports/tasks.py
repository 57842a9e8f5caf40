from datetime import timedelta

from django.utils import timezone

from curation.exports.models import KEPT_FOR, PreparedExport
from curation.jobs.services import periodic


@periodic(timedelta(hours=1))
def delete_old_exports() -> None:
    PreparedExport.objects.filter(created_at__lte=timezone.now() - KEPT_FOR).delete()
