"""A trained model's files: one zip in Django's storage, checked against its checksum whenever it is read."""

import hashlib
import shutil
import threading
import uuid
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any, TypeVar

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from inference.errors import InputError

Model = TypeVar("Model")

MODELS_KEPT_LOADED = 6
# One at a time: two threads must not import torch at once.
_loading = threading.Lock()


class Damaged(Exception):
    """The file is gone, or is not the one that was written."""


def store(write: Callable[[Path], None]) -> tuple[str, str]:
    """Stores what `write` puts in a folder, and returns the name and checksum. A failure leaves nothing behind."""
    try:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch, "run")
            folder.mkdir()
            write(folder)
            with Path(shutil.make_archive(str(folder), "zip", folder)).open("rb") as packed:
                return _save(packed)
    except (OSError, Damaged) as error:
        cause = getattr(error, "strerror", None) or _("it could not be read back")
        raise InputError(
            _("The new model could not be saved (%(cause)s). Check that the disk has room, then train again.")
            % {"cause": cause}
        ) from error


def _save(packed: IO[bytes]) -> tuple[str, str]:
    name, checksum = f"models/{uuid.uuid4().hex}.zip", _checksum(packed)
    with removed_on_failure(name):
        name = default_storage.save(name, File(packed))
        with opened(name, checksum):
            return name, checksum


@contextmanager
def removed_on_failure(name: str) -> Iterator[None]:
    """Until a row points at a file, nothing else would remove it: its pair may have been deleted meanwhile."""
    try:
        yield
    except BaseException:
        if name:
            with suppress(OSError):
                default_storage.delete(name)
        raise


def load(name: str, checksum: str, read: Callable[[Path], Model]) -> Model:
    """For workers only. `read` gets the unpacked folder once; after that, all threads share what it returned."""
    kept = _kept(name, checksum)
    if not kept:
        with _loading:
            if not kept:
                with opened(name, checksum) as archive, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                    archive.extractall(scratch)
                    kept.append(read(Path(scratch)))
    return kept[0]


@lru_cache(maxsize=MODELS_KEPT_LOADED)
def _kept(name: str, checksum: str) -> list[Any]:
    """A place for one model, so that a loaded one never waits for another to load."""
    return []


@contextmanager
def opened(name: str, checksum: str) -> Iterator[zipfile.ZipFile]:
    with TemporaryFile() as copy:
        try:
            with default_storage.open(name) as stored:
                shutil.copyfileobj(stored, copy)
        except FileNotFoundError as error:
            raise Damaged(name) from error
        if _checksum(copy) != checksum:
            raise Damaged(name)
        with zipfile.ZipFile(copy) as archive:
            yield archive


def _checksum(file: IO[bytes]) -> str:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
