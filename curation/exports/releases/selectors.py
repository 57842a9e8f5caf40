from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from curation.dictionary.models import Origin
from curation.exports.licences import is_compatible
from curation.exports.models import Release
from curation.exports.releases.contents import holds_restricted_words
from curation.exports.selection import Selection, selected
from curation.imports.models import Import
from curation.pairs.access import Ability, Access
from curation.pairs.models import Pair

LOCK = "release"


@dataclass(frozen=True)
class LicenceCheck:
    """The imports whose licence is unknown or incompatible, and how many pairs have no other origin."""

    imports: list[Import]
    pairs: int = 0

    @property
    def import_ids(self) -> tuple[int, ...]:
        return tuple(batch.pk for batch in self.imports)


def licence_check(pair: Pair) -> LicenceCheck:
    batches = pair.imports.annotate(in_use=Exists(Origin.objects.filter(batch=OuterRef("pk")))).order_by("id")
    check = LicenceCheck([batch for batch in batches if not is_compatible(batch.licence, pair.licence)])
    if not check.imports:
        return check
    kept = selected(pair, Selection(without_imports=check.import_ids)).count()
    return LicenceCheck(check.imports, selected(pair, Selection()).count() - kept)


def why_closed(release: Release) -> str:
    """Empty if whoever may read the dictionary may download this release."""
    if release.withdrawn_at:
        return _("This release was withdrawn. Only moderators can download it.")
    if holds_restricted_words(release):
        return _("This release holds a word that has since been restricted. Only moderators can download it.")
    return ""


def check_may_download(release: Release, access: Access) -> None:
    if Ability.MODERATE not in access.abilities and (reason := why_closed(release)):
        raise PermissionDenied(reason)
