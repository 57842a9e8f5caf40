import json
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from curation.core.commands import Command as BaseCommand
from curation.core.commands import check_output, progress_bar
from curation.experiments.plots import sweep_chart
from curation.training.evidence_files import add_evidence_options, evidence_paths, read_evidence
from inference.errors import InputError
from inference.evaluation import Split
from inference.experiments import SWEEPS, Plan, Summary, Trial, run_trial, summarise, sweep_engines, vocabulary_of
from inference.lexicon.engines import DEFAULT_ENGINE, ENGINE_NAMES


class Command(BaseCommand):
    help = "Measure engines by k-fold cross-validation on a dictionary."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_evidence_options(parser)
        parser.add_argument(
            "--engine",
            action="extend",
            nargs="+",
            metavar="NAME",
            help=f"any of: {', '.join(ENGINE_NAMES)} (default: {DEFAULT_ENGINE} and copy)",
        )
        parser.add_argument("--sweep", choices=SWEEPS, help="add the paper's seven BPE models, at this size")
        parser.add_argument(
            "--split",
            choices=[split.value for split in Split],
            default=Split.HEADWORD.value,
            help="hold out whole headwords (default), or single pairs as the paper does",
        )
        parser.add_argument("--folds", type=int, default=5, help="how many parts to cut the seed into (default: 5)")
        parser.add_argument("--tested", type=int, metavar="N", help="test only the first N folds")
        parser.add_argument("--salt", default="", help="any text, to draw other folds")
        parser.add_argument("--out", type=Path, help="a JSON file for the counts, updated after each fold")
        parser.add_argument("--plot", type=Path, help="an SVG file for the vocabulary sweep")

    def handle(self, *args: Any, out: Path | None, plot: Path | None, **options: Any) -> None:
        engines = [*(options["engine"] or [DEFAULT_ENGINE, "copy"]), *sweep_engines(options["sweep"])]
        plan = Plan(engines, Split(options["split"]), options["folds"], options["tested"], options["salt"])
        if plot and len(set(filter(vocabulary_of, engines))) < 2:
            raise InputError("--plot draws the vocabulary sweep, so it needs --sweep.")
        for path in filter(None, (out, plot)):
            check_output(path, evidence_paths(options))
        evidence = read_evidence(options)
        trials: list[Trial] = []
        for engine, fold in plan.steps():
            with progress_bar(f"{engine}, fold {fold + 1}") as progress:
                trials.append(run_trial(evidence, plan, engine, fold, progress))
            if out:
                report = {"plan": asdict(plan), "trials": [asdict(trial) for trial in trials]}
                out.write_text(json.dumps(report, indent=1), encoding="utf-8")
        results = summarise(trials)
        if plot and (chart := sweep_chart(results)):
            plot.write_bytes(chart.svg())
        self.stdout.write(
            f"{len(evidence.pairs):,} pairs, split by {plan.split}, {plan.tested or plan.folds} of {plan.folds} folds."
        )
        self._write_results(results)

    def _write_results(self, results: Sequence[Summary]) -> None:
        self._write_table(
            ["engine", "first %", "95% interval", "top five %", "words", "s a fold", "first % by fold"],
            [
                [
                    each.engine,
                    f"{100 * each.first:.1f}",
                    f"{100 * each.low:.1f}-{100 * each.high:.1f}",
                    f"{100 * each.top_five:.1f}",
                    str(each.total),
                    f"{each.seconds_a_fold:.1f}",
                    " ".join(f"{100 * share:.1f}" for share in each.first_by_fold),
                ]
                for each in results
            ],
        )
        for each in results:
            if cells := each.against_rules:
                self._write_table(
                    ["words that change", f"{each.engine} right", f"{each.engine} wrong"],
                    [
                        ["some one rule right", str(cells.both), str(cells.only_rules)],
                        ["no rule right", str(cells.only_engine), str(cells.neither)],
                    ],
                )

    def _write_table(self, header: list[str], rows: list[list[str]]) -> None:
        widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
        self.stdout.write()
        for name, *figures in (header, *rows):
            self.stdout.write("  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]))
