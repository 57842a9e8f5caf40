import gc
import re
from argparse import ArgumentParser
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

MAX_TOP = 100


class Command(BaseCommand):
    help = "Learn from a seed dictionary, and propose translations for a list of words."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_evidence_options(parser)
        parser.add_argument("--words", required=True, type=Path, help="the words to translate, one a line")
        parser.add_argument("--out", required=True, type=Path, help="a TSV file for source, target and probability")
        parser.add_argument("--top", type=int, default=5, help="proposals for each word (default: 5)")
        parser.add_argument("--engine", default=DEFAULT_ENGINE, help=f"one of: {', '.join(ENGINE_NAMES)}")

    def handle(self, *args: Any, words: Path, out: Path, top: int, **options: Any) -> None:
        if not 1 <= top <= MAX_TOP:
            raise InputError(f"--top must be from 1 to {MAX_TOP}.")
        # Millions of small tuples and no cycles: at its usual pace, the collector would walk them over and over.
        gc.set_threshold(200_000)
        check_output(out, [words, *evidence_paths(options)])
        headwords, evidence = files.read_words(words), read_evidence(options)
        engine = create_engine(options["engine"])
        with progress_bar("Training") as progress:
            engine.fit(evidence, progress=progress)
        with progress_bar("Proposing") as progress:
            proposals = engine.propose(headwords, top, progress=progress)
        rows = (
            (word, proposal.target, f"{proposal.probability:.6f}")
            for word, ranked in zip(headwords, proposals, strict=True)
            for proposal in ranked
        )
        with out.open("wb") as file:
            header = ["source", "target", "probability"]
            file.writelines(table_blocks(header, rows, dialect="excel-tab", escape=_unless_affix))
        self.stdout.write(
            f"Wrote {sum(map(len, proposals)):,} proposals for {len(headwords):,} words to {out}, "
            f"from a seed of {len(evidence.pairs):,} pairs."
        )


def _unless_affix(cell: str) -> str:
    """A suffix such as -nya can call no function, and scripts must read it back as it came."""
    return cell if re.fullmatch(r"-[^\W\d]*", cell) else escape_formula(cell)
