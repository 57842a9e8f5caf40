import re
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from curation.core.commands import Command as BaseCommand
from curation.core.commands import check_output
from curation.exports.spreadsheets import table_blocks
from curation.imports.files import read_columns
from curation.imports.mapping import escape_formula
from inference.consensus.aggregation import aggregate
from inference.errors import InputError

COLUMNS = ["item", "worker", "label"]


class Command(BaseCommand):
    help = "Turn a table of votes into one label for each item, weighing each worker by their estimated reliability."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--votes", required=True, type=Path, help="a table with the columns item, worker and label")
        parser.add_argument("--out", required=True, type=Path, help="a CSV file for item, label and probability")

    def handle(self, *args: Any, votes: Path, out: Path, **options: Any) -> None:
        rows = read_columns(votes, COLUMNS)
        if not rows:
            raise InputError(f"{votes}: There are no votes under the header.")
        check_output(out, [votes])
        if gap := next((row for row in rows if not all(row.cells)), None):
            raise InputError(f"{votes}: Line {gap.line} has no {COLUMNS[gap.cells.index('')]}.")
        labels = aggregate(_with_one_spelling(row.cells for row in rows))
        table = ((item, label, round(probability, 6)) for item, label, probability in labels)
        with out.open("wb") as file:
            file.writelines(table_blocks(["item", "label", "probability"], table, escape=_unless_number))
        self.stdout.write(f"Wrote {len(labels):,} labels from {len(rows):,} votes to {out}.")


def _with_one_spelling(rows: Iterable[Sequence[str]]) -> Iterator[tuple[str, str, str]]:
    """“Yes” and “yes” are one label. Items and workers may be codes in which case matters."""
    first: dict[str, str] = {}
    return ((item, worker, first.setdefault(label.casefold(), label)) for item, worker, label in rows)


def _unless_number(cell: str) -> str:
    """The label -1 is no formula, and scripts must read it back as it came."""
    return cell if re.fullmatch(r"[-+]\d+(\.\d+)?", cell) else escape_formula(cell)
