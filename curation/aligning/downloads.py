from django.http import StreamingHttpResponse

from curation.aligning.models import Alignment
from curation.aligning.selectors import matches_of
from curation.texts.downloads import Stored, sentences_response


def chosen_response(alignment: Alignment, format: str) -> StreamingHttpResponse:
    rows = Stored(matches_of(alignment).filter(is_chosen=True), "source", "target")
    return sentences_response(alignment.pair, f"aligned {alignment.pk}", rows, format)
