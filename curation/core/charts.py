"""Plots, and the data behind them as a table."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.http import HttpResponse

COLOURS = ["#0d6560", "#c2570c", "#4456b0", "#8a8f8d", "#a23b72", "#6b7f1a"]
MARKERS = "osD^vP"


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[tuple[float | date, float]]
    # A reference line, such as a baseline.
    dashed: bool = False


@dataclass(frozen=True)
class Chart:
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False
    y_range: tuple[float | None, float | None] = (None, None)

    def rows(self) -> list[list[Any]]:
        header: list[Any] = ["series", self.x_label, self.y_label]
        return [header, *([series.name, x, y] for series in self.series for x, y in series.points)]

    def svg(self) -> bytes:
        # Imported here, because it takes half a second that most processes need not spend.
        from matplotlib import dates, ticker
        from matplotlib.figure import Figure

        figure = Figure(figsize=(5.6, 3.4), layout="constrained")
        axes = figure.add_subplot()
        for index, series in enumerate(self.series):
            axes.plot(
                [x for x, _y in series.points],  # type: ignore[arg-type]
                [y for _x, y in series.points],
                label=series.name.replace("$", r"\$"),
                color=COLOURS[index % len(COLOURS)],
                marker=MARKERS[index % len(MARKERS)] if len(series.points) < 30 else "",
                markersize=4,
                linestyle="--" if series.dashed else "-",
            )
        xs = [x for series in self.series for x, _y in series.points]
        if self.log_x:
            axes.set_xscale("log")
            axes.set_xticks(_spaced(xs))
            axes.xaxis.set_major_formatter(ticker.ScalarFormatter())
            axes.xaxis.set_minor_locator(ticker.NullLocator())
        elif xs and isinstance(xs[0], date):
            axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(axes.xaxis.get_major_locator()))
        elif all(isinstance(x, int) for x in xs):
            axes.xaxis.set_major_locator(ticker.MaxNLocator(integer=True, min_n_ticks=1))
        axes.set(xlabel=self.x_label, ylabel=self.y_label, ylim=self.y_range)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e4e0d8")
        if len(self.series) > 1:
            figure.legend(loc="outside upper center", ncols=3, frameon=False, fontsize=9)
        output = io.BytesIO()
        figure.savefig(output, format="svg", transparent=True, metadata={"Date": None, "Creator": None})
        return output.getvalue()


def _spaced(values: Sequence[Any]) -> list[float]:
    """On a log scale, the labels of close values would print over each other."""
    kept: list[float] = []
    for value in sorted(values):
        if not kept or value > 1.15 * kept[-1]:
            kept.append(value)
    return kept


def chart_response(chart: Chart) -> HttpResponse:
    response = HttpResponse(chart.svg(), content_type="image/svg+xml")
    # The drawing is styled inline; nothing in it may run or load.
    response["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return response
