"""Streaming files and zip archives."""

import zipfile
from collections.abc import Iterable, Iterator
from datetime import date
from functools import partial
from typing import IO, Any

from curation.exports.spreadsheets import BLOCK_SIZE

Member = tuple[str, Iterable[bytes]]


def file_blocks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    yield from iter(partial(file.read, BLOCK_SIZE), b"")


class _Outbox:
    """Having no `seek`, it makes zipfile write strictly forwards."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def write(self, data: bytes) -> int:
        self.waiting += data
        return len(data)

    def flush(self) -> None:
        pass

    def take(self) -> bytes:
        taken, self.waiting = self.waiting, bytearray()
        return bytes(taken)


def zip_blocks(members: Iterable[Member], made_on: date) -> Iterator[bytes]:
    outbox: Any = _Outbox()
    with zipfile.ZipFile(outbox, "w") as archive:
        for name, blocks in members:
            info = zipfile.ZipInfo(name, (made_on.year, made_on.month, made_on.day, 0, 0, 0))
            info.compress_type, info.external_attr = zipfile.ZIP_DEFLATED, 0o100644 << 16
            with archive.open(info, "w", force_zip64=True) as member:
                for block in blocks:
                    member.write(block)
                    if outbox.waiting:
                        yield outbox.take()
    yield outbox.take()
