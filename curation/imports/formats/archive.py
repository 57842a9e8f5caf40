"""Zip files: a FieldWorks export folder, or the shell of a workbook."""

import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from curation.imports import limits
from curation.imports.messages import gettext as _
from inference.errors import InputError

_CLUTTER = re.compile(r"(^|/)(\._[^/]*|\.DS_Store|)$")
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError, OverflowError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


@contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        yield archive


def gunzipped(data: bytes, limit: int = 0) -> bytes:
    """Anything but a gzip file comes back as it is."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    blocks, size = [], 0
    with _refusing_damage(), gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        while block := file.read(limits.MEGABYTE):
            blocks.append(block)
            check_unpacked_size(size := size + len(block), limit)
    return b"".join(blocks)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise InputError(_("The file is damaged, cut short or locked with a password. Save it again.")) from None


def member_names(data: bytes) -> list[str]:
    """The files in the zip, without folders and the hidden files that macOS adds."""
    with opened(data) as archive:
        return [name for name in archive.namelist() if not _CLUTTER.search(name)]


def read_member(data: bytes, name: str) -> bytes:
    return read_members(data, [name])[0]


def read_members(data: bytes, names: Sequence[str], limit: int = 0) -> list[bytes]:
    with opened(data) as archive:
        members, contents = [archive.getinfo(name) for name in names], []
        check_unpacked_size(sum(member.file_size for member in members), limit)
        for member in members:
            with archive.open(member) as file:
                # Asking for the stated size keeps a zip that lies about it from filling memory.
                contents.append(file.read(member.file_size + 1))
        return contents


def check_unpacked_size(size: int, limit: int = 0) -> None:
    limit = limit or limits.MAX_UNPACKED_BYTES
    if size > limit:
        message = _("Unpacked, the file is larger than the limit of %(limit)s MB. Split it into parts.")
        raise InputError(message % {"limit": limit // limits.MEGABYTE})


def unpacked_size(data: bytes) -> int:
    if not is_zip(data):
        return len(data)
    with opened(data) as archive:
        return min(sum(member.file_size for member in archive.infolist()), limits.MAX_UNPACKED_BYTES)
