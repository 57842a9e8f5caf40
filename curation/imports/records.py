"""Words and pairs as they stand in a file: what readers yield and writers take."""

from typing import NamedTuple


class Example(NamedTuple):
    text: str
    translation: str = ""


class Credit(NamedTuple):
    """One source of a pair, and the terms on which it may be used."""

    licence: str = ""
    credit: str = ""
    model_written: bool = False


class WordRecord(NamedTuple):
    spelling: str
    part_of_speech: str = ""
    gender: str = ""
    sense_note: str = ""
    external_id: str = ""
    examples: tuple[Example, ...] = ()


class PairRecord(NamedTuple):
    source: WordRecord
    target: WordRecord
    dialects: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    credits: tuple[Credit, ...] = ()
    status: str = ""

    def reversed(self) -> "PairRecord":
        return self._replace(source=self.target, target=self.source)


class Row(NamedTuple):
    """A row of a table, with the number of the line on which it starts."""

    line: int
    cells: list[str]
