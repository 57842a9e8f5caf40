"""The backups that the site keeps by itself."""

import logging
import re
import tempfile
from datetime import UTC, datetime

from django.conf import settings
from django.core.files import File
from django.core.files.storage import storages
from django.utils import timezone

from curation.operations import archive

logger = logging.getLogger(__name__)

NAME = "lexsphere-%Y%m%d-%H%M%S.zip"


def stored_backups() -> list[tuple[datetime, str]]:
    """Newest first. Files of other names in the folder are not ours to count or delete."""
    try:
        names = storages["backups"].listdir("")[1]
    except FileNotFoundError:
        return []
    ours = [name for name in names if re.fullmatch(r"lexsphere-\d{8}-\d{6}\.zip", name)]
    return sorted(((datetime.strptime(name, NAME).replace(tzinfo=UTC), name) for name in ours), reverse=True)


def store_backup() -> str:
    storage, name = storages["backups"], timezone.now().strftime(NAME)
    with tempfile.TemporaryFile(dir=settings.HOME) as file:
        for lost in archive.write(file):
            logger.warning("The backup lacks %s, which is no longer in the storage", lost)
        file.seek(0)
        try:
            name = storage.save(name, File(file))
        except OSError:
            storage.delete(name)  # half a backup must not pass for the latest
            raise
    for _made, old in stored_backups()[max(settings.BACKUPS_KEPT, 1) :]:
        storage.delete(old)
    return name
