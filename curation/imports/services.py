"""Uploading, previewing, confirming and undoing an import. Large files go to a worker."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.history import event_kind
from curation.imports import limits, writing
from curation.imports.formats.archive import unpacked_size
from curation.imports.models import Upload
from curation.imports.preview import Prepared, many_objects, prepare
from curation.imports.reading import Choices
from curation.imports.records import Credit
from curation.jobs.services import JobKind, Running, job
from curation.pairs.models import Pair
from curation.pairs.services import lock_pair
from curation.training.services import nudge
from inference.errors import InputError
from inference.lexicon.base import Progress, no_progress, part_of
from inference.text import MAX_WORD_LENGTH, clean

# About a second's work. Anything larger goes to a worker.
LARGE_BYTES = 400_000
KEEP_PENDING = timedelta(days=7)

IMPORTED = event_kind("imports.imported", gettext_lazy("Imported %(name)s: %(count)s new pairs"))
UNDONE = event_kind("imports.undone", gettext_lazy("Undid the import of %(name)s: %(count)s pairs removed"))


def import_bytes(
    pair: Pair,
    data: bytes,
    name: str,
    *,
    by: User | None = None,
    licence: str = "",
    credit: str = "",
    model_written: bool = False,
    swap: bool = False,
) -> Upload:
    """Import a file here and now, with no preview."""
    choices = Choices(swap=swap)
    terms = Credit(licence, credit, model_written)
    return import_prepared(prepare(pair, data, choices), data, name, choices, terms, by=by)


def import_prepared(
    prepared: Prepared,
    data: bytes,
    name: str,
    choices: Choices,
    terms: Credit,
    *,
    by: User | None = None,
    progress: Progress = no_progress,
) -> Upload:
    upload = _new_upload(prepared.pair, data, name, by)
    upload.choices = asdict(choices)
    _set_terms(upload, terms)
    _commit(upload, prepared, by, progress)
    return upload


def receive(pair: Pair, data: bytes, name: str, *, by: User, choices: Choices | None = None) -> Upload:
    """Keep a file and make its preview. A small file that cannot be read is refused at once."""
    limits.check_file_size(len(data))
    upload = _new_upload(pair, data, name, by)
    choices = choices or Choices()
    if upload.unpacked_size <= LARGE_BYTES:
        _set_preview(upload, prepare(pair, data, choices), choices)
    upload.file.save(upload.checksum[:16], ContentFile(data), save=False)
    with transaction.atomic():
        upload.save()
        if upload.preview is None:
            _start(_read_in_background, upload, by, choices=asdict(choices))
    return upload


def choose(upload: Upload, choices: Choices, *, by: User, terms: Credit | None = None) -> Upload:
    """Read the file again in another way. If that fails, the earlier preview stands."""
    with _locked(upload, Upload.State.PENDING) as upload:
        if terms:
            _set_terms(upload, terms)
            upload.save()
        if upload.unpacked_size > LARGE_BYTES:
            return _start(_read_in_background, upload, by, choices=asdict(choices))
    return _read(upload, choices)


def confirm(upload: Upload, terms: Credit, *, by: User) -> Upload:
    """Import the file as its preview shows it. Confirming twice imports it once."""
    upload.refresh_from_db()
    if upload.state == Upload.State.IMPORTED:
        return upload
    with _locked(upload, Upload.State.PENDING) as upload:
        if upload.preview is None or upload.preview["doubt"]:
            raise InputError(upload.preview["doubt"] if upload.preview else _("The file has not been read."))
        _set_terms(upload, terms)
        upload.save()
        if upload.unpacked_size > LARGE_BYTES:
            return _start(_import_in_background, upload, by)
    _commit(upload, _as_previewed(upload), by, no_progress)
    return upload


def undo(upload: Upload, *, by: User) -> Upload:
    with _locked(upload, Upload.State.IMPORTED) as upload:
        if upload.unpacked_size > LARGE_BYTES // 4:
            return _start(_undo_in_background, upload, by)
    _undo(upload, by, no_progress)
    return upload


def discard(upload: Upload) -> None:
    with _locked(upload, Upload.State.PENDING) as upload:
        upload.delete()


def discard_abandoned() -> None:
    Upload.objects.filter(state=Upload.State.PENDING, created_at__lt=timezone.now() - KEEP_PENDING).delete()


@job(gettext_lazy("Reading a file"), queue="interactive")
def _read_in_background(running: Running, upload: int, choices: dict[str, Any]) -> None:
    _read(running.pair.uploads.get(pk=upload), Choices(**choices))


@job(gettext_lazy("Importing a dictionary"), queue="interactive")
def _import_in_background(running: Running, upload: int) -> None:
    if pending := running.pair.uploads.filter(pk=upload, state=Upload.State.PENDING).first():
        running.stage(_("Reading the file"))
        prepared = _as_previewed(pending)
        running.stage(_("Saving the pairs"))
        running.progress(0.3)
        _commit(pending, prepared, running.job.created_by, part_of(running.progress, 0.3, 1))


@job(gettext_lazy("Undoing an import"), queue="interactive")
def _undo_in_background(running: Running, upload: int) -> None:
    _undo(running.pair.uploads.get(pk=upload), running.job.created_by, running.progress)


def _new_upload(pair: Pair, data: bytes, name: str, by: User | None) -> Upload:
    fields = {"checksum": sha256(data).hexdigest(), "unpacked_size": unpacked_size(data)}
    return Upload(pair=pair, name=clean(name)[-255:], created_by=by, **fields)


def _set_terms(upload: Upload, terms: Credit) -> None:
    if len(terms.licence) > MAX_WORD_LENGTH or len(terms.credit) > limits.MAX_TEXT_LENGTH:
        raise InputError(_("The licence or credit is too long."))
    upload.licence, upload.credit, upload.model_written = clean(terms.licence), clean(terms.credit), terms.model_written


def _start(kind: JobKind, upload: Upload, by: User, **arguments: Any) -> Upload:
    upload.job = kind.start(upload.pair, by=by, lock=f"upload {upload.pk}", upload=upload.pk, **arguments)
    upload.save(update_fields=["job"])
    return upload


@contextmanager
def _locked(upload: Upload, state: Upload.State) -> Iterator[Upload]:
    with transaction.atomic():
        if not _has_state(upload, state):
            message = _("This file is not in the dictionary.") if state == Upload.State.IMPORTED else ""
            raise InputError(message or _("This file has been imported or discarded already."))
        upload.refresh_from_db()
        if upload.is_busy:
            raise InputError(_("A worker is still busy with this file. Try again when it has finished."))
        upload.job = None
        upload.save(update_fields=["job"])
        yield upload


def _has_state(upload: Upload, state: Upload.State) -> bool:
    """Also locks the row."""
    return bool(Upload.objects.filter(pk=upload.pk, state=state).select_for_update().values_list("pk"))


def _contents(upload: Upload) -> bytes:
    with upload.file.open("rb") as file:
        return file.read()


def _as_previewed(upload: Upload) -> Prepared:
    """The preview's columns are stated, since a guess could change with the words that the pair has gained."""
    prepared = prepare(upload.pair, _contents(upload), Choices(**upload.choices))
    if prepared.reading.roles != upload.finished_preview["roles"]:
        prepared = prepare(
            upload.pair, _contents(upload), Choices(**upload.choices | {"fields": upload.finished_preview["roles"]})
        )
    return prepared


