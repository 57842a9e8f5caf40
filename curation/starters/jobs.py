import html
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.imports.services import import_bytes
from curation.jobs.models import Job
from curation.jobs.services import Running, job
from curation.pairs.services import get_or_create_pair
from curation.starters import catalogue
from curation.starters.selectors import lock_for
from curation.texts.services import add_sentences
from inference.errors import InputError


@transaction.atomic
def start_adding(item_id: str, by: User) -> Job:
    item = catalogue.items().get(item_id)
    if item is None:
        raise InputError(_("The catalogue has no such item."))
    pair = get_or_create_pair(item.source, item.target, creator=by)
    return add_item.start(pair, by=by, lock=lock_for(item), item_id=item_id)


@job(gettext_lazy("Adding from the catalogue"), queue="interactive")
def add_item(running: Running, item_id: str) -> None:
    item = catalogue.items()[item_id]
    running.stage(_("Fetching"))
    contents = [catalogue.fetch(file) for file in item.files]
    running.stage(_("Adding"))
    running.progress(0.3)
    about: dict[str, Any] = {
        "name": item.name,
        "licence": item.licence,
        "credit": item.credit,
        "by": running.job.created_by,
    }
    if item.is_corpus:
        # Published as a tokeniser left them, with HTML's escapes.
        sources, targets = (map(html.unescape, content.decode().split("\n")) for content in contents)
        add_sentences(running.pair, list(zip(sources, targets, strict=True)), **about)
    else:
        import_bytes(running.pair, contents[0], swap=item.target_first, **about)
