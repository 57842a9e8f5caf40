from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from curation.core import commands
from curation.imports import services
from curation.imports.files import read_bytes
from curation.imports.mapping import COLUMNS
from curation.imports.preview import Prepared, prepare
from curation.imports.reading import Choices
from curation.imports.records import Credit
from curation.pairs.languages import language_code
from curation.pairs.models import Pair
from curation.pairs.services import get_or_create_pair
from inference.errors import InputError

SHOWN_PROBLEMS = 20


class Command(commands.Command):
    help = "Import a dictionary: CSV, TSV, XLSX, JSON Lines, LIFT (or its zip) or Toolbox. All of it, or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--source", required=True, metavar="LANG", help="the known language, such as ind")
        parser.add_argument("--target", required=True, metavar="LANG", help="the community's language, such as min")
        parser.add_argument("--swap", action="store_true", help="the file has the target first")
        parser.add_argument("--dry-run", action="store_true", help="show what would be imported, and change nothing")
        parser.add_argument("--licence", "--license", default="", help="such as 'CC BY 4.0'")
        parser.add_argument("--credit", default="", help="who made the dictionary")
        parser.add_argument("--model-written", action="store_true", help="a model wrote these pairs")
        parser.add_argument(
            "--field",
            action="append",
            default=[],
            metavar="ROLE=FIELD",
            help="such as source=2, target=headword:th, source=gn or dialects=Region; give source and target both",
        )
        parser.add_argument("--part", default="", help="the workbook's sheet, or the LIFT file in a zip")
        parser.add_argument("--header", choices=["yes", "no"], help="whether the table has a header")
        parser.add_argument("--split", choices=["yes", "no"], help="whether 'a, b' and 'a/b' are two words")
        parser.add_argument("--rejected", type=Path, metavar="FILE", help="write the rows left out to this CSV file")

    def handle(self, *args: Any, file: Path, dry_run: bool, rejected: Path | None, **options: Any) -> None:
        codes = {f"{side}_code": language_code(options[side]) for side in ("source", "target")}
        if codes["source_code"] == codes["target_code"]:
            raise InputError("A pair needs two different languages.")
        pair = Pair.objects.filter(is_demo=False, **codes).first() or Pair(**codes)
        data, choices = read_bytes(file), _choices(options)
        with commands.progress_bar("Importing") as progress:
            prepared = _prepare(pair, file, data, choices)
            if rejected:
                rejected.write_bytes(prepared.rejected_rows())
            if dry_run:
                preview = prepared.preview()
            else:
                terms = Credit(options["licence"], options["credit"], options["model_written"])
                with transaction.atomic():
                    prepared.pair = get_or_create_pair(options["source"], options["target"])
                    upload = services.import_prepared(prepared, data, file.name, choices, terms, progress=progress)
                preview = upload.finished_preview
        self._report(pair, preview, dry_run=dry_run)

    def _report(self, pair: Pair, preview: dict[str, Any], *, dry_run: bool) -> None:
        names = {column["id"]: column["name"] for column in preview["columns"]}
        roles = preview["roles"]
        lines = [f"{pair.source}: {names[roles['source']]}. {pair.target}: {names[roles['target']]}."]
        lines += preview["notices"]
        if preview["senses"]:
            lines.append("Read {entries:,} entries with {senses:,} senses.".format(**preview))
        if dry_run:
            lines += ["  {source} → {target}".format(**shown) for shown in preview["sample"]]
        if preview["not_kept"]:
            lines.append("Not kept: " + ", ".join("{name} ({count:,})".format(**f) for f in preview["not_kept"]) + ".")
        if preview["mended"]:
            example = "line {line}, “{before}” to “{after}”".format(**preview["mends"][0])
            lines.append(f"Mended broken letters or stray marks in {preview['mended']:,} cells, such as {example}.")
        for problem in preview["problems"][:SHOWN_PROBLEMS]:
            lines.append("Line {line} is left out ({source} → {target}). {reason}".format(**problem))
        if preview["rejected"] > SHOWN_PROBLEMS:
            lines.append("--rejected FILE saves all the rows that are left out.")
        counts = "{new:,} new pairs ({present:,} there already, {repeated:,} repeated, {rejected:,} rows left out)"
        lines.append(f"{'Would import' if dry_run else 'Imported'} {counts.format(**preview)} into {pair}.")
        self.stdout.write("\n".join(lines))


def _choices(options: dict[str, Any]) -> Choices:
    fields = {role: name for role, _equals, name in (field.partition("=") for field in options["field"])}
    if unknown := fields.keys() - set(COLUMNS):
        raise InputError(f"--field: “{min(unknown)}” is not a role. Use one of: {', '.join(COLUMNS)}.")
    header, split = (None if options[name] is None else options[name] == "yes" for name in ("header", "split"))
    return Choices(fields, options["swap"], header, split, options["part"])


def _prepare(pair: Pair, file: Path, data: bytes, choices: Choices) -> Prepared:
    hint = ""
    try:
        prepared = prepare(pair, data, choices)
        reading = prepared.reading
        if reading.doubt and reading.fields:
            fields = ", ".join(field.id for field in reading.fields[:12])
            hint = f" To import it anyway, give --field source=FIELD --field target=FIELD, from: {fields}."
        elif reading.doubt:
            hint = " Name it with --part."
        prepared.check()
    except InputError as error:
        raise InputError(f"{file}: {error}{hint}") from None
    return prepared
