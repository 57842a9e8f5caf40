from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curation.core import commands
from curation.imports import files
from inference.errors import InputError
from inference.sentences.base import Resources
from inference.sentences.translators import DEFAULT_TRANSLATOR, TRANSLATOR_NAMES, translator_class


class Command(commands.Command):
    help = "Learn from translated sentences and dictionaries, and translate a file line by line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--input", required=True, type=Path, help="the text, one sentence or paragraph a line")
        parser.add_argument("--out", required=True, type=Path)
        for option, meaning in [
            ("--parallel", "a table of translated sentences; give the one most like the input first"),
            ("--dictionary", "a table of translated words"),
            ("--text", "running text, or words and their counts, in the language to translate into"),
        ]:
            parser.add_argument(option, action="append", default=[], type=Path, metavar="FILE", help=meaning)
        parser.add_argument("--reverse", action="store_true", help="from the tables' second column to their first")
        parser.add_argument("--engine", default=DEFAULT_TRANSLATOR, help=f"one of: {', '.join(TRANSLATOR_NAMES)}")

    def handle(self, *args: Any, out: Path, parallel: list[Path], dictionary: list[Path], **options: Any) -> None:
        if not (parallel or dictionary):
            raise InputError("Give at least one --parallel or --dictionary file to learn from.")
        commands.check_output(out, [options["input"], *parallel, *dictionary, *options["text"]])

        def directed(pairs: Sequence[tuple[str, str]]) -> Sequence[tuple[str, str]]:
            return [(second, first) for first, second in pairs] if options["reverse"] else pairs

        translator, lines = translator_class(options["engine"])(), files.read_lines(options["input"])
        resources = Resources(
            dictionary=[pair for path in dictionary for pair in directed(files.read_pairs(path))],
            parallel=[directed(files.read_sentence_pairs(path)) for path in parallel],
            texts=[files.read_text(path) for path in options["text"]],
        )
        with commands.progress_bar("Training") as progress:
            translator.fit(resources, progress=progress)
        with commands.progress_bar("Translating") as progress:
            translated = translator.translate(lines, progress=progress)
        out.write_text("".join(f"{line.text}\n" for line in translated), encoding="utf-8")
        self.stdout.write(f"Wrote {len(lines):,} lines to {out}.")
