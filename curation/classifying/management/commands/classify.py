from argparse import ArgumentParser
from collections import Counter
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import call_command

from curation.classifying.tables import read_examples
from curation.core import commands
from curation.imports import files
from inference.classification.base import Engine, check_examples
from inference.classification.classifier import Classifier
from inference.sentences.translators import DEFAULT_TRANSLATOR

_RESOURCES = ("parallel", "dictionary", "text")


class Command(commands.Command):
    help = "Learn from a table of labelled texts, and write a label for each line of a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--train", required=True, type=Path, help="a table: text first, the label last")
        parser.add_argument("--input", required=True, type=Path, help="the texts to label, one a line")
        parser.add_argument("--out", required=True, type=Path)
        parser.add_argument("--engine", default=Engine.DEFAULT.value, help=f"one of: {', '.join(Engine)}")
        parser.add_argument(
            "--details", action="store_true", help="after each label, its probability and any doubt, with tabs between"
        )
        group = parser.add_argument_group("to translate the input into the table's language first, as `translate` does")
        for name in _RESOURCES:
            group.add_argument(f"--{name}", action="append", default=[], type=Path, metavar="FILE")
        group.add_argument("--reverse", action="store_true", help="from those tables' second column to their first")
        group.add_argument("--translator", help="the --engine of `translate`")

    def handle(self, *args: Any, train: Path, out: Path, engine: str, details: bool, **options: Any) -> None:
        resources = {name: options[name] for name in _RESOURCES}
        commands.check_output(out, [train, options["input"], *(path for paths in resources.values() for path in paths)])
        examples, lines = read_examples(train), files.read_lines(options["input"])
        check_examples(examples.rows, engine)
        if examples.skipped:
            self.stderr.write(f"{train}: Left out {examples.skipped:,} rows that lack a text or a label.")
        if any(resources.values()) or options["reverse"] or options["translator"]:
            translator = options["translator"] or DEFAULT_TRANSLATOR
            lines = _translated(options["input"], reverse=options["reverse"], engine=translator, **resources)

        with commands.progress_bar("Training") as progress:
            classifier = Classifier.train(examples.rows, engine, progress=progress)
        with commands.progress_bar("Labelling") as progress:
            verdicts = classifier.classify(lines, progress=progress)
        layout = "{0.label}\t{0.probability:.4f}\t{0.doubt}\n" if details else "{0.label}\n"
        out.write_text("".join(map(layout.format, verdicts)), encoding="utf-8")

        sizes = Counter(label for _text, label in examples.rows).most_common()
        self.stdout.write(f"Examples of each label: {', '.join(f'{label} ({size:,})' for label, size in sizes)}.")
        if classifier.frequency_lists:
            self.stdout.write(
                f"The labels are languages. Frequency lists used: {', '.join(classifier.frequency_lists)}."
            )
        if classifier.held_out:
            self.stdout.write(f"Right on {classifier.held_out.accuracy:.1%} of held-out examples.")
        unsure = sum(bool(verdict.label and verdict.doubt) for verdict in verdicts)
        hint = f" Unsure of {unsure:,}{'' if details else '; --details says which, and why'}." if unsure else ""
        self.stdout.write(f"Wrote {len(lines):,} lines to {out}.{hint}")


def _translated(path: Path, **options: Any) -> list[str]:
    with TemporaryDirectory() as folder:
        out = Path(folder, "translated.txt")
        call_command("translate", input=path, out=out, stdout=StringIO(), **options)
        return out.read_text(encoding="utf-8").split("\n")[:-1]
