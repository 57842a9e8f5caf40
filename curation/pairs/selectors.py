from django.utils.translation import gettext as _

from curation.pairs.languages import language_code
from curation.pairs.models import Pair
from inference.errors import InputError


def find_pair(source: str, target: str) -> Pair:
    """The real pair of these languages or, where there is only that, the demo."""
    pairs = Pair.objects.filter(source_code=language_code(source), target_code=language_code(target))
    if pair := pairs.order_by("is_demo").first():
        return pair
    known = ", ".join(Pair.objects.values_list("slug", flat=True)) or "–"
    raise InputError(
        _("There is no pair from %(source)s to %(target)s. Pairs here: %(known)s")
        % {"source": source, "target": target, "known": known}
    )
