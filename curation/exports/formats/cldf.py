"""A CLDF Dictionary, zipped: four tables and the metadata that describes them."""

import csv
import json
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import Any

from curation.exports.about import About, describe_credit
from curation.exports.archives import Member, file_blocks, zip_blocks
from curation.exports.formats.text import evidence_cells
from curation.exports.licences import ADDRESSES
from curation.exports.rows import Link
from curation.exports.spreadsheets import table_blocks
from curation.imports.mapping import PRODUCER, credit_cells, escape_formula, join_list

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
METADATA = "Dictionary-metadata.json"

# Each column's name, and the CLDF term or the datatype that it has.
LANGUAGES = {"ID": "#id", "Name": "#name", "ISO639P3code": "#iso639P3code", "BCP47": "string"}
ENTRIES = {
    "ID": "#id",
    "Language_ID": "#languageReference",
    "Headword": "#headword",
    "Part_Of_Speech": "#partOfSpeech",
    **dict.fromkeys(["Gender", "Sense_Note", "Imported_ID"], "string"),
}
SENSES = {
    "ID": "#id",
    "Description": "#description",
    "Entry_ID": "#entryReference",
    **dict.fromkeys(["Gloss_Part_Of_Speech", "Gloss_Gender", "Gloss_Sense_Note", "Dialects", "Labels"], "string"),
    **dict.fromkeys(["Licence", "Credit", "Model_Written", "Status", "Origin"], "string"),
    "Votes_For": "integer",
    "Votes_Against": "integer",
    "Date": "date",
    "Probability": "float",
    "Notice": "string",
}
EXAMPLES = {
    "ID": "#id",
    "Language_ID": "#languageReference",
    "Primary_Text": "#primaryText",
    "Translated_Text": "#translatedText",
    "Meta_Language_ID": "#metaLanguageReference",
    "Entry_ID": "#entryReference",
}
TABLES = {
    "languages.csv": ("LanguageTable", LANGUAGES),
    "entries.csv": ("EntryTable", ENTRIES),
    "senses.csv": ("SenseTable", SENSES),
    "examples.csv": ("ExampleTable", EXAMPLES),
}
REFERS_TO = {"Language_ID": "languages.csv", "Meta_Language_ID": "languages.csv", "Entry_ID": "entries.csv"}


def write_cldf(about: About, links: Iterable[Link]) -> Iterator[bytes]:
    return zip_blocks(cldf_members(about, links), about.made_on)


def cldf_members(about: About, links: Iterable[Link]) -> Iterator[Member]:
    yield METADATA, [json.dumps(_metadata(about), ensure_ascii=False, indent=1).encode()]
    languages = [(tongue.tag, tongue.name, tongue.code[:3], tongue.tag) for tongue in (about.head, about.gloss)]
    yield "languages.csv", table_blocks(list(LANGUAGES), languages, escape=_pad_formula)
    # A zip takes one member at a time, so two tables wait on disk while the third streams.
    with _spool() as entries, _spool() as examples:
        senses = _split(about, links, csv.writer(entries), csv.writer(examples))
        yield "senses.csv", table_blocks(list(SENSES), senses, escape=_pad_formula)
        for name, spool in (("entries.csv", entries), ("examples.csv", examples)):
            spool.flush()
            yield name, file_blocks(spool.buffer)


def _spool() -> Any:
    return TemporaryFile("w+", encoding="utf-8", newline="")


def _pad_formula(cell: str) -> str:
    """A spreadsheet takes a cell that starts with a space for text, and CLDF readers trim the space off again."""
    return cell if escape_formula(cell) is cell else " " + cell


def _split(about: About, links: Iterable[Link], entries: Any, examples: Any) -> Iterator[tuple[object, ...]]:
    entries.writerow(ENTRIES)
    examples.writerow(EXAMPLES)
    last_head = None
    for link in links:
        record, entry_id = link.record, f"w{link.head_id}"
        if link.head_id != last_head:
            last_head = link.head_id
            entries.writerow([entry_id, about.head.tag, *map(_pad_formula, record.source[:5])])
            for number, example in enumerate(record.source.examples, 1):
                texts = map(_pad_formula, example)
                examples.writerow([f"{entry_id}-{number}", about.head.tag, *texts, about.gloss.tag, entry_id])
        yield (
            f"p{link.id}",
            record.target.spelling,
            entry_id,
            *record.target[1:4],
            join_list(record.dialects),
            join_list(record.labels),
            *credit_cells(record.credits),
            record.status,
            *evidence_cells(link),
        )


def _metadata(about: About) -> dict[str, Any]:
    return {
        "@context": "http://www.w3.org/ns/csvw",
        "dc:conformsTo": TERMS + "Dictionary",
        "dc:title": about.title,
        "dc:description": "\n\n".join(about.paragraphs),
        "dc:creator": about.author,
        "dc:contributor": list(about.contributors),
        "dc:created": about.made_on.isoformat(),
        "dc:license": ADDRESSES.get(about.licence, about.licence),
        "dcat:accessURL": about.url,
        "prov:wasDerivedFrom": [{"dc:title": describe_credit(credit)} for credit in about.imports],
        "prov:wasGeneratedBy": [{"dc:title": PRODUCER}],
        "dialect": {"commentPrefix": None, "trim": True},
        "tables": [_table(url, component, columns) for url, (component, columns) in TABLES.items()],
    }


def _table(url: str, component: str, columns: dict[str, str]) -> dict[str, Any]:
    described = [
        {"name": name, "datatype": "string", "propertyUrl": TERMS + kind[1:]}
        if kind.startswith("#")
        else {"name": name, "datatype": kind}
        for name, kind in columns.items()
    ]
    keys = [
        {"columnReference": [name], "reference": {"resource": REFERS_TO[name], "columnReference": ["ID"]}}
        for name in columns
        if name in REFERS_TO
    ]
    schema = {"columns": described, "primaryKey": ["ID"], "foreignKeys": keys}
    return {"url": url, "dc:conformsTo": TERMS + component, "tableSchema": schema}
