from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.history import event_kind
from curation.exports.jobs import make_release
from curation.exports.models import Release
from curation.exports.releases.selectors import LOCK, licence_check
from curation.exports.selection import Selection, selected
from curation.jobs.models import Job
from curation.pairs.models import Pair
from inference.errors import InputError
from inference.text import clean

MAX_AUTHOR_LENGTH = 500
MAX_NOTES_LENGTH = 5000

WITHDREW = event_kind("exports.withdrew", gettext_lazy("Withdrew release %(number)s"))
RESTORED = event_kind("exports.restored", gettext_lazy("Restored release %(number)s"))


def start_release(pair: Pair, *, by: User, author: str = "", notes: str = "", include_unlicensed: bool = False) -> Job:
    if not selected(pair, Selection()).exists():
        raise InputError(_("There is nothing to release yet: the dictionary has no accepted or imported pairs."))
    if (
        not include_unlicensed
        and not selected(pair, Selection(without_imports=licence_check(pair).import_ids)).exists()
    ):
        raise InputError(
            _("The release would be empty: every pair comes from an import whose licence is unknown or incompatible.")
        )
    notes = "\n".join(map(clean, notes.splitlines())).strip()
    return make_release.start(
        pair, by=by, lock=LOCK, author=clean(author), notes=notes, include_unlicensed=include_unlicensed
    )


def set_withdrawn(release: Release, withdrawn: bool, *, by: User) -> None:
    """A withdrawn release keeps its number and its page, so that citations still lead somewhere."""
    if withdrawn != bool(release.withdrawn_at):
        release.withdrawn_at = timezone.now() if withdrawn else None
        release.save(update_fields=["withdrawn_at"])
        (WITHDREW if withdrawn else RESTORED).log(release.pair, by, number=release.number)
