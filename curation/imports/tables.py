"""From the rows of a table to pairs."""

import re
from collections import Counter
from collections.abc import Sequence

from curation.imports import headers, limits, pairing
from curation.imports.languages import Languages, is_widely_spoken, language_of_heading, spread
from curation.imports.mapping import (
    COLUMNS,
    LANGUAGE_COLUMNS,
    SIDES,
    from_cells,
    join_list,
    on_other_side,
    unescape_formula,
)
from curation.imports.messages import gettext as _
from curation.imports.reading import Choices, Field, Reading
from curation.imports.records import PairRecord, Row, WordRecord
from inference.errors import InputError

_NUMBER = re.compile(r"[\d.,\s-]*")
_SAMPLE_ROWS = 200


class Table:
    """Rows cut into a header and a body, with the column for each role."""

    def __init__(self, reading: Reading, rows: list[Row], languages: Languages | None, choices: Choices) -> None:
        self.reading, self.languages = reading, languages
        at = headers.find_header(rows, languages) if choices.header is not False else None
        if at is None and (choices.header or reading.format == "jsonl"):
            at = headers.first_wide_row(rows)
        self.heading = [] if at is None else rows[at].cells
        start = headers.first_wide_row(rows) if at is None else at + 1
        self.above = rows[: start if at is None else at]
        self.body = rows[start:]
        self.width = self._width()
        self.heading = (self.heading + [""] * self.width)[: self.width] if self.heading else []
        reading.header = at is not None
        reading.fields = [self._field(index) for index in range(self.width)]
        self.roles = [headers.role_of(cell, languages) for cell in self.heading] or [""] * self.width
        self.columns = {role: index for index, role in reversed(list(enumerate(self.roles))) if role in COLUMNS}
        self.is_export = all(column in self.columns for column in LANGUAGE_COLUMNS)
        if choices.fields:
            self._take_choices(choices)
        else:
            self._find_sides(swap=choices.swap)
        self._place_gender(choices)
        reading.roles = {role: str(index + 1) for role, index in self.columns.items()}

    def _width(self) -> int:
        widths = [_filled_width(row.cells) for row in self.body[:_SAMPLE_ROWS]]
        width = Counter(widths).most_common(1)[0][0] if widths else 0
        if self.reading.format != "csv":
            width = max(widths, default=0)
        elif self.body:
            # Spreadsheets save every row with all of its cells, so a longer one has an unquoted separator.
            width = max(width, min(len(row.cells) for row in self.body[:_SAMPLE_ROWS]))
        width = max(width, len(self.heading), min(2, max(widths, default=0)))
        limits.check_table_size(len(self.body), width)
        if width < 2:
            raise InputError(
                _("The file has only one column. Each row needs two, separated by a tab, a comma or a semicolon.")
            )
        return width

    def _values(self, index: int) -> list[str]:
        return [row.cells[index] for row in self.body[:_SAMPLE_ROWS] if index < len(row.cells) and row.cells[index]]

    def _field(self, index: int) -> Field:
        name = self.heading[index] if self.heading else ""
        sample = ", ".join(self._values(index)[:3])
        return Field(str(index + 1), name[:80] or _("Column %(number)s") % {"number": index + 1}, sample[:80])

    def _sample(self) -> list[tuple[str, str]]:
        first, second = (self.columns[side] for side in SIDES)
        rows = (row.cells for row in spread(self.body))
        return [(cells[first], cells[second]) for cells in rows if len(cells) > max(first, second)]

    def _take_choices(self, choices: Choices) -> None:
        chosen = {role: int(self.reading.find_field(name)) - 1 for role, name in choices.fields.items() if name}
        if not all(side in chosen for side in SIDES) or chosen["source"] == chosen["target"]:
            raise InputError(_("Choose one column for each of the two languages."))
        if self.is_export and self.columns.get("target") == chosen["source"]:
            self._reverse()
        kept = {
            role: at for role, at in self.columns.items() if role not in choices.fields and at not in chosen.values()
        }
        self.columns = kept | chosen
        pairing.warn_if_reversed(self.reading, self._sample(), self.languages)

    def _find_sides(self, *, swap: bool) -> None:
        stated = [side for side in SIDES if side in self.columns]
        free = [i for i in range(self.width) if i not in self.columns.values() and self._values(i)]
        wordy = [i for i in free if not all(_NUMBER.fullmatch(value) for value in self._values(i))]
        named = [i for i in headers.word_columns(self.roles) if i not in self.columns.values()]
        unknown = [i for i in wordy if self.roles[i] != headers.IGNORED]
        # Numerals can be one side of a dictionary, but row numbers are not.
        numerals = [i for i in free if self.heading[i : i + 1] != [""] and self.roles[i] != headers.IGNORED]
        candidates = list(dict.fromkeys([*named, *unknown, *wordy, *numerals]))[: 2 - len(stated)]
        if len(stated) + len(candidates) < 2:
            if self.body:
                raise InputError(_("The file has only one column of words. Each row needs a word and its translation."))
            candidates = [i for i in range(self.width) if i not in self.columns.values()]
        self.columns.update(zip([side for side in SIDES if side not in stated], sorted(candidates), strict=False))
        if not all(side in self.columns for side in SIDES):
            raise InputError(_("Choose one column for each of the two languages."))
        if self.is_export and self.languages:
            self._follow_export(self.languages)
        elif stated and not self._has_own_headings():
            self._check_named_sides(swap=swap)
        elif pairing.is_target_first(self.reading, self._sample(), self.languages, swap=swap):
            self._reverse()
        self._doubt_other_languages()

    def _has_own_headings(self) -> bool:
        return all(side in map(headers.plain_heading, self.heading) for side in SIDES)

    def is_escaped(self) -> bool:
        """Whether it may be one of our own tables, where an apostrophe guards each cell that looks like a formula."""
        return self.reading.format == "csv" and self._has_own_headings()

    def _check_named_sides(self, *, swap: bool) -> None:
        if swap and self.columns["source"] < self.columns["target"]:
            pairing.doubt_direction(self.reading)
        elif pairing.warn_if_reversed(self.reading, self._sample(), self.languages):
            self.reading.doubt = self.reading.notices.pop() + " " + _("Is the header right?")
        if self.columns["target"] < self.columns["source"]:
            # A bare “part of speech” or “example” belongs to the word that comes first.
            sides = {side: self.columns[side] for side in SIDES}
            self._reverse()
            self.columns |= sides

    def _follow_export(self, languages: Languages) -> None:
        tags = [next(iter(self._values(self.columns[column])), "") for column in LANGUAGE_COLUMNS]
        source, target = languages
        forward, backward = source.fit(tags[0]) * target.fit(tags[1]), source.fit(tags[1]) * target.fit(tags[0])
        if backward > forward:
            self._reverse()
        elif all(tags) and not forward:
            message = _("The file was exported from a dictionary of other languages (%(tags)s).")
            self.reading.doubt = message % {"tags": ", ".join(tags)}

    def _doubt_other_languages(self) -> None:
        for side, language in zip(SIDES, self.languages or (), strict=False):
            index = self.columns[side]
            if self.roles[index] == "language" and is_widely_spoken(language_of_heading(self.heading[index]) or ""):
                message = _("The column “%(heading)s” is named after another language than %(language)s.")
                self.reading.doubt = message % {"heading": self.heading[index], "language": language.name}

    def _place_gender(self, choices: Choices) -> None:
        """English nouns have none, so a bare “gender” beside them is the other word's."""
        for place, side in enumerate(SIDES):
            role = f"{side}_gender"
            if role in self.columns and role not in choices.fields and on_other_side(role) not in self.columns:
                named = language_of_heading(self.heading[self.columns[side]])
                is_english = self.languages[place].has_tag("en") if self.languages else named == "en"
                if is_english and headers.plain_heading(self.heading[self.columns[role]]) == "gender":
                    self.columns[on_other_side(role)] = self.columns.pop(role)
                    return

    def _reverse(self) -> None:
        self.columns = {on_other_side(role): index for role, index in self.columns.items()}

    def read_pairs(self, split: bool | None) -> None:
        reading = self.reading
        reading.split = not self.is_export if split is None else split
        reading.entries = len(self.body)
        self._report_unused()
        escaped = self.is_escaped()
        width, heading = self.width, self.heading
        first, second = self.columns["source"], self.columns["target"]
        details = {role: i for role, i in self.columns.items() if role not in (*SIDES, *LANGUAGE_COLUMNS)}
        for line, cells in self.body:
            if len(cells) < width:
                cells = cells + [""] * (width - len(cells))
            if cells == heading or (cells[first].startswith(("--", ":-")) and not "".join(cells).strip("-:")):
                continue
            if escaped:
                cells = [cell and unescape_formula(cell) for cell in cells]
            pair = PairRecord(WordRecord(cells[first]), WordRecord(cells[second]))
            if details and (filled := {role: cells[index] for role, index in details.items() if cells[index]}):
                pair = from_cells(self._listed(filled) | {"source": cells[first], "target": cells[second]})
            if len(cells) > width and any(cells[width:]) and reading.format == "csv":
                self._reject_long_row(line, pair, cells[width:])
            else:
                pairing.add_pairs(reading, line, pair)

    def _listed(self, cells: dict[str, str]) -> dict[str, str]:
        if not self.is_export:
            for role in cells.keys() & {"dialects", "labels"}:
                cells[role] = join_list(item.strip() for item in re.split("[,;|]", cells[role]))
        return cells

    def _reject_long_row(self, line: int, pair: PairRecord, extra: Sequence[str]) -> None:
        side = max(SIDES, key=self.columns.__getitem__)
        word = WordRecord(", ".join(filter(None, [getattr(pair, side).spelling, *extra])))
        reason = _("It has more cells than the other rows. Put quote marks round a cell that holds the separator.")
        self.reading.reject(
            line, reason, pair._replace(target=word) if side == "target" else pair._replace(source=word)
        )

    def _report_unused(self) -> None:
        used = set(self.columns.values())
        for index, column in enumerate(self.reading.fields):
            if index not in used and (count := sum(any(row.cells[index : index + 1]) for row in self.body)):
                self.reading.not_kept[column.name] += count
        if self.above:
            message = _("The text above the table is left out: “%(text)s”.")
            text = " / ".join(" ".join(filter(None, row.cells)) for row in self.above)
            self.reading.notices.append(message % {"text": text[:200]})


def _filled_width(cells: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
