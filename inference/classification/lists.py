"""Which language a label names, and wordfreq's list of its words."""

import re
from functools import lru_cache

import langcodes

# wordfreq files Serbian, Croatian and Bosnian together, Norwegian as Bokmål, and Malay under its macrolanguage.
_FILED_UNDER = {"sr": "sh", "hr": "sh", "bs": "sh", "no": "nb", "zlm": "ms", "zsm": "ms"}
_FILLER = re.compile(r"^(__label__|bahasa |basa |baso )| language$")


@lru_cache(maxsize=256)
def list_language(code: str) -> str | None:
    """wordfreq's name for exactly this language. Asked for one that it lacks, it would answer for a neighbour."""
    import wordfreq  # slow to import, and few requests need it

    wanted = langcodes.Language.get(code)
    name = _FILED_UNDER.get(wanted.language or "", wanted.language)
    if name not in wordfreq.available_languages():
        return None
    usual_script = "Latn" if name == "sh" else langcodes.Language.get(name).maximize().script
    return name if wanted.script in (None, usual_script) else None


@lru_cache(maxsize=8)
def frequencies(name: str | None) -> dict[str, float]:
    """The share of running text of each word that occurs at least once in a million."""
    import wordfreq

    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[name]) if name else []
    return {word: 10 ** (-centibels / 100) for centibels, band in enumerate(bands) for word in band}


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
