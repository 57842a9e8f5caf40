"""Bytes to text."""

import re

from charset_normalizer import from_bytes

from curation.imports.messages import gettext as _
from inference.errors import InputError

_LINE_END = re.compile(r"\r\n|\r|\n")
# What Cyrillic, Greek, Thai or Arabic in an old code page looks like as Windows-1252.
_OTHER_CODE_PAGE = re.compile("(?![Â-ð][^À-ÿ])[À-ÿ]{5}")


def decode(data: bytes) -> str:
    """Text from UTF-8, from UTF-16 or UTF-32 with a byte-order mark, or from Windows-1252."""
    # With no sample to weigh, the first encoding that fits wins. Weighing takes phonetic letters for garbage.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
        enable_fallback=False,
    ).best()
    text = "" if match is None else str(match)
    if text.count("\0") > max(2, len(text) // 100) or (match is None and b"\0" in data):
        raise InputError(_("The file is not text in a known encoding. Save it as CSV (UTF-8) or XLSX."))
    if match is None or (match.encoding == "cp1252" and _OTHER_CODE_PAGE.search(text)):
        raise InputError(
            _(
                "The file's encoding is not UTF-8, UTF-16 or Windows-1252: it has a legacy encoding, or mixed "
                "encodings. Convert it to UTF-8 and try again."
            )
        )
    return text


def split_lines(text: str) -> list[str]:
    """Unlike str.splitlines, this counts lines as editors do."""
    lines = _LINE_END.split(text) if "\r" in text else text.split("\n")
    return lines if lines[-1] else lines[:-1]


def count_lines(text: str) -> int:
    return max(text.count("\n"), text.count("\r"))
