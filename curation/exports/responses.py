"""The downloads that pages and endpoints share."""

from itertools import chain

from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404, StreamingHttpResponse

from curation.exports import votes
from curation.exports.formats import FORMATS
from curation.exports.models import PreparedExport, Release
from curation.exports.releases.selectors import check_may_download
from curation.exports.selectors import Export
from curation.exports.spreadsheets import csv_response, download
from curation.pairs.access import Access
from curation.pairs.models import Pair


def export_response(export: Export) -> StreamingHttpResponse:
    kind, blocks = export.format.content_type, export.blocks()
    # Excel and PDF files are complete before their first block, so their failures can still be shown as errors.
    blocks = chain([next(blocks)], blocks)
    return download(export.filename, f"{kind}; charset=utf-8" if kind.startswith("text/") else kind, blocks)


def votes_response(pair: Pair) -> StreamingHttpResponse:
    return csv_response(f"{pair.slug}-votes.csv", votes.HEADER, votes.vote_rows(pair))


def prepared_response(prepared: PreparedExport) -> FileResponse:
    return _stored(prepared.file, prepared.filename, FORMATS[prepared.format].content_type)


def release_response(release: Release, access: Access) -> FileResponse:
    check_may_download(release, access)
    return _stored(release.archive, f"{release.name}.zip", "application/zip")


def _stored(file: FieldFile, filename: str, content_type: str) -> FileResponse:
    if not file or not file.storage.exists(str(file.name)):
        raise Http404
    return FileResponse(file.open("rb"), as_attachment=True, filename=filename, content_type=content_type)
