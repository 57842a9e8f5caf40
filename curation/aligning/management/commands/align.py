from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from curation.aligning.reading import documents_of, texts_at
from curation.core import commands
from curation.exports.spreadsheets import csv_blocks, table_blocks
from curation.imports import files
from curation.pairs.languages import Language, language_code
from curation.texts.writing import FORMATS, About
from curation.translating.reading import read_translations
from inference.aligning.aligners import ALIGNERS, align
from inference.aligning.base import MIN_SCORE, Match
from inference.errors import InputError


class Command(commands.Command):
    help = "Find the sentences that translate each other in two documents, or in two folders of them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--source", required=True, type=Path, help="a text, Word or HTML file, or a folder or zip of them")
        add("--target", required=True, type=Path, help="the same in the other language")
        add("--out", required=True, type=Path, help="a .tsv or .csv table with scores, .tmx, or .zip for two files")
        repeated: dict[str, Any] = {"action": "append", "default": [], "type": Path, "metavar": "FILE"}
        add("--dictionary", **repeated, help="translated words, with the source's language first")
        add("--parallel", **repeated, help=files.PARALLEL_HELP)
        add("--reverse", action="store_true", help="those files have the target's language first")
        add("--lines", action="store_true", help="each line is one sentence, and is not split or joined up")
        add("--engine", default="default", choices=ALIGNERS)
        add("--min-score", type=float, default=MIN_SCORE, metavar="X", help="from 0 to 1 (default: %(default)s)")
        add("--trigram-cap", type=int, metavar="N", help="the most pairs with one trigram (paper: 100; 0: no cap)")
        add("--languages", nargs=2, metavar="LANG", help="the two languages, which .tmx and .zip need")

    def handle(self, *args: Any, source: Path, target: Path, out: Path, engine: str, **options: Any) -> None:
        commands.check_output(out, [source, target, *options["dictionary"], *options["parallel"]])
        if any(out.resolve().is_relative_to(folder.resolve()) for folder in (source, target)):
            raise InputError(f"{out}: There it would be taken for a document. Choose another folder.")
        if not 0 <= options["min_score"] <= 1 or (options["trigram_cap"] or 0) < 0:
            raise InputError("--min-score must be from 0 to 1, and --trigram-cap cannot be negative.")
        format = {".tmx": "tmx", ".zip": "lines"}.get(out.suffix.lower())
        tags = [Language(language_code(name)).tag for name in options["languages"] or ()]
        if format and len(set(tags)) != 2:
            raise InputError(f"A {out.suffix} file names its two languages. Give them, as in --languages ind min.")
        resources = read_translations(options["dictionary"], options["parallel"], reverse=options["reverse"])
        sources, targets = (documents_of(texts_at(path), split=not options["lines"]) for path in (source, target))
        with commands.progress_bar("Aligning") as progress:
            limits = {name: options[name] for name in ("min_score", "trigram_cap")}
            found = align(sources, targets, resources, engine=engine, progress=progress, **limits)
        if format:
            blocks = FORMATS[format].write(About(*tags), [match[:2] for match in found.matches])
        else:
            rows = (
                (*match[:2], round(match.score, 4), *match[3:5], *(n + 1 for n in match[5:])) for match in found.matches
            )
            blocks = (
                csv_blocks(Match._fields, rows)
                if out.suffix.lower() == ".csv"
                else table_blocks(Match._fields, rows, dialect="excel-tab")
            )
        with out.open("wb") as file:
            file.writelines(blocks)
        if alone := found.unmatched_sources + found.unmatched_targets:
            self.stdout.write(f"Documents with no counterpart ({len(alone):,}): {', '.join(alone[:20])}")
        self.stdout.write(
            f"Wrote {len(found.matches):,} pairs to {out}, "
            f"from {found.source_sentences:,} and {found.target_sentences:,} sentences."
        )
