from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from curation.core import commands
from curation.imports import files
from curation.translating.engines import WORD_BY_WORD
from curation.translating.reading import read_features, read_translations
from inference.errors import InputError
from inference.sentences.transfer.rules import DEFAULT_RULES
from inference.sentences.transfer.translator import TransferTranslator
from inference.sentences.translators import DEFAULT_TRANSLATOR, TRANSFER, TRANSLATOR_NAMES, translator_class


class Command(commands.Command):
    help = "Learn from translated sentences and dictionaries, and translate a file line by line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--input", required=True, type=Path, help="the text, one sentence or paragraph a line")
        parser.add_argument("--out", required=True, type=Path)
        for option, meaning in [
            ("--parallel", f"{files.PARALLEL_HELP}; give the one most like the input first"),
            ("--dictionary", "a table of translated words"),
            ("--text", "running text, or words and their counts, in the language to translate into"),
        ]:
            parser.add_argument(option, action="append", default=[], type=Path, metavar="FILE", help=meaning)
        parser.add_argument("--reverse", action="store_true", help="from the tables' second column to their first")
        parser.add_argument("--engine", default=DEFAULT_TRANSLATOR, help=f"one of: {', '.join(TRANSLATOR_NAMES)}")
        parser.add_argument("--rules", type=Path, metavar="FILE", help=f"for {TRANSFER}: rules in place of its own")
        parser.add_argument("--romanised", action="store_true", help=f"for {TRANSFER}: write in Latin letters")

    def handle(self, *args: Any, out: Path, parallel: list[Path], dictionary: list[Path], **options: Any) -> None:
        if not (parallel or dictionary):
            raise InputError("Give at least one --parallel or --dictionary file to learn from.")
        if options["engine"] == WORD_BY_WORD and not dictionary:
            raise InputError("The word-by-word engine learns nothing from sentences. Give it a --dictionary file.")
        is_transfer, rule_files = options["engine"] == TRANSFER, [options["rules"]] if options["rules"] else []
        if (rule_files or options["romanised"]) and not is_transfer:
            raise InputError(f"--rules and --romanised need --engine {TRANSFER}.")
        commands.check_output(out, [options["input"], *parallel, *dictionary, *options["text"], *rule_files])

        translator, lines = translator_class(options["engine"])(), files.read_lines(options["input"])
        if isinstance(translator, TransferTranslator):
            rules = "\n".join(files.read_lines(*rule_files)) if rule_files else DEFAULT_RULES
            translator = translator.using(rules, romanised=options["romanised"])
        resources = replace(
            read_translations(dictionary, parallel, reverse=options["reverse"]),
            texts=[files.read_text(path) for path in options["text"]],
            features=read_features(dictionary, reverse=options["reverse"]) if is_transfer else [],
        )
        with commands.progress_bar("Training") as progress:
            translator.fit(resources, progress=progress)
        with commands.progress_bar("Translating") as progress:
            translated = translator.translate(lines, progress=progress)
        out.write_text("".join(f"{line.text}\n" for line in translated), encoding="utf-8")
        self.stdout.write(f"Wrote {len(lines):,} lines to {out}.")