def _read(upload: Upload, choices: Choices) -> Upload:
    _set_preview(upload, prepare(upload.pair, _contents(upload), choices), choices)
    with transaction.atomic():
        if _has_state(upload, Upload.State.PENDING):
            upload.save(update_fields=["choices", "preview", "rejected_rows"])
    return upload


def _set_preview(upload: Upload, prepared: Prepared, choices: Choices, new: int | None = None) -> None:
    upload.choices, upload.preview = asdict(choices), prepared.preview(new=new)
    upload.rejected_rows = ContentFile(prepared.rejected_rows(), "rejected.csv") if prepared.reading.problems else ""


def _commit(upload: Upload, prepared: Prepared, by: User | None, progress: Progress) -> None:
    prepared.check()
    if upload.preview is None:
        _set_preview(upload, prepared, Choices(**upload.choices), new=0)
    with many_objects(), transaction.atomic():
        lock_pair(upload.pair)
        if upload.pk is None:
            upload.save()
        elif not _has_state(upload, Upload.State.PENDING):
            upload.refresh_from_db()
            return
        upload.added = writing.Writer(upload, prepared.plan).write(progress)
        upload.preview = upload.finished_preview | {
            "new": upload.added,
            "present": len(prepared.plan.pairs) - upload.added,
        }
        upload.state, upload.file = Upload.State.IMPORTED, ""
        upload.save()
        IMPORTED.log(upload.pair, by, name=upload.name, count=upload.added)
    if upload.added:
        nudge(upload.pair)


def _undo(upload: Upload, by: User | None, progress: Progress) -> None:
    with many_objects(), transaction.atomic():
        lock_pair(upload.pair)
        if _has_state(upload, Upload.State.IMPORTED):
            UNDONE.log(upload.pair, by, name=upload.name, count=writing.remove(upload, progress))
            upload.state = Upload.State.UNDONE
            upload.save(update_fields=["state"])
    nudge(upload.pair)
