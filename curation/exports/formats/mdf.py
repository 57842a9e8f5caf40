"""Standard Format with the markers of the Multi-Dictionary Formatter, for Toolbox and Lexique Pro."""

from collections.abc import Iterable, Iterator

from curation.exports.about import About
from curation.exports.formats.text import in_blocks, sense_fields
from curation.exports.rows import Entry, Link, entries
from curation.imports.mapping import MDF_DIALECT_MARKER, MDF_LABEL_MARKER, PRODUCER, mdf_marker

Field = tuple[str, str]


def write_mdf(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    header = [("_producer", PRODUCER), ("_languages", f"{about.head.tag} {about.gloss.tag}")]
    header += [("_note", paragraph) for paragraph in (about.title, *about.paragraphs)]
    yield ("\\_sh v3.0  400  MDF 4.0\r\n" + _record(header)).encode()
    # MDF's markers end in e for English, and in n for the national language.
    letter = "e" if about.gloss.code.startswith("eng") else "n"
    yield from in_blocks(_record(_fields(entry, letter)) for entry in entries(links))


def _record(fields: Iterable[Field]) -> str:
    """A line break inside a value could begin a marker, so it becomes a space."""
    return "".join([f"\\{marker} {' '.join(value.splitlines())}\r\n" for marker, value in fields]) + "\r\n"


def _fields(entry: Entry, letter: str) -> list[Field]:
    fields = [("lx", entry.head.spelling)]
    if entry.homograph:
        fields.append(("hm", str(entry.homograph)))
    if entry.head.external_id:
        fields.append(("zid", entry.head.external_id))
    for number, (link, examples) in enumerate(entry.senses(), 1):
        record = link.record
        fields += [("sn", str(number)), ("ps", record.source.part_of_speech), ("g" + letter, record.target.spelling)]
        for text, translation in examples:
            fields += [("xv", text), ("x" + letter, translation)]
        fields += [(MDF_DIALECT_MARKER, name) for name in record.dialects]
        fields += [(MDF_LABEL_MARKER, name) for name in record.labels]
        fields += [(mdf_marker(name), text) for name, text in sense_fields(link).items()]
    return fields
