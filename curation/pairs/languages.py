"""Language codes and names, from the ISO 639 and CLDR data in langcodes."""

import re
from dataclasses import dataclass
from functools import lru_cache

import langcodes
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from inference.errors import InputError

MAX_CODE_LENGTH = 35


@dataclass(frozen=True)
class Language:
    code: str
    own_name: str = ""

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """The name that the pair's administrator chose, or else the usual one in the reader's language."""
        return self.own_name or _usual_name(self.code, get_language() or "en")

    @property
    def tag(self) -> str:
        """The BCP 47 tag, as HTML, LIFT and TEI want it."""
        return langcodes.standardize_tag(self.code)


@lru_cache(maxsize=1024)
def _usual_name(code: str, reader_language: str) -> str:
    language = langcodes.Language.get(code)
    name = language.display_name(reader_language).removeprefix("bahasa ")
    return code if f"[{language.language}]" in name else name


def language_code(text: str) -> str:
    """One spelling for each language, with a three-letter base: `id`, `ID` and `Indonesian` all give `ind`."""
    text = text.strip()
    try:
        language = langcodes.Language.get(text) if langcodes.tag_is_valid(text) else _named(text)
        code = language.to_tag().replace(language.language or "", language.to_alpha3(), 1)
    except (LookupError, ValueError):
        code = ""
    if not re.match(r"(?!und)[a-z]{3}\b", code) or len(code) > MAX_CODE_LENGTH:
        raise InputError(
            _("“%(text)s” is not a language that we know. Give its ISO 639 code, such as ind or min.") % {"text": text}
        )
    return code


def _named(name: str) -> langcodes.Language:
    """langcodes also matches a name's first words, which would take Malay Ambon for Malay."""
    name = re.sub(r"(?i)^bahasa\s+", "", name)
    language = langcodes.find(name)
    if " " in name and name.casefold() not in {
        _usual_name(str(language), reader).casefold() for reader in ("en", "id")
    }:
        raise LookupError(name)
    return language
