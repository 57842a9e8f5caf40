"""Translated sentences: a table, a TMX file, or two files that match line for line, alone or packed."""

import re
from pathlib import PurePosixPath

from curation.imports.formats import archive, tmx
from curation.imports.formats.detect import Opened, is_office_file, open_file, table_rows
from curation.imports.formats.plain import decode, split_lines
from curation.imports.languages import Languages
from curation.imports.mapping import unescape_formula
from curation.imports.messages import gettext as _
from curation.imports.reading import Choices, Reading
from curation.imports.tables import Table
from inference.errors import InputError
from inference.text import clean

# What comes with the two files in an archive from OPUS, or in one of ours.
_COMPANION = re.compile(r"(readme|licen[cs]e|citation).*|.*\.(xml|ids|scores|info)", re.IGNORECASE)

Rows = list[tuple[str, str]]


def read(data: bytes, languages: Languages | None) -> Rows:
    """Source first. A row may lack either sentence."""
    if archive.is_zip(data) and not is_office_file(names := archive.member_names(data)):
        names = [name for name in names if not _COMPANION.fullmatch(PurePosixPath(name).name)]
        if len(names) == 2:
            names = _source_first(names, languages)
            first, second = (list(map(clean, split_lines(decode(each)))) for each in archive.read_members(data, names))
            return line_for_line(first, second, (names[0], names[1]))
        if len(names) != 1:
            message = _("The zip must hold one table, one TMX file, or two files that match line for line.")
            raise InputError(message)
        data = archive.read_member(data, names[0])
    opened = open_file(archive.gunzipped(data))
    return tmx.read(opened.text, languages) if opened.format == "tmx" else _table(opened, languages)


def line_for_line(first: list[str], second: list[str], names: tuple[str, str]) -> Rows:
    filled = [max((number for number, line in enumerate(lines, 1) if line), default=0) for lines in (first, second)]
    # Blank lines at the end count only where they stand for a missing translation.
    if max(filled) > min(len(first), len(second)):
        message = _(
            "The two files must match line for line, but “%(first)s” has %(lines)d and “%(second)s” has %(other)d."
        )
        raise InputError(message % {"first": names[0], "lines": filled[0], "second": names[1], "other": filled[1]})
    if filled[0] != filled[1] and len(first) != len(second):
        return line_for_line(first[: filled[0]], second[: filled[1]], names)
    return list(zip(first[: max(filled)], second[: max(filled)], strict=True))


def _source_first(names: list[str], languages: Languages | None) -> list[str]:
    """By the parts in which the names differ, as in news.id-min.id and news.id-min.min; or else as they were packed."""
    parts = [re.split("[./_ ]", name.lower()) for name in names]
    own = [[part for part in these if part not in those] for these, those in (parts, parts[::-1])]
    if languages:
        named = [[any(map(language.is_named, filter(None, each))) for language in languages] for each in own]
        is_reversed = named[0][1] + named[1][0] > named[0][0] + named[1][1]
    else:
        is_reversed = any(f"{second}-{first}" in parts[0] for first in own[0] for second in own[1])
    return names[::-1] if is_reversed else names


def _table(opened: Opened, languages: Languages | None) -> Rows:
    reading = Reading(opened.format)
    table = Table(reading, table_rows(opened), languages, Choices())
    if reading.doubt:
        raise InputError(reading.doubt)
    uncut = sum(len(row.cells) == 1 for row in table.body)
    if opened.format == "csv" and not table.heading and "\t" not in opened.text and 5 * uncut > len(table.body):
        # The commas belong to the sentences.
        raise InputError(_("The file has only one column. Give the translations in a second column or a second file."))
    columns, is_escaped, rows = (table.columns["source"], table.columns["target"]), table.is_escaped(), []
    for line, cells in table.body:
        if opened.format == "csv" and any(cells[table.width :]):
            message = _("Line %(line)s has more cells than the others. Put quote marks round each sentence.")
            raise InputError(message % {"line": line})
        source, target = (cells[column] if column < len(cells) else "" for column in columns)
        if cells != table.heading:
            rows.append((unescape_formula(source), unescape_formula(target)) if is_escaped else (source, target))
    return rows
