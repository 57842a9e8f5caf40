"""The formats in which a dictionary can be taken out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import Side
from curation.exports.about import About
from curation.exports.formats import cldf, lift, mdf, pdf, tables, tei, xlsx
from curation.exports.rows import Link


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    purpose: Promise | str
    suffix: str
    content_type: str
    write: Callable[[About, Iterable[Link]], Iterator[bytes]]
    headword: str = Side.TARGET
    # For a format that cannot stream: the most pairs in all, and the most that a request will wait for.
    max_pairs: int | None = None
    max_at_once: int | None = None


_FORMATS = [
    Format(
        "xlsx",
        "Excel",
        _("A spreadsheet to sort and filter."),
        "xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        xlsx.write_xlsx,
        Side.SOURCE,
        max_pairs=xlsx.MAX_PAIRS,
        max_at_once=20_000,
    ),
    Format(
        "pdf",
        "PDF",
        _("A book to print, with a reverse index."),
        "pdf",
        "application/pdf",
        pdf.write_pdf,
        max_pairs=pdf.MAX_PAIRS,
        max_at_once=1_000,
    ),
    Format("csv", "CSV", _("A table that any program opens."), "csv", "text/csv", tables.write_csv, Side.SOURCE),
    Format("tsv", "TSV", _("A table for scripts."), "tsv", "text/tab-separated-values", tables.write_tsv, Side.SOURCE),
    Format(
        "jsonl",
        "JSON Lines",
        _("Exact data for programmers."),
        "jsonl",
        "application/x-ndjson",
        tables.write_jsonl,
        Side.SOURCE,
    ),
    Format("lift", "LIFT", _("For FieldWorks and WeSay."), "lift", "application/xml", lift.write_lift),
    Format("mdf", "MDF", _("For Toolbox and Lexique Pro."), "db", "text/plain", mdf.write_mdf),
    Format("cldf", "CLDF", _("For comparing languages."), "cldf.zip", "application/zip", cldf.write_cldf),
    Format("tei", "TEI Lex-0", _("For archives and publishers."), "tei.xml", "application/tei+xml", tei.write_tei),
]
FORMATS = {kind.name: kind for kind in _FORMATS}
