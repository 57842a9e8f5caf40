"""Spotting what speakers should not spend their time on: names, foreign words, obscenities and debris."""

import tomllib
from functools import cache
from importlib.resources import files
from itertools import product
from string import ascii_uppercase

import langcodes
import regex

from curation.wordlists.commonness import frequency_list, in_language, list_language
from curation.wordlists.models import Group
from inference.text import word_key

_LETTERS = regex.compile(r"[\p{L}\p{M}\p{Cf}' -]*\p{L}[\p{L}\p{M}\p{Cf}' -]*")
_LATIN_WITHOUT_VOWEL = regex.compile(r"y?[b-df-hj-np-tv-xz]+")
_REPEATED_LETTER = regex.compile(r"(\p{L})\1\1")
# Czech, Slovak and the South Slavic languages have words such as vlk and krv.
_SYLLABIC_CONSONANTS = frozenset({"cs", "sk", "sl", "sh", "pl"})
# On the Zipf scale: common in English, and at least five times as common there.
_COMMON_IN_ENGLISH, _ENGLISH_LEAD = 3.5, 0.7


@cache
def _word_lists(name: str) -> dict[str, frozenset[str]]:
    lists = tomllib.loads(files("curation.wordlists").joinpath("data", f"{name}.toml").read_text(encoding="utf-8"))
    return {language: frozenset(word_key(words).split()) for language, words in lists.items()}


@cache
def _language(code: str) -> str:
    return langcodes.Language.get(code).language or ""


@cache
def _coarse_words(code: str) -> frozenset[str]:
    """English swearing has spread to most languages' texts. Its short words may be harmless ones there."""
    lists = _word_lists("coarse")
    return lists.get(_language(code), frozenset()) | {word for word in lists["en"] if len(word) > 3}


@cache
def _names(code: str) -> frozenset[str]:
    """Our own list, and the names that CLDR gives to countries in this language."""
    countries = (langcodes.Language.make(territory=a + b) for a, b in product(ascii_uppercase, repeat=2))
    named = (country.territory_name(code) for country in countries if country.is_valid())
    lists = _word_lists("names")
    return lists["anywhere"] | lists.get(_language(code), frozenset()) | frozenset(map(word_key, named))


def is_obscene(code: str, key: str) -> bool:
    return not _coarse_words(code).isdisjoint(key.replace("-", " ").split())


def group_of(code: str, key: str, *, capitalised: bool = False) -> Group:
    """`capitalised` says that the word had a capital where the words around it had none."""
    if is_obscene(code, key):
        return Group.OBSCENE
    if not _LETTERS.fullmatch(key) or _REPEATED_LETTER.search(key) or _is_abbreviation(code, key):
        return Group.NOT_A_WORD
    if capitalised or key in _names(code):
        return Group.NAME
    return Group.FOREIGN if _is_english(code, key) else Group.NEW


def _is_abbreviation(code: str, key: str) -> bool:
    return bool(_LATIN_WITHOUT_VOWEL.fullmatch(key)) and list_language(code) not in _SYLLABIC_CONSONANTS


def _is_english(code: str, key: str) -> bool:
    """Without a list of the language's own, only a long word is evidence: air and main are Malay too."""
    in_english = frequency_list("en").get(key, 0)
    if _language(code) == "en" or in_english < _COMMON_IN_ENGLISH:
        return False
    return in_english - in_language(code, key) >= _ENGLISH_LEAD if list_language(code) else len(key) > 5
