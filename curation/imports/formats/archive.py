"""Zip files: a FieldWorks export folder, or the shell of a workbook."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from curation.imports import limits
from curation.imports.messages import gettext as _
from inference.errors import InputError

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError, OverflowError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except _DAMAGE:
        raise InputError(_("The file is damaged, cut short or locked with a password. Save it again.")) from None


def member_names(data: bytes) -> list[str]:
    """The files in the zip, without those that macOS adds."""
    with opened(data) as archive:
        return [name for name in archive.namelist() if not PurePosixPath(name).name.startswith("._")]


def read_member(data: bytes, name: str) -> bytes:
    with opened(data) as archive:
        size = archive.getinfo(name).file_size
        check_unpacked_size(size)
        with archive.open(name) as member:
            # Asking for the stated size keeps a zip that lies about it from filling memory.
            return member.read(size + 1)


def check_unpacked_size(size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        message = _("Unpacked, the file is larger than the limit of %(limit)s MB. Split it into parts.")
        raise InputError(message % {"limit": limits.MAX_UNPACKED_BYTES // limits.MEGABYTE})


def unpacked_size(data: bytes) -> int:
    if not is_zip(data):
        return len(data)
    with opened(data) as archive:
        return min(sum(member.file_size for member in archive.infolist()), limits.MAX_UNPACKED_BYTES)
