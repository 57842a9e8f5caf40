"""Which language a label names, if any."""

import re

import langcodes

from inference.frequencies import list_language

_FILLER = re.compile(r"^(__label__|bahasa |basa |baso )| language$")


def code_of_label(label: str) -> str | None:
    """`id`, `IND`, `ind_Latn`, `Indonesian` and `Bahasa Indonesia` all give a code of Indonesian."""
    from language_data import names

    label = _FILLER.sub("", label.casefold())
    if re.fullmatch("[a-z]{2,3}([-_][a-z0-9]+)*", label) and langcodes.tag_is_valid(label):
        return label
    code = names.name_to_code("language", label)
    # The library also answers for any name that begins with a language's, and would take Malay Ambon for Malay.
    shorter = names.name_to_code("language", label.rpartition(" ")[0]) if " " in label else None
    return code if code != shorter else None


def is_spoken(code: str | None) -> bool:
    """Nearly any three letters are some language's code, `pos` and `neg` among them, but few have many speakers."""
    return bool(code and (list_language(code) or langcodes.Language.get(code).speaking_population() > 100_000))
