"""What all shell commands share: one-line errors and progress bars."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from curation.core.paths import parts_of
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


def check_output(out: Path, inputs: Iterable[Path]) -> None:
    """Training can take minutes, so a slip in the name of an output is reported before it."""
    if out.is_dir():
        raise InputError(f"{out}: That is a folder. Name a file to write.")
    if not out.parent.is_dir():
        raise InputError(f"{out.parent}: There is no such folder.")
    named = (path for argument in inputs for path in parts_of(argument)[0])
    if out.is_file() and any(path.exists() and out.samefile(path) for path in named):
        raise InputError(f"{out}: Writing there would overwrite an input. Choose another file.")


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Drawn on a terminal only, so that logs and pipes stay clean."""
    layout = "{desc} {percentage:3.0f}% |{bar}| {elapsed}"
    with tqdm(total=1000, desc=label, bar_format=layout, disable=None, leave=False) as bar:

        def advance(fraction: float) -> None:
            bar.update(round(1000 * fraction) - bar.n)

        yield advance
