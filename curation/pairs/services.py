from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.pairs.languages import language_code
from curation.pairs.models import Membership, Pair, Role
from inference.errors import InputError


def create_pair(source: str, target: str, *, creator: User | None = None, is_demo: bool = False, **fields: Any) -> Pair:
    codes = language_code(source), language_code(target)
    if codes[0] == codes[1]:
        raise InputError(_("A pair needs two different languages."))
    slug = "-".join(code.lower().replace("-", "_") for code in codes) + ("-demo" if is_demo else "")
    try:
        with transaction.atomic():
            pair = Pair.objects.create(slug=slug, source_code=codes[0], target_code=codes[1], is_demo=is_demo, **fields)
            if creator:
                Membership.objects.create(pair=pair, user=creator, role=Role.ADMIN)
    except IntegrityError as error:
        raise InputError(_("This pair exists already.")) from error
    return pair


def get_or_create_pair(source: str, target: str, *, creator: User | None = None) -> Pair:
    """Never the demo: real words must not mix with model-written ones."""
    pairs = Pair.objects.filter(source_code=language_code(source), target_code=language_code(target), is_demo=False)
    return pairs.first() or create_pair(source, target, creator=creator)


def lock_pair(pair: Pair) -> None:
    """Until the transaction ends, whoever else calls this waits. Speakers can still add rows that refer to the pair."""
    Pair.objects.select_for_update(no_key=True).get(pk=pair.pk)
