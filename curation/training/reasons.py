"""Why a word was proposed, in words for a moderator."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.dictionary.models import Origin

# What to say with the particulars that inference.lexicon.base.Reason lists, and what without any.
_WORDINGS = {
    "dictionary": (None, gettext_lazy("The dictionary has this pair for a word of the same spelling.")),
    "copy": (None, gettext_lazy("The word is unchanged, as many are.")),
    "seq2seq": (
        gettext_lazy("Spelling changes learned from other words: %(all)s"),
        gettext_lazy("The spelling model expects no change."),
    ),
    "rules": (gettext_lazy("Rules that fired: %(all)s"), gettext_lazy("No rule changes this word.")),
    "analogy": (gettext_lazy("The related entry “%(first)s” is “%(second)s”."), None),
    "word-by-word": (gettext_lazy("Word by word: %(all)s"), None),
    "parallel": (gettext_lazy("The sentence “%(first)s” is translated “%(second)s”."), None),
    "text": (gettext_lazy("Times that it occurs in the texts: %(first)s"), None),
    "sibling": (gettext_lazy("The dictionary %(first)s has “%(second)s”."), None),
    "synonym": (gettext_lazy("“%(first)s”, of like meaning, is “%(second)s”."), None),
    "pivot": (gettext_lazy("Two other dictionaries give both words for: %(all)s"), None),
}
BORROWED_REASONS = ("sibling", "pivot")


def explain(origin: Origin) -> list[str]:
    """A sentence for each piece of evidence behind a model's or a pivot's proposal."""
    return [_sentence(source, details) for source, details in (origin.details or {}).get("reasons", [])]


def _sentence(source: str, details: Sequence[str]) -> str:
    with_details, without = _WORDINGS.get(source, (None, None))
    wording = (with_details if details else without) or _("Other evidence (%(source)s): %(all)s")
    first, second, *_rest = [*details, "", ""]
    return wording % {"all": ", ".join(details), "first": first, "second": second, "source": source}
