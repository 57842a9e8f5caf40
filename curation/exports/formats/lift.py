"""LIFT 0.13, which FieldWorks, WeSay and The Combine read."""

import re
from collections.abc import Iterable, Iterator
from hashlib import blake2b

from curation.exports.about import GUID_LENGTH, About
from curation.exports.formats.text import EVIDENCE_FIELDS, in_blocks, sense_fields, xml
from curation.exports.rows import Entry, Link, entries
from curation.imports.mapping import CUSTOM_FIELDS, LIFT_DIALECT_TRAIT, LIFT_LABEL_TRAIT, PRODUCER
from curation.imports.records import Example

_ENDS_IN_GUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", re.IGNORECASE)
# FieldWorks makes a custom field of a sense from a definition that carries this.
_FIELD_SPEC = "Class=LexSense; Type=String; WsSelector=kwsAnal"


def write_lift(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    yield _header(about).encode()
    yield from in_blocks(_entry(about, entry) for entry in entries(links))
    yield b"</lift>\n"


def _form(language: str, text: str) -> str:
    return f'<form lang="{language}"><text>{xml(text)}</text></form>'


def _header(about: About) -> str:
    description = _form(about.gloss.tag, "\n".join([about.title, *about.paragraphs]))
    fields = "".join(
        f'<field tag="{name}">{_form("qaa-x-spec", _FIELD_SPEC)}</field>\n'
        for name in (*CUSTOM_FIELDS, *EVIDENCE_FIELDS)
    )
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<lift version="0.13" producer="{PRODUCER}">\n'
        f"<header>\n<description>{description}</description>\n<fields>\n{fields}</fields>\n</header>\n"
    )


def _guid(about: About, name: str) -> str:
    """The same in every export, so that FieldWorks updates what it has instead of adding it again."""
    digits = blake2b(f"{about.url} {name}".encode(), digest_size=15).hexdigest()
    return f"{digits[:8]}-{digits[8:12]}-4{digits[12:15]}-8{digits[15:18]}-{digits[18:]}"


def _entry(about: About, entry: Entry) -> str:
    head = entry.head
    entry_id = head.external_id
    if not entry_id or about.shared_ids.get(entry_id[-GUID_LENGTH:], head.spelling) != head.spelling:
        entry_id = f"{head.spelling}_{_guid(about, f'word {entry.links[0].head_id}')}"
    guid = _ENDS_IN_GUID.search(entry_id[-GUID_LENGTH:])
    attributes = f' guid="{guid[0]}"' if guid else ""
    if entry.homograph:
        attributes += f' order="{entry.homograph}"'
    senses = "".join(_sense(about, link, examples) for link, examples in entry.senses())
    return (
        f'<entry id="{xml(entry_id)}"{attributes}>\n'
        f"<lexical-unit>{_form(about.head.tag, head.spelling)}</lexical-unit>\n{senses}</entry>\n"
    )


def _sense(about: About, link: Link, examples: tuple[Example, ...]) -> str:
    record, language = link.record, about.gloss.tag
    lines = [f'<sense id="{_guid(about, f"pair {link.id} {language}")}">']
    if record.source.part_of_speech:
        lines.append(f'<grammatical-info value="{xml(record.source.part_of_speech)}"/>')
    lines.append(f'<gloss lang="{language}"><text>{xml(record.target.spelling)}</text></gloss>')
    for text, translation in examples:
        translated = f"<translation>{_form(language, translation)}</translation>" if translation else ""
        lines.append(f"<example>{_form(about.head.tag, text)}{translated}</example>")
    lines += [f'<trait name="{LIFT_DIALECT_TRAIT}" value="{xml(name)}"/>' for name in record.dialects]
    lines += [f'<trait name="{LIFT_LABEL_TRAIT}" value="{xml(name)}"/>' for name in record.labels]
    lines += [f'<field type="{name}">{_form(language, text)}</field>' for name, text in sense_fields(link).items()]
    return "\n  ".join(lines) + "\n</sense>\n"
