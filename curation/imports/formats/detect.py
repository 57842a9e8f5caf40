"""Which format a file has, judged by its content: people save Toolbox as .txt and TSV as .csv."""

import re
from dataclasses import dataclass, field

from curation.imports import limits
from curation.imports.formats import archive, delimited, jsonl, xlsx, xmlstream
from curation.imports.formats.plain import decode
from curation.imports.messages import gettext as _
from curation.imports.records import Row
from inference.errors import InputError

_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|lift\b|tmx\b|html\b)", re.IGNORECASE)
# A record's first line, or any two markers at the very start. A table's row would have a separator.
_TOOLBOX = re.compile(r"(?:\A|[\r\n]) *\\(lx|_sh) [^,;\t\r\n]*[\r\n]|\A\s*\\\w+\s.*[\r\n]+\\\w+\s", re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_CODE_FENCE = re.compile(r"```\w*([\r\n].*)```\s*", re.DOTALL)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


@dataclass
class Opened:
    """A file, or the chosen one of its parts: a workbook's sheet, or a dictionary in a zip."""

    format: str
    text: str = ""
    rows: list[Row] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)
    part: str = ""


class PartNeededError(InputError):
    """The zip holds several dictionaries, and the user must name one."""

    def __init__(self, parts: list[str]) -> None:
        message = _("The zip holds %(count)s LIFT files (%(names)s). Which one should be imported?")
        if len(parts) == 2:
            message = _("The zip holds two LIFT files (%(names)s). Which one should be imported?")
        super().__init__(message % {"count": len(parts), "names": ", ".join(parts[:10])})
        self.parts = parts


def open_file(data: bytes, part: str = "") -> Opened:
    """Text formats come back as text, for the caller to cut up as it needs; the others as rows."""
    limits.check_file_size(len(data))
    if archive.is_zip(data):
        names = archive.member_names(data)
        return _open_workbook(data, part) if xlsx.is_workbook(names) else _open_zip(data, names, part)
    if data.startswith(_OLD_OFFICE):
        raise InputError(_("This is an old Office file, or one with a password. Save it as XLSX or CSV, unlocked."))
    if data.startswith(b"%PDF"):
        raise InputError(_("A PDF cannot be imported. Copy its words into a spreadsheet and save that as XLSX or CSV."))
    text = decode(data)
    if fenced := _CODE_FENCE.fullmatch(text):
        text = fenced[1]
    if not text or text.isspace():
        raise InputError(_("The file is empty."))
    if _XML.match(text):
        return Opened("tmx" if xmlstream.root_name(text) == "tmx" else "lift", text)
    if _TOOLBOX.search(text, 0, 20_000):
        return Opened("mdf", text)
    if _JSON.match(text):
        return Opened("jsonl", rows=jsonl.read(text))
    return Opened("csv", text)


def is_office_file(names: list[str]) -> bool:
    """By the names in its zip."""
    return xlsx.is_workbook(names) or "content.xml" in names or "word/document.xml" in names


def table_rows(opened: Opened) -> list[Row]:
    if opened.format in {"lift", "mdf", "tmx"}:
        raise InputError(_("A table is needed here (CSV, TSV or XLSX), and this is an XML or Toolbox file."))
    rows = delimited.read(opened.text) if opened.format == "csv" else opened.rows
    if not rows:
        raise InputError(_("The file is empty."))
    return rows


def _open_workbook(data: bytes, part: str) -> Opened:
    sheets = xlsx.read(data)
    if not sheets:
        raise InputError(_("The file is empty."))
    # A cover sheet or a sheet of notes often comes first.
    part = part or max(sheets, key=lambda name: sum(sum(map(bool, row.cells)) for row in sheets[name]))
    _check_part(part, list(sheets))
    return Opened("xlsx", rows=sheets[part], parts=list(sheets), part=part)


def _open_zip(data: bytes, names: list[str], part: str) -> Opened:
    parts = [name for name in names if name.lower().endswith(".lift")]
    if not parts:
        if is_office_file(names):
            raise InputError(_("OpenDocument and Word files cannot be imported. Save the table as XLSX or CSV."))
        raise InputError(_("The zip holds no LIFT file. Unpack it and upload the dictionary itself."))
    if len(parts) > 1 and not part:
        raise PartNeededError(parts)
    part = part or parts[0]
    _check_part(part, parts)
    return Opened("lift", decode(archive.read_member(data, part)), parts=parts, part=part)


def _check_part(part: str, parts: list[str]) -> None:
    if part not in parts:
        message = _("The file has no part named “%(part)s”. It has: %(parts)s.")
        raise InputError(message % {"part": part, "parts": ", ".join(parts[:10])})
