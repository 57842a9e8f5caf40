"""From uploaded files to a corpus."""

from collections.abc import Sequence
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from curation.dictionary.models import Side
from curation.dictionary.services import chunks
from curation.imports import files
from curation.imports.formats import archive, parallel
from curation.pairs.models import Pair
from curation.texts import checking, services
from curation.texts.models import Corpus
from curation.texts.selectors import known_words
from inference.errors import InputError
from inference.sentences.tokens import words_of

MAX_MEGABYTES = 50
MAX_UNPACKED_BYTES = 200_000_000
_SAMPLE_SENTENCES = 100
# Word types in the other side's column, beyond those in their own, that show the columns to be reversed.
_TELLING_LEAD = 10


def add_upload(pair: Pair, **upload: Any) -> Corpus:
    """Every line goes in. A check then points out those that seem to be in the wrong language."""
    corpus = _add(pair, **upload)
    if corpus.can_be_checked and not corpus.checked_at:
        checking.start_check(corpus, by=upload.get("by"))
    return corpus


def _add(
    pair: Pair, *, kind: str, file: UploadedFile, translations: UploadedFile | None = None, **about: Any
) -> Corpus:
    name = file.name or ""
    if kind == Corpus.Kind.PARALLEL:
        if translations:
            sentences = line_aligned(bytes_of(file), bytes_of(translations), (name, translations.name or ""))
            name += f" + {translations.name}"
        else:
            sentences = files.read_sentence_rows(bytes_of(file), name, source=pair.source_code, target=pair.target_code)
        if is_reversed(pair, sentences):
            sentences = [(source, target) for target, source in sentences]
        return services.add_sentences(pair, sentences, name=name, **about)
    text = files.read_text(bytes_of(file), name)
    if isinstance(text, dict):
        return services.add_counts(pair, list(text.items()), name=name, **about)
    return services.add_text(pair, text, name=name, **about)


def line_aligned(source: bytes, target: bytes, names: tuple[str, str]) -> list[tuple[str, str]]:
    return parallel.line_for_line(files.read_lines(source, names[0]), files.read_lines(target, names[1]), names)


def bytes_of(file: UploadedFile) -> bytes:
    if (file.size or 0) > MAX_MEGABYTES * 2**20:
        raise InputError(_("A text may be at most %(size)d MB. Split it into several files.") % {"size": MAX_MEGABYTES})
    data = archive.gunzipped(file.read(), MAX_UNPACKED_BYTES)
    archive.check_unpacked_size(archive.unpacked_size(data), MAX_UNPACKED_BYTES)
    return data


def is_reversed(pair: Pair, sentences: Sequence[tuple[str, str]]) -> bool:
    """The pair's own dictionary tells the two languages apart, even where nothing else knows them."""
    sample = sentences[:: max(1, len(sentences) // _SAMPLE_SENTENCES)]
    first, second = ({word for row in sample for word in words_of(row[column])[:50]} for column in (0, 1))
    own = _known(pair, Side.SOURCE, first - second) + _known(pair, Side.TARGET, second - first)
    crossed = _known(pair, Side.TARGET, first - second) + _known(pair, Side.SOURCE, second - first)
    return crossed >= max(2 * own, own + _TELLING_LEAD)


def _known(pair: Pair, side: Side, keys: set[str]) -> int:
    return sum(known_words(pair, side).filter(key__in=chunk).count() for chunk in chunks(list(keys)))
