"""Workers report through the database, so the status page knows of them whichever broker is in use."""

import os
import socket
import threading
import time
from contextlib import suppress
from datetime import timedelta

from django.db import Error, connection
from django.db.models import QuerySet
from django.utils import timezone

from curation.operations.models import Pulse

INTERVAL = timedelta(seconds=15)


def keep_pulse(role: str) -> None:
    process = f"{socket.gethostname()}:{os.getpid()}"

    def beat() -> None:
        while True:
            with suppress(Error):
                connection.close_if_unusable_or_obsolete()
                Pulse.objects.update_or_create(process=process, defaults={"role": role, "seen_at": timezone.now()})
            time.sleep(INTERVAL.total_seconds())

    threading.Thread(target=beat, daemon=True).start()


def alive() -> QuerySet[Pulse]:
    return Pulse.objects.filter(seen_at__gte=timezone.now() - 3 * INTERVAL)
