from django.http import Http404, HttpResponseBase

from curation.classifying.models import Labelling
from curation.exports.spreadsheets import csv_response
from curation.texts.downloads import Stored


def labels_response(labelling: Labelling) -> HttpResponseBase:
    """A row for each line given, blank ones too, so that the columns can be pasted beside the original."""
    if not labelling.is_ready:
        raise Http404
    columns = ["text", *["translation"] * bool(labelling.translate_into), "label", "doubt", "probability"]
    rows = ((*cells, round(probability, 4)) for *cells, probability in Stored(labelling.lines.all(), *columns))
    return csv_response(f"{labelling.pair.slug}-labels-{labelling.pk}.csv", columns, rows)
