"""Asking a worker for an export."""

from django.db import transaction
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.exports.jobs import prepare
from curation.exports.models import PreparedExport
from curation.exports.selectors import Export
from curation.jobs.models import UNFINISHED
from inference.errors import InputError

MAX_WAITING = 3
MAX_KEPT = 10


def start_export(export: Export, by: User) -> PreparedExport:
    export.check_size()
    mine = PreparedExport.objects.filter(pair=export.pair, created_by=by)
    wanted = {"format": export.format.name, "selection": export.selection.to_json()}
    with transaction.atomic():
        waiting = mine.filter(job__state__in=UNFINISHED)
        if same := waiting.filter(**wanted).first():
            return same
        if waiting.count() >= MAX_WAITING:
            raise InputError(_("Wait for the files that you have already asked for."))
        mine.filter(pk__in=list(mine.values_list("pk", flat=True)[MAX_KEPT - 1 :])).delete()
        prepared = PreparedExport.objects.create(pair=export.pair, created_by=by, filename=export.filename, **wanted)
        prepared.job = prepare.start(export.pair, by=by, prepared_id=prepared.pk)
        prepared.save(update_fields=["job"])
    return prepared
