import os
import re
from argparse import ArgumentParser
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import Any

from curation.core.commands import Command as BaseCommand
from curation.core.commands import check_output, progress_bar
from curation.exports.spreadsheets import table_blocks
from curation.imports import files
from curation.imports.mapping import escape_formula
from curation.training.evidence_files import add_evidence_options, evidence_paths, read_evidence
from inference.errors import InputError
from inference.lexicon.engines import DEFAULT_ENGINE, ENGINE_NAMES, create_engine
from inference.lexicon.sharing import collect_seldom, guess_all

MAX_TOP = 100
# Each holds a copy of the engine, which takes over half a gigabyte.
USUAL_PROCESSES = 2
_SUFFIX = re.compile(r"-[^\W\d]*")


class Command(BaseCommand):
    help = "Learn from a seed dictionary, and propose translations for a list of words."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_evidence_options(parser)
        parser.add_argument("--words", required=True, type=Path, help="the words to translate, one a line")
        parser.add_argument("--out", required=True, type=Path, help="a TSV file for source, target and probability")
        parser.add_argument("--top", type=int, default=5, help="proposals for each word (default: 5)")
        parser.add_argument("--engine", default=DEFAULT_ENGINE, help=f"one of: {', '.join(ENGINE_NAMES)}")
        parser.add_argument(
            "--processes",
            type=int,
            default=USUAL_PROCESSES,
            help=f"the most cores to share a long list among (default: {USUAL_PROCESSES})",
        )

    def handle(self, *args: Any, words: Path, out: Path, top: int, processes: int, **options: Any) -> None:
        if not 1 <= top <= MAX_TOP:
            raise InputError(f"--top must be from 1 to {MAX_TOP}.")
        if processes < 1:
            raise InputError("--processes must be at least 1.")
        collect_seldom()
        check_output(out, [words, *evidence_paths(options)])
        headwords, evidence = files.read_words(words), read_evidence(options)
        engine = create_engine(options["engine"])
        with progress_bar("Training") as progress:
            engine.fit(evidence, progress=progress)
        processes = min(processes, os.cpu_count() or 1)
        try:
            with progress_bar("Proposing") as progress:
                guesses = guess_all(options["engine"], engine, headwords, top, processes, progress)
        except BrokenExecutor as error:
            raise InputError("A process was stopped, perhaps for lack of memory. Try --processes 1.") from error
        rows = [(word, target, f"{probability:.6f}") for word in headwords for target, probability in guesses[word]]
        with out.open("wb") as file:
            header = ["source", "target", "probability"]
            file.writelines(table_blocks(header, rows, dialect="excel-tab", escape=_unless_affix))
        self.stdout.write(
            f"Wrote {len(rows):,} proposals for {len(headwords):,} words to {out}, "
            f"from a seed of {len(evidence.pairs):,} pairs."
        )


def _unless_affix(cell: str) -> str:
    """A suffix such as -nya can call no function, and scripts must read it back as it came."""
    return cell if _SUFFIX.fullmatch(cell) else escape_formula(cell)
