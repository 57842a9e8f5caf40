"""A speaker's own copy of all that they have given."""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.utils.text import slugify

from curation.exports.spreadsheets import csv_blocks
from curation.pairs.models import Membership
from curation.rating.selectors import answers_of
from curation.review.models import Answer, Vote
from curation.review.selectors import confirmed_work

ANSWER_COLUMNS = ["time", "kind", "headword", "sense", "shown", "ticked", "typed", "labels", "report", "typed_by"]
SENTENCE_COLUMNS = ["time", "kind", "given", "output", "adequacy", "fluency", "shown", "ticked", "typed"]


def archive_of(speaker: Membership) -> IO[bytes]:
    """A ZIP file of their answers, their accepted pairs and their recordings. Closing it deletes it."""
    accepted = confirmed_work(speaker).values_list("source__spelling", "target__spelling", "source__sense")
    tables = {
        "answers.csv": csv_blocks(ANSWER_COLUMNS, _answer_rows(speaker)),
        "accepted.csv": csv_blocks(["source", "target", "sense"], accepted.iterator()),
        "sentences.csv": csv_blocks(SENTENCE_COLUMNS, _sentence_rows(speaker)),
    }
    file = TemporaryFile()  # noqa: SIM115
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, blocks in tables.items():
            with archive.open(name, "w") as table:
                table.writelines(blocks)
        for recording in speaker.recordings.select_related("word"):
            word = slugify(recording.word.spelling, allow_unicode=True)[:40]
            with recording.file.open("rb") as sound:
                archive.writestr(f"recordings/{recording.pk}-{word}.wav", sound.read())
    file.seek(0)
    return file


def _answer_rows(speaker: Membership) -> Iterator[list[str]]:
    """Everything that the speaker has said, oldest first. An `undo` takes back the headword's previous row."""
    labelled = Vote.objects.filter(voter=speaker.pk, label__isnull=False).order_by("id")
    labels: dict[int, list[str]] = {}
    for answer, spelling, label in labelled.values_list("answer", "translation__target__spelling", "label__name"):
        labels.setdefault(answer, []).append(f"{spelling}: {label}")
    answers = Answer.objects.filter(card__voter=speaker.pk).order_by("id")
    fields = "card__task__word__spelling", "card__task__word__sense", "card__options", "ticked", "typed"
    rows = answers.values_list("pk", "created_at", "kind", *fields, "report__reason", "typist__user__username")
    for pk, time, kind, headword, sense, options, ticked, typed, reason, typist in rows.iterator():
        shown = [option[1] for option in options]
        lists = shown, [shown[position] for position in ticked], typed, labels.get(pk, [])
        yield [time.isoformat(timespec="seconds"), kind, headword, sense, *map("; ".join, lists), reason, typist]


def _sentence_rows(speaker: Membership) -> Iterator[list[object]]:
    for answer in answers_of(speaker).select_related("card__item").iterator():
        item, shown = answer.card.item, answer.card.texts
        said = [answer.adequacy, answer.fluency, " | ".join(shown), " | ".join(shown[at] for at in answer.ticked)]
        yield [
            answer.created_at.isoformat(timespec="seconds"),
            answer.kind,
            item.given,
            item.output,
            *said,
            answer.typed,
        ]
