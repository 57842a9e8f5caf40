"""From files, folders and zips to documents, with no database."""

import mimetypes
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from django.utils.translation import gettext as _

from curation.aligning.webpages import page_text
from curation.imports import files, limits
from curation.imports.formats import archive, xmlstream
from curation.imports.formats.detect import is_office_file
from curation.imports.formats.plain import decode, split_lines
from inference.aligning.base import Document
from inference.aligning.splitting import paragraphs_of
from inference.errors import InputError

MAX_SENTENCE_LENGTH = 5000
_WORD_TEXT = "word/document.xml"
_CLUTTER = re.compile(r"(^|/)(\.|~\$|__MACOSX/|thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_HTML = re.compile(r"\s*(<\?xml[^>]*>\s*)?(?=<(!doctype html|html)\b)", re.IGNORECASE)

# A document's name and what it says.
Text = tuple[str, str]


def texts_at(path: Path) -> list[Text]:
    if not path.is_dir():
        return texts_in(files.read_bytes(path), path.name)
    names = _documents(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())
    return _worded([(name, _text(files.read_bytes(path / name), name)) for name in names], str(path))


def texts_in(data: bytes, name: str, limit: int = limits.MAX_UNPACKED_BYTES) -> list[Text]:
    """A document, or a zip of them. `limit` is on the bytes that are unpacked, and on those of Word files in turn."""
    if not archive.is_zip(data) or is_office_file(names := archive.member_names(data)):
        names, contents = [name], [data]
    else:
        contents = archive.read_members(data, names := _documents(names), limit)
    archive.check_unpacked_size(sum(map(archive.unpacked_size, contents)), limit)
    return _worded(list(zip(names, map(_text, contents, names), strict=True)), name)


def documents_of(texts: Iterable[Text], *, split: bool) -> list[Document]:
    documents = [Document(name, paragraphs_of(split_lines(text), split=split)) for name, text in texts]
    for name, paragraphs in documents:
        if any(len(sentence) > MAX_SENTENCE_LENGTH for paragraph in paragraphs for sentence in paragraph):
            message = _("%(name)s: A sentence is longer than %(most)d characters. Break it into lines.")
            raise InputError(message % {"name": name, "most": MAX_SENTENCE_LENGTH})
    return documents


def _documents(names: Iterable[str]) -> list[str]:
    """Without pictures, recordings and the system's own files, and with chapter 2 before chapter 10."""
    kept = (
        name
        for name in names
        if not _CLUTTER.search(name)
        and not (mimetypes.guess_type(name)[0] or "").startswith(("image", "audio", "video"))
    )
    return sorted(kept, key=lambda name: re.sub(r"\d+", lambda number: number[0].zfill(12), name))


def _worded(texts: list[Text], name: str) -> list[Text]:
    if worded := [each for each in texts if any(map(str.isalpha, each[1]))]:
        return worded
    raise InputError(_("No words were found in “%(name)s”.") % {"name": name})


def _text(data: bytes, name: str) -> str:
    try:
        if archive.is_zip(data) and _WORD_TEXT in archive.member_names(data):
            return "\n".join(_word_paragraphs(decode(archive.read_member(data, _WORD_TEXT))))
        if archive.is_zip(data) or data.startswith((b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0")):
            raise InputError(_("Only plain text, Word (.docx) and HTML files can be aligned. Save it as one of those."))
        text = decode(data)
        return page_text(text[opening.end() :]) if (opening := _HTML.match(text)) else text
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _word_paragraphs(xml: str) -> Iterator[str]:
    for paragraph in xmlstream.Elements(xml, "document", "p"):
        yield "".join(part.text or " " for part in paragraph.iter("{*}t", "{*}br", "{*}tab"))
