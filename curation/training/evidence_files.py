"""The options with which shell commands name their evidence, and the reading of those files."""

from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from curation.imports import files
from inference.errors import InputError
from inference.lexicon.base import Evidence, Rule
from inference.lexicon.rules.patterns import compile_rule
from inference.lexicon.rules.presets import PRESETS, as_rules

_PRESETS = {"-".join(languages): preset for languages, preset in PRESETS.items()}
_REPEATED = {
    "parallel": files.PARALLEL_HELP,
    "text": "running text in the target language, or a table of words and counts",
    "sibling": "a dictionary from the same source language into another",
}


def add_evidence_options(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", required=True, type=Path, help="a dictionary with the source language first")
    for name, meaning in _REPEATED.items():
        parser.add_argument(
            f"--{name}", action="append", default=[], type=Path, metavar="FILE", help=f"{meaning}; may be repeated"
        )
    parser.add_argument(
        "--rules", help=f"a preset ({', '.join(_PRESETS)}), or a table with the columns pattern and replacement"
    )


def read_evidence(options: Mapping[str, Any]) -> Evidence:
    return Evidence(
        pairs=files.read_pairs(options["seed"]),
        rules=_read_rules(options["rules"]) if options["rules"] else (),
        parallel=[files.read_sentence_pairs(path) for path in options["parallel"]],
        texts=[files.read_text(path) for path in options["text"]],
        siblings={str(path): files.read_pairs(path) for path in options["sibling"]},
    )


def evidence_paths(options: Mapping[str, Any]) -> list[Path]:
    named = [options["seed"], options["rules"], *(path for name in _REPEATED for path in options[name])]
    return [Path(path) for path in named if path]


def _read_rules(name: str) -> list[Rule]:
    if name in _PRESETS:
        return as_rules(_PRESETS[name])
    if not Path(name).exists():
        raise InputError(f"{name}: There is no such file or preset. The presets are: {', '.join(_PRESETS)}.")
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
