import secrets
from argparse import ArgumentParser
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from curation.core import commands
from curation.dictionary.models import Origin, Side, Status
from curation.exports.formats import FORMATS
from curation.exports.selectors import export_of
from curation.pairs.languages import language_code
from curation.pairs.models import Pair
from curation.pairs.selectors import find_pair
from inference.errors import InputError


class Command(commands.Command):
    help = "Write a pair's dictionary to a file. By default it holds the accepted and the imported pairs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--source", required=True, metavar="LANG", help="the pair's source language, such as ind")
        add("--target", required=True, metavar="LANG", help="the community's language, such as min")
        add("--format", required=True, type=str.lower, choices=list(FORMATS))
        add("--out", required=True, type=Path, metavar="FILE")
        add(
            "--headword",
            metavar="LANG",
            help="source, target or a language; by default the source in tables, and the target in dictionary formats",
        )
        several: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
        add("--status", type=str.lower, choices=Status.values, **several)
        add("--dialect", metavar="NAME", help="pairs that hold for one of these dialects", **several)
        add("--origin", type=str.lower, choices=Origin.Kind.values, **several)
        add("--since", type=date.fromisoformat, metavar="YYYY-MM-DD", help="accepted or added on this day or later")
        add("--until", type=date.fromisoformat, metavar="YYYY-MM-DD", help="accepted or added on this day or earlier")
        add("--restricted", action="store_true", help="include restricted words")

    def handle(self, *args: Any, **options: Any) -> None:
        pair = find_pair(options["source"], options["target"])
        export = export_of(pair, options | {"headword": _side(pair, options["headword"])}, may_see_restricted=True)
        with commands.progress_bar("Exporting") as progress:
            _write_whole(options["out"], export.blocks(progress))
        # Not on standard output, which may be where the file itself is going.
        self.stderr.write(f"Wrote {export.count():,} pairs to {options['out']}.", style_func=str)


def _write_whole(path: Path, blocks: Iterable[bytes]) -> None:
    """A failure leaves whatever was at `path` before, and nothing else."""
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        with path.open("wb") as stream:
            stream.writelines(blocks)
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise InputError(_("There is no folder %(folder)s.") % {"folder": path.parent})
    partial = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with partial.open("xb") as file:
            if path.exists():
                partial.chmod(path.stat().st_mode)
            file.writelines(blocks)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _side(pair: Pair, headword: str | None) -> str | None:
    if not headword or headword.lower() in Side.values:
        return headword and headword.lower()
    sides = {pair.source_code: Side.SOURCE, pair.target_code: Side.TARGET}
    if side := sides.get(language_code(headword)):
        return side
    raise InputError(f"--headword must be source, target, {pair.source_code} or {pair.target_code}.")
