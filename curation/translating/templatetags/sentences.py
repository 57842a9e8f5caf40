import unicodedata
from collections import Counter

from django import template
from django.utils.translation import gettext_lazy as _

from curation.translating.engines import translator_label

register = template.Library()
register.filter(translator_label)

_BASES = {
    "dictionary": _("in the dictionary"),
    "corpus": _("from translated sentences"),
    "grammar": _("from the grammar"),
    "guess": _("a guess"),
    "unknown": _("not known"),
    "kept": _("kept as it is"),
}


@register.filter
def basis_label(basis: str) -> str:
    return str(_BASES[basis])


@register.filter
def text_direction(text: str) -> str:
    """By most of its letters. A browser goes by the first, and would turn an Urdu sentence that starts with a name."""
    kinds = Counter(map(unicodedata.bidirectional, text))
    return "rtl" if 2 * (kinds["R"] + kinds["AL"]) > kinds["L"] else "ltr"
