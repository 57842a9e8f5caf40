import socket
from typing import Any

from curation.core import commands
from curation.operations.pulse import alive
from inference.errors import InputError


class Command(commands.Command):
    help = "Fail unless a worker or scheduler on this host has lately reached the database. For health checks."

    def handle(self, *args: Any, **options: Any) -> None:
        if not alive().filter(process__startswith=f"{socket.gethostname()}:").exists():
            raise InputError("No worker or scheduler on this host has reported lately.")
