"""The formats in which translated sentences are taken out. Nothing here needs a database."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from curation.exports.archives import zip_blocks
from curation.exports.formats.text import in_blocks, xml
from curation.exports.spreadsheets import csv_blocks, table_blocks
from inference.text import clean

HEADER = ("source", "target")
# Read once for each file that is written, so a list or a query's rows, and not an iterator.
Rows = Iterable[tuple[str, str]]


class About(NamedTuple):
    """The two languages' BCP 47 tags, and the terms of use."""

    source: str
    target: str
    terms: str = ""


def write_tmx(about: About, rows: Rows) -> Iterator[bytes]:
    source, target = xml(about.source), xml(about.target)
    note = f"<note>{xml(about.terms)}</note>" if about.terms else ""
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n'
        '<header creationtool="LexSphere" creationtoolversion="1" segtype="sentence" '
        f'o-tmf="LexSphere" adminlang="en" srclang="{source}" datatype="plaintext">{note}</header>\n<body>\n'
    ).encode()
    yield from in_blocks(
        f'<tu><tuv xml:lang="{source}"><seg>{xml(first)}</seg></tuv>'
        f'<tuv xml:lang="{target}"><seg>{xml(second)}</seg></tuv></tu>\n'
        for first, second in rows
    )
    yield b"</body>\n</tmx>\n"


def write_lines(about: About, rows: Rows) -> Iterator[bytes]:
    """Named as OPUS names them."""

    def column(index: int) -> Iterator[bytes]:
        return in_blocks(clean(row[index]) + "\n" for row in rows)

    stem = f"corpus.{about.source}-{about.target}"
    members = [(f"{stem}.{about.source}", column(0)), (f"{stem}.{about.target}", column(1))]
    terms = [("LICENSE", [f"{about.terms}\n".encode()])] if about.terms else []
    return zip_blocks([*members, *terms], date.today())


@dataclass(frozen=True)
class Format:
    title: Promise | str
    suffix: str
    content_type: str
    write: Callable[[About, Rows], Iterator[bytes]]


FORMATS = {
    "csv": Format("CSV", "csv", "text/csv", lambda _about, rows: csv_blocks(HEADER, rows)),
    "tsv": Format(
        "TSV", "tsv", "text/tab-separated-values", lambda _about, rows: table_blocks(HEADER, rows, dialect="excel-tab")
    ),
    "tmx": Format("TMX", "tmx", "application/x-tmx+xml", write_tmx),
    "lines": Format(_("Two text files"), "zip", "application/zip", write_lines),
}
