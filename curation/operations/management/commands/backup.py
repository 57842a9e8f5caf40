import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from curation.core import commands
from curation.operations import archive
from curation.operations.backups import NAME


class Command(commands.Command):
    help = "Save the whole site, database and files, to one file. The site may go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="default: a dated name in this folder")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        file = file or Path()
        if file.is_dir():
            file /= timezone.now().strftime(NAME)
        with tempfile.TemporaryDirectory(dir=file.parent.resolve(strict=True)) as folder:
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            with draft.open("r+b") as output:
                lost = archive.write(output)
            draft.replace(file)
        for name in lost:
            self.stderr.write(f"Not in the backup, because the storage has lost it: {name}")
        self.stdout.write(str(file))
