from tempfile import TemporaryFile
from typing import Any

from django.core.files import File
from django.utils.translation import gettext_lazy as _

from curation.exports.formats import FORMATS
from curation.exports.models import PreparedExport, Release
from curation.exports.releases.freezing import freeze
from curation.exports.selection import Selection
from curation.exports.selectors import Export
from curation.jobs.services import Running, job


@job(_("Preparing the file"), queue="train")
def prepare(running: Running, prepared_id: int) -> None:
    prepared = PreparedExport.objects.filter(pk=prepared_id, file="").first()
    if prepared is None:
        return
    export = Export(running.pair, FORMATS[prepared.format], Selection.from_json(prepared.selection))
    with TemporaryFile() as file:
        file.writelines(export.blocks(lambda fraction: running.progress(0.8 * fraction)))
        prepared.file.save(prepared.filename, File(file), save=False)
    prepared.save(update_fields=["file"])


@job(_("Making a release"), queue="train")
def make_release(running: Running, **choices: Any) -> dict[str, int]:
    release = Release.objects.filter(job=running.job).first() or freeze(running, **choices)
    return {"number": release.number}
