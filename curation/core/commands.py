"""What all shell commands share: one-line errors and progress bars."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from inference.errors import InputError
from inference.lexicon.base import Progress


class Command(BaseCommand):
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except InputError as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from error


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Drawn on a terminal only, so that logs and pipes stay clean."""
    layout = "{desc} {percentage:3.0f}% |{bar}| {elapsed}"
    with tqdm(total=1000, desc=label, bar_format=layout, disable=None, leave=False) as bar:

        def advance(fraction: float) -> None:
            bar.update(round(1000 * fraction) - bar.n)

        yield advance
