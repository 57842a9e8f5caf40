from django.utils.translation import gettext_lazy as _

from curation.jobs.services import Running, job
from curation.operations.backups import store_backup


@job(_("Backing up"), queue="train")
def back_up(running: Running) -> str:
    return store_backup()
