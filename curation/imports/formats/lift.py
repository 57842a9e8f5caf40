"""LIFT 0.10 to 0.15. Files are not checked against the schema, since those of FieldWorks do not pass it."""

import re

from lxml import etree

from curation.imports import limits
from curation.imports.formats import xmlstream
from curation.imports.formats.lexicon import Entry, Lexicon, Sense
from curation.imports.mapping import CUSTOM_FIELDS, LIFT_DIALECT_TRAIT, LIFT_LABEL_TRAIT, PRODUCER
from curation.imports.messages import gettext as _
from inference.errors import InputError
from inference.text import clean

_NOT_SPELLING = re.compile(r"-(fon[a-z]+|ipa|audio|etic|emic)\b", re.IGNORECASE)


def read(text: str) -> Lexicon:
    events = xmlstream.Elements(text, "lift", "entry")
    if (root := xmlstream.root_name(text)) not in ("", "lift"):
        message = _("This XML file is not LIFT: it starts with <%(name)s> and not with <lift>.")
        raise InputError(message % {"name": root[:40]})
    reader = _Reader(events.lines_above)
    for element in events:
        reader.add_entry(element)
    lexicon = reader.lexicon
    if lexicon.entries and not any(entry.headwords for entry in lexicon.entries):
        message = _("No entry in this LIFT file has a headword (a lexical unit or a citation form).")
        if events.root.get("version") is None:
            message = _(
                "This file is in an early draft of LIFT, from before the standard: it has no version, and no "
                "headwords where LIFT keeps them. Export it again as LIFT 0.13."
            )
        raise InputError(message)
    lexicon.is_export = events.root.get("producer", "").startswith(PRODUCER)
    lexicon.unlikely = {field for field, tag in lexicon.tags.items() if _NOT_SPELLING.search(tag)}
    return lexicon


def _text(form: etree._Element) -> str:
    """A form's text, with that of the spans inside it and without its annotations."""
    for child in form:
        if xmlstream.name(child) == "text":
            return clean("".join(child.itertext()) if len(child) else child.text or "")
    return ""


class _Reader:
    def __init__(self, lines_above: int) -> None:
        self.lexicon = Lexicon()
        self.lines_above = lines_above

    def add_entry(self, element: etree._Element) -> None:
        if element.get("dateDeleted"):
            return
        entry = Entry(self._line(element), clean(element.get("id") or element.get("guid") or ""))
        citation: dict[str, str] = {}
        shared = Sense(entry.line)
        for child in element:
            match xmlstream.name(child):
                case "lexical-unit":
                    entry.headwords |= self._forms(child, "headword")
                case "citation":
                    citation |= self._forms(child, "headword")
                case "sense":
                    self._add_sense(entry, child, "")
                case _:
                    self._note_other(shared, child)
        # As in FieldWorks, the citation form is the headword where there is one.
        if any(entry.headwords.get(field, text) != text for field, text in citation.items()):
            self.lexicon.not_kept["lexical-unit"] += 1
        entry.headwords |= citation
        for sense in entry.senses:
            sense.dialects = sense.dialects or shared.dialects
            sense.labels = sense.labels or shared.labels
            sense.cells = shared.cells | sense.cells
        self.lexicon.entries.append(entry)
        self.lexicon.senses += len(entry.senses)
        limits.check_table_size(len(self.lexicon.entries), len(self.lexicon.tags) // 10)

    def _add_sense(self, entry: Entry, element: etree._Element, part_of_speech: str) -> None:
        sense = Sense(self._line(element), part_of_speech)
        entry.senses.append(sense)
        for child in element:
            match xmlstream.name(child):
                case "gloss":
                    if text := _text(child):
                        sense.glosses.setdefault(self._field(child, "gloss"), []).append(text)
                case "definition":
                    sense.definitions |= {field: [text] for field, text in self._forms(child, "gloss").items()}
                case "grammatical-info":
                    sense.part_of_speech = clean(child.get("value", ""))
                case "example":
                    example = self._forms(child, "headword")
                    for translation in child.iterchildren("{*}translation"):
                        example = self._forms(translation, "gloss") | example
                    sense.examples.append(example)
                case "subsense":
                    self._add_sense(entry, child, sense.part_of_speech)
                case _:
                    self._note_other(sense, child)

    def _note_other(self, sense: Sense, element: etree._Element) -> None:
        name = xmlstream.name(element)
        kind = element.get("name") or element.get("type") or element.get("tag") or ""
        if name == "trait" and kind in (LIFT_DIALECT_TRAIT, "dialect"):
            sense.dialects += (clean(element.get("value", "")),)
        elif name == "trait" and kind == LIFT_LABEL_TRAIT:
            sense.labels += (clean(element.get("value", "")),)
        elif name == "field" and kind in CUSTOM_FIELDS:
            sense.cells[CUSTOM_FIELDS[kind]] = next(map(_text, element.iterchildren("{*}form")), "")
        elif name:
            self.lexicon.not_kept[clean(kind)[:80] if name in ("trait", "field") and kind else name] += 1

    def _forms(self, element: etree._Element, role: str) -> dict[str, str]:
        return {
            self._field(form, role): text
            for form in element
            if xmlstream.name(form) == "form" and (text := _text(form))
        }

    def _field(self, form: etree._Element, role: str) -> str:
        tag = form.get("lang", "").strip()[:60]
        self.lexicon.tags[field := f"{role}:{tag}"] = tag
        return field

    def _line(self, element: etree._Element) -> int:
        return (element.sourceline or 0) + self.lines_above
