"""A report's figures: plain data in no language, which curation.reports.sections words and draws."""

from typing import Any

from curation.pairs.models import Pair
from curation.reports import size, speakers
from curation.reports.confidence import calibration_error, calibration_rows
from curation.reports.held_out import held_out_tables
from curation.reports.selectors import precisions_of
from curation.training.models import ModelRun
from curation.training.scores import model_rows


def build_figures(pair: Pair, run: ModelRun | None) -> dict[str, Any]:
    tables = held_out_tables(run) if run else {}
    calibration = tables.get("calibration", [])
    tables |= {
        "precisions": [{"name": name, "precision": found} for name, found in precisions_of(pair, run).items()],
        "calibration": calibration + calibration_rows(speakers.audits(pair), "audited"),
        "models": model_rows(pair),
        "dialects": speakers.dialect_rows(pair),
        "agreement": speakers.agreement_rows(pair),
        "growth": size.growth_rows(pair),
        "texts": size.text_rows(pair),
    }
    return {
        "tables": tables,
        "calibration_error": calibration_error([row for row in calibration if row["sample"] == "first"]),
    }
