from django.db.models import QuerySet
from django.http import FileResponse, Http404

from curation.imports.models import Upload
from curation.pairs.models import Pair


def uploads_of(pair: Pair) -> QuerySet[Upload]:
    return pair.uploads.select_related("job", "created_by")


def rejected_rows_of(upload: Upload) -> FileResponse:
    if not upload.rejected_rows:
        raise Http404
    name = upload.name.rpartition(".")[0] or upload.name
    file = upload.rejected_rows.open("rb")
    return FileResponse(
        file, as_attachment=True, filename=f"{name}-rejected.csv", content_type="text/csv; charset=utf-8"
    )
