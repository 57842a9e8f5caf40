"""What the writers of text formats share."""

import re
from collections.abc import Iterable, Iterator

from curation.exports.rows import EVIDENCE_COLUMNS, Link
from curation.exports.spreadsheets import BLOCK_SIZE
from curation.imports.mapping import custom_fields

EVIDENCE_FIELDS = tuple(column.replace("_", "-") for column in EVIDENCE_COLUMNS)

_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_NOT_PLAIN_XML = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')


def xml(text: str) -> str:
    """Safe as an element's text and as an attribute's value. Characters that XML forbids are dropped."""
    return _NOT_PLAIN_XML.sub(_entity, text)


def _entity(found: re.Match[str]) -> str:
    return _ENTITIES.get(found[0], "")


def in_blocks(pieces: Iterable[str]) -> Iterator[bytes]:
    block, size = [], 0
    for piece in pieces:
        block.append(piece)
        size += len(piece)
        if size > BLOCK_SIZE:
            yield "".join(block).encode()
            block, size = [], 0
    yield "".join(block).encode()


def evidence_cells(link: Link) -> tuple[object, ...]:
    return (" | ".join(link.evidence.origin), *link.evidence[1:])


def sense_fields(link: Link) -> dict[str, str]:
    """Whatever a sense has that LIFT and MDF keep in custom fields. No votes, no field."""
    evidence = zip(EVIDENCE_FIELDS, evidence_cells(link), strict=True)
    return custom_fields(link.record) | {name: str(value) for name, value in evidence if value}
