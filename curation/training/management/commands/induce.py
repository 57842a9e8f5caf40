import re
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curation.core.commands import Command as BaseCommand
from curation.core.commands import progress_bar
from curation.exports.spreadsheets import table_blocks
from curation.imports import files
from curation.imports.mapping import escape_formula
from inference.errors import InputError
from inference.lexicon.base import Evidence, Rule
from inference.lexicon.engines import DEFAULT_ENGINE, ENGINE_NAMES, create_engine
from inference.lexicon.rules.patterns import compile_rule
from inference.lexicon.rules.presets import PRESETS, as_rules

MAX_TOP = 100
PRESETS_BY_NAME = {"-".join(languages): preset for languages, preset in PRESETS.items()}


class Command(BaseCommand):
    help = "Learn from a seed dictionary, and propose translations for a list of words."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", required=True, type=Path, help="a dictionary with the source language first")
        parser.add_argument("--words", required=True, type=Path, help="the words to translate, one a line")
        parser.add_argument("--out", required=True, type=Path, help="a TSV file for source, target and probability")
        parser.add_argument("--top", type=int, default=5, help="proposals for each word (default: 5)")
        parser.add_argument("--engine", default=DEFAULT_ENGINE, help=f"one of: {', '.join(ENGINE_NAMES)}")
        for name, meaning in (
            ("parallel", "a table of sentences and their translations"),
            ("text", "running text in the target language, or a table of words and counts"),
            ("sibling", "a dictionary from the same source language into another"),
        ):
            parser.add_argument(
                f"--{name}", action="append", default=[], type=Path, metavar="FILE", help=f"{meaning}; may be repeated"
            )
        parser.add_argument(
            "--rules",
            help=f"a preset ({', '.join(PRESETS_BY_NAME)}), or a table with the columns pattern and replacement "
            "(default: rules mined from the seed)",
        )

    def handle(self, *args: Any, seed: Path, words: Path, out: Path, top: int, **options: Any) -> None:
        if not 1 <= top <= MAX_TOP:
            raise InputError(f"--top must be from 1 to {MAX_TOP}.")
        inputs = [seed, words, *options["parallel"], *options["text"], *options["sibling"]]
        _check_output(out, [*inputs, Path(options["rules"])] if options["rules"] else inputs)
        headwords = files.read_words(words)
        evidence = Evidence(
            pairs=files.read_pairs(seed),
            rules=_read_rules(options["rules"]) if options["rules"] else (),
            parallel=[files.read_sentence_pairs(path) for path in options["parallel"]],
            texts=[files.read_text(path) for path in options["text"]],
            siblings={str(path): files.read_pairs(path) for path in options["sibling"]},
        )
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


def _check_output(out: Path, inputs: Sequence[Path]) -> None:
    """Training can take minutes, so a slip in --out is reported before it."""
    if out.is_dir():
        raise InputError(f"{out}: That is a folder. Name a file for --out.")
    if not out.parent.is_dir():
        raise InputError(f"{out.parent}: There is no such folder.")
    if out.is_file() and any(path.exists() and out.samefile(path) for path in inputs):
        raise InputError(f"{out}: Writing there would overwrite an input. Choose another file for --out.")


def _read_rules(name: str) -> list[Rule]:
    if name in PRESETS_BY_NAME:
        return as_rules(PRESETS_BY_NAME[name])
    if not Path(name).exists():
        raise InputError(f"{name}: There is no such file or preset. The presets are: {', '.join(PRESETS_BY_NAME)}.")
    rules = []
    for line, (pattern, replacement) in files.read_columns(name, ["pattern", "replacement"]):
        rules.append(Rule(f"{pattern} → {replacement or '∅'}", pattern, replacement))
        try:
            compile_rule(rules[-1])
        except InputError as error:
            raise InputError(f"{name}: Line {line}: {error}") from None
    if not rules:
        raise InputError(f"{name}: There are no rules under the header.")
    return rules


def _unless_affix(cell: str) -> str:
    """A suffix such as -nya can call no function, and scripts must read it back as it came."""
    return cell if re.fullmatch(r"-[^\W\d]*", cell) else escape_formula(cell)
