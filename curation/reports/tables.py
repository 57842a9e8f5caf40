"""A report's section as a table, for the page and for CSV."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.http import HttpResponseBase
from django.utils.functional import Promise

from curation.core.charts import Chart
from curation.exports.spreadsheets import csv_response
from curation.lookup.privacy import restricted_in
from curation.reports.estimates import Estimate
from curation.reports.models import Report

Row = dict[str, Any]
Text = Promise | str


@dataclass(frozen=True)
class Column:
    key: str
    label: Text
    kind: Literal["text", "count", "share", "decimal", "estimate"] = "text"
    # Words a stored code for the page. CSV and the API keep the code.
    wording: Callable[[Any], Text] | None = None

    @property
    def is_number(self) -> bool:
        return self.kind != "text"


@dataclass(frozen=True)
class Section:
    name: str
    title: Text
    explanation: Text
    # What it takes to have figures, said while there are none.
    needs: Text
    columns: Sequence[Column]
    chart: Callable[[Sequence[Row]], Chart] | None = None

    @property
    def has_plot(self) -> bool:
        return self.chart is not None

    def rows(self, report: Report) -> list[Row]:
        """A stored report may quote a word that has been restricted since."""
        is_restricted = restricted_in(report.pair)
        rows = report.figures["tables"].get(self.name, [])
        return [row | {"example": ""} if is_restricted(row.get("example", "")) else row for row in rows]

    def cells(self, report: Report) -> list[list[tuple[Column, Any]]]:
        return [
            [
                (column, column.wording(row[column.key]) if column.wording else row[column.key])
                for column in self.columns
            ]
            for row in self.rows(report)
        ]

    def as_csv(self, prefix: str, rows: Sequence[Row]) -> HttpResponseBase:
        """An estimate takes five columns."""
        flat = [
            (column.key, part)
            for column in self.columns
            for part in (Estimate.__annotations__ if column.kind == "estimate" else [""])
        ]
        header = [f"{key}_{part}" if part else key for key, part in flat]
        cells = [[row[key][part] if part else row[key] for key, part in flat] for row in rows]
        return csv_response(f"{prefix}-{self.name}.csv", header, cells)
