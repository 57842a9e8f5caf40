"""Standard Format as Toolbox and Lexique Pro save it, with the markers of the Multi-Dictionary Formatter."""

import re
from collections.abc import Iterator

from curation.imports import limits
from curation.imports.formats.lexicon import Entry, Lexicon, Sense
from curation.imports.formats.plain import split_lines
from curation.imports.mapping import CUSTOM_FIELDS, MDF_DIALECT_MARKER, MDF_LABEL_MARKER, PRODUCER, mdf_marker
from inference.text import clean

Marked = tuple[int, str, str]

_LINE = re.compile(r"[ \t]*\\([^\s\\\0]{1,40})(?:\s(.*))?", re.DOTALL)
# A letter for English, the national or the regional language, or a language's name as FieldWorks adds it.
_IN_LANGUAGE = re.compile(r"([gdx])([enr]|_\w+)")
_HEADWORD = re.compile(r"(lx|lc|ph)(_\w+)?")
_MEANING = re.compile(r"[gd]([enr]|_\w+)")
_STYLE = re.compile(r"\|f?[a-z]\{([^{}]*)\}|\|[bi]([^|]*)\|r|\bf[venr]:(?=\S)")
_CUSTOM = {mdf_marker(name): column for name, column in CUSTOM_FIELDS.items()}


def read(text: str) -> Lexicon:
    lexicon = Lexicon()
    start = "lx" if re.search(r"(?:\A|[\r\n])[ \t]*\\lx\s", text, re.IGNORECASE) else ""
    record: list[Marked] = []
    for line, marker, value in _fields(text):
        if marker.startswith("_"):
            _read_header(lexicon, marker, value)
            continue
        start = start or marker
        if marker == start and record:
            _add_record(lexicon, record)
            record = []
        if record or marker == start:
            record.append((line, marker, value if lexicon.is_export else _without_styles(value)))
    if record:
        _add_record(lexicon, record)
    return lexicon


def _fields(text: str) -> Iterator[Marked]:
    """A value runs on over the lines that have no marker."""
    start, marker = 0, ""
    parts: list[str] = []
    for number, line in enumerate(split_lines(text), 1):
        if match := _LINE.fullmatch(line):
            if marker:
                yield start, marker, clean(" ".join(parts))
            base, underscore, language = match[1].partition("_")
            start, marker, parts = number, base.lower() + underscore + language, [match[2] or ""]
        else:
            parts.append(line)
    if marker:
        yield start, marker, clean(" ".join(parts))


def _without_styles(value: str) -> str:
    return clean(_STYLE.sub(r"\1\2", value)) if "|" in value or ":" in value else value


def _read_header(lexicon: Lexicon, marker: str, value: str) -> None:
    if marker == "_producer":
        lexicon.is_export = value.startswith(PRODUCER)
    elif marker == "_languages" and len(tags := value.split()) == 2:
        lexicon.tags = {"\\lx": tags[0], "\\ge": tags[1], "\\gn": tags[1]}


def _add_record(lexicon: Lexicon, record: list[Marked]) -> None:
    (line, marker, headword), *fields = record
    head = "\\" + marker
    entry = Entry(line, headwords={head: headword})
    lexicon.entries.append(entry)
    # MDF puts a part of speech before the senses that it covers; some people put it after the gloss.
    order = [marker for _line, marker, value in fields if marker == "ps" or (value and _MEANING.fullmatch(marker))]
    trails = "ps" in order and order[0] != "ps"
    sense = Sense(line)
    numbered = False

    def has_meaning() -> bool:
        return bool(sense.definitions) or not sense.glosses.keys() <= lexicon.unlikely

    def close(part_of_speech: str, at: int) -> Sense:
        lexicon.senses += (numbered or has_meaning()) and not entry.is_subentry
        if numbered or sense.glosses or sense.definitions:
            entry.senses.append(sense)
        return Sense(at, part_of_speech)

    for line, marker, value in fields:
        base = marker.partition("_")[0]
        if marker == "se" and value:
            sense, numbered = close("", line), False
            entry = Entry(line, headwords={head: value}, is_subentry=True)
            lexicon.entries.append(entry)
        elif marker == "sn":
            if numbered or has_meaning():
                sense = close("" if trails else sense.part_of_speech, line)
            numbered = True
        elif base == "ps":
            if marker == "ps" and not trails and has_meaning():
                sense, numbered = close("", line), False
            sense.part_of_speech = value if marker == "ps" else sense.part_of_speech or value
        elif value and marker == "zid":
            entry.id = value
        elif value and _HEADWORD.fullmatch(marker):
            entry.headwords["\\" + marker] = value
            lexicon.unlikely.add("\\" + marker)
        elif base == "xv":
            # Even an empty one, or its translation would go to the example before it.
            sense.examples.append(dict.fromkeys(entry.headwords, value) if value else {})
        elif value:
            _add_to_sense(lexicon, sense, marker, value)
    close("", line)
    limits.check_table_size(len(lexicon.entries), len(lexicon.unlikely) // 10)


def _add_to_sense(lexicon: Lexicon, sense: Sense, marker: str, value: str) -> None:
    kind, language = match.groups() if (match := _IN_LANGUAGE.fullmatch(marker)) else ("", "")
    if kind == "g":
        # Toolbox needs a gloss to be one word for interlinear text, so people write _ for a space.
        spaced = value if lexicon.is_export or "_" not in value else clean(value.replace("_", " "))
        sense.glosses.setdefault("\\" + marker, []).append(spaced)
    elif kind == "d":
        sense.definitions.setdefault("\\g" + language, []).append(value)
    elif kind == "x" and sense.examples:
        sense.examples[-1].setdefault("\\g" + language, value)
    elif marker == MDF_DIALECT_MARKER:
        sense.dialects += (value,)
    # In other people's files the marker also holds whole sentences about usage.
    elif marker == MDF_LABEL_MARKER and (lexicon.is_export or (value.count(" ") < 2 and len(value) < 30)):
        sense.labels += (value,)
    elif marker in _CUSTOM:
        sense.cells[_CUSTOM[marker]] = value
    elif lexicon.is_export:
        lexicon.not_kept["\\" + marker] += 1
    else:
        sense.glosses.setdefault("\\" + marker, []).append(value)
        lexicon.unlikely.add("\\" + marker)
