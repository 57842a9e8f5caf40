import io
import tempfile
from pathlib import Path

from django.core.management import call_command

from curation.pairs.models import Pair


def imported(source, target, rows):
    """A pair made by importing a table with columns for part of speech and gender."""
    table = "".join("\t".join(row) + "\n" for row in [[source, target, "pos", "gender"], *rows])
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "words.tsv")).write_text(table, encoding="utf-8")
        call_command("import_dictionary", path, source=source, target=target, stdout=io.StringIO())
    return Pair.objects.get(source_code=source, target_code=target)
