"""What the user may choose about a file, and what comes of reading it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from curation.imports import limits
from curation.imports.mapping import to_cells
from curation.imports.messages import gettext as _
from curation.imports.records import PairRecord, WordRecord
from inference.errors import InputError
from inference.text import MAX_WORD_LENGTH

# An export can hold these, and importing them would make a guess or a refused pair count as right.
_UNSETTLED = frozenset({"proposed", "rejected", "disputed"})
_SPREADSHEET_ERRORS = frozenset({"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"})


@dataclass(frozen=True)
class Choices:
    """Whatever is left unset is worked out from the file.

    `fields` maps a role (a name in mapping.COLUMNS) to a field of the file: a column's number or heading, a LIFT
    writing system such as `headword:th` or `gloss:en`, or a Toolbox marker.
    """

    fields: dict[str, str] = field(default_factory=dict)
    swap: bool = False
    header: bool | None = None
    split: bool | None = None
    part: str = ""


class Field(NamedTuple):
    id: str
    name: str
    sample: str


class Problem(NamedTuple):
    """A row that is left out, with its cells by the names in mapping.COLUMNS."""

    line: int
    reason: str
    cells: dict[str, str]


@dataclass
class Reading:
    """A file's pairs, source first, and how they were found. A `doubt` must be settled before they are used."""

    format: str
    pairs: list[PairRecord] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    entries: int = 0
    senses: int = 0
    fields: list[Field] = field(default_factory=list)
    roles: dict[str, str] = field(default_factory=dict)
    header: bool | None = None
    split: bool = True
    parts: list[str] = field(default_factory=list)
    part: str = ""
    not_kept: Counter[str] = field(default_factory=Counter)
    mended: list[tuple[int, str, str]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    doubt: str = ""

    def add(self, line: int, pair: PairRecord) -> None:
        if reason := _fault(pair):
            self.reject(line, reason, pair)
        else:
            self.pairs.append(pair)
            if len(self.pairs) > limits.MAX_ROWS:
                limits.check_table_size(len(self.pairs))

    def reject(self, line: int, reason: str, pair: PairRecord) -> None:
        self.problems.append(Problem(line, reason, {name: cell for name, cell in to_cells(pair).items() if cell}))

    def find_field(self, wanted: str) -> str:
        """The id of the field that the user named."""
        for attribute in ("id", "name"):
            for candidate in self.fields:
                if getattr(candidate, attribute).lower().lstrip("\\") == wanted.lower().lstrip("\\"):
                    return candidate.id
        message = _("The file has no field “%(name)s”. It has: %(fields)s.")
        raise InputError(message % {"name": wanted, "fields": ", ".join(field.id for field in self.fields[:30])})


def _fault(pair: PairRecord) -> str:
    if pair.status and pair.status.lower() in _UNSETTLED:
        return _("Its status is “%(status)s”.") % {"status": pair.status}
    if (pair.dialects or pair.labels) and max(map(len, pair.dialects + pair.labels)) > limits.MAX_LABEL_LENGTH:
        return _("A dialect or label is longer than %(limit)s characters.") % {"limit": limits.MAX_LABEL_LENGTH}
    for licence, credit, _model_written in pair.credits:
        if len(licence) > MAX_WORD_LENGTH or len(credit) > limits.MAX_TEXT_LENGTH:
            return _("The licence or credit is too long.")
    return _word_fault(pair.source) or _word_fault(pair.target)


def _word_fault(word: WordRecord) -> str:
    spelling, part_of_speech, gender, sense_note, external_id, examples = word
    if not spelling:
        return _("A word or its translation is missing.")
    if spelling in _SPREADSHEET_ERRORS:
        return _("The spreadsheet took a word for a formula and saved %(error)s.") % {"error": spelling}
    if "\ufffd" in spelling:
        return _("A letter was lost when the file was saved in another encoding.")
    if len(spelling) > MAX_WORD_LENGTH:
        return _("A word is longer than %(limit)s characters.") % {"limit": MAX_WORD_LENGTH}
    if len(sense_note) > limits.MAX_NOTE_LENGTH or len(external_id) > limits.MAX_NOTE_LENGTH:
        return _("A sense note or id is longer than %(limit)s characters.") % {"limit": limits.MAX_NOTE_LENGTH}
    if len(part_of_speech) > limits.MAX_LABEL_LENGTH:
        return _("A part of speech is longer than %(limit)s characters.") % {"limit": limits.MAX_LABEL_LENGTH}
    if len(gender) > limits.MAX_GENDER_LENGTH:
        return _("A gender is longer than %(limit)s characters.") % {"limit": limits.MAX_GENDER_LENGTH}
    if examples and max(len(text) for example in examples for text in example) > limits.MAX_TEXT_LENGTH:
        return _("An example is longer than %(limit)s characters.") % {"limit": limits.MAX_TEXT_LENGTH}
    return ""
