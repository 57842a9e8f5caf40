"""Entries and senses as LIFT and Toolbox files hold them, before any writing system or marker is chosen."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(slots=True)
class Sense:
    """Texts are kept by field: a writing system such as `gloss:en`, or a marker."""

    line: int
    part_of_speech: str = ""
    glosses: dict[str, list[str]] = field(default_factory=dict)
    # Under the field of the gloss for which they stand in.
    definitions: dict[str, list[str]] = field(default_factory=dict)
    # Each example's text under the headword's field, and its translations under the glosses'.
    examples: list[dict[str, str]] = field(default_factory=list)
    dialects: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    # Our custom fields, by the names in mapping.COLUMNS.
    cells: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Entry:
    line: int
    id: str = ""
    headwords: dict[str, str] = field(default_factory=dict)
    senses: list[Sense] = field(default_factory=list)
    is_subentry: bool = False


@dataclass
class Lexicon:
    entries: list[Entry] = field(default_factory=list)
    # The language of each field, where the file states it.
    tags: dict[str, str] = field(default_factory=dict)
    # Fields that the user may choose, and that are never guessed.
    unlikely: set[str] = field(default_factory=set)
    not_kept: Counter[str] = field(default_factory=Counter)
    senses: int = 0
    is_export: bool = False
