import shutil
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from curation.accounts.models import User
from curation.core import commands
from curation.operations import archive
from curation.operations.backups import store_backup
from curation.pairs.models import Pair
from inference.errors import InputError


class Command(commands.Command):
    help = "Bring a backup into this site's database and storage, SQLite or PostgreSQL. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="replace what the site holds, after backing it up")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            with FileLock(settings.HOME / "running.lock", timeout=0), tempfile.TemporaryDirectory() as folder:
                if _holds_data():
                    if not replace:
                        raise InputError("This site is not empty. Add --replace to back it up and then replace it.")
                    # The new backup may push the one being restored out of those that are kept.
                    source = Path(shutil.copy(file, folder))
                    self.stdout.write(f"What the site held is in the backup {store_backup()}.")
                else:
                    source = file
                archive.restore(source)
        except Timeout:
            raise InputError("The site is running. Stop it first.") from None
        self.stdout.write(f"Restored {file}.")


def _holds_data() -> bool:
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model.objects.exists() for model in (User, Pair))
