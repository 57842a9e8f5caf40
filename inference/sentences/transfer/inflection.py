"""The forms of nouns, adjectives and verbs. They are stated once, in Devanagari, and serve both scripts."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from inference.sentences.transfer.scripts import SEAM, URDU_CODE, WordTable, fold, in_urdu, language_of, word_set
from inference.sentences.transfer.tables import GRAMMAR

_INVARIABLE = word_set(GRAMMAR["invariable"])
_IRREGULAR = WordTable({stem: {"stem": stem} | forms for stem, forms in GRAMMAR["irregular"].items()})
_SIGNS = dict(zip("आइईऊएओ", "ािीूेो", strict=True))
_VOWELS = (*_SIGNS, *_SIGNS.values(), "ु")
# An Urdu word inflects like a made-up Devanagari one with the same last letter.
_STAND_INS = {"ا": "बा", "ی": "बी", "و": "बो"}

VERB_FORMS = ("stem", "infinitive", "habitual", "perfective", "subjunctive", "future", "familiar", "polite")


class Agreement(NamedTuple):
    feminine: bool = False
    plural: bool = False
    # तुम is the second person. आप agrees as a third person plural.
    person: int = 3


NEUTRAL = Agreement()
# The masculine oblique is spelt like the plural.
OBLIQUE = Agreement(plural=True)
_AGREEMENTS = [Agreement(*values) for values in product((False, True), (False, True), (1, 2, 3))]


def noun(word: str, agreement: Agreement, *, oblique: bool = False) -> str:
    def inflect(word: str) -> str:
        if word.endswith(("ा", "आ")) and not agreement.feminine and not invariable:
            return _join(word[:-1], "ओं", word) if agreement.plural and oblique else adjective(word, agreement, oblique)
        if not agreement.plural or not (oblique or agreement.feminine) or word.endswith(("ँ", "ं", "े")):
            return word
        if word.endswith(("ी", "ि", "ई", "िया")):
            stem = word.removesuffix("या")[:-1] + ("इ" if word.endswith("ई") else "ि")
            return stem + ("यों" if oblique else "याँ")
        return _join(word, "ओं" if oblique else "एँ" if word.endswith(_VOWELS) else "एं")

    invariable = word in _INVARIABLE
    silent_h = word.endswith("ہ") and not word.endswith(("اہ", "وہ")) and not agreement.feminine
    return _in_either_script(word, inflect, _STAND_INS | {"ہ": "बा"} if silent_h else _STAND_INS)


def adjective(word: str, agreement: Agreement, oblique: bool = False) -> str:
    """Also participles and the genitive का, which end in -ā too."""

    def inflect(word: str) -> str:
        ending = "ई" if agreement.feminine else "ए" if agreement.plural or oblique else ""
        bare = word.removesuffix("ँ")
        if not ending or not bare.endswith(("ा", "आ")):
            return word
        if bare.endswith("या") and not bare.endswith("्या"):
            return bare[:-2] + ending
        return _join(bare[:-1], ending, bare) + ("ं" if bare != word else "")

    if " " in word and word.endswith(("हुआ", "ہوا")):
        return " ".join(adjective(each, agreement, oblique) for each in word.split())
    return word if word in _INVARIABLE else _in_either_script(word, inflect, {"یا": "बया"} | _STAND_INS)


def verb(stem: str, form: str, agreement: Agreement = NEUTRAL) -> str:
    """`form` is one of VERB_FORMS; the last two are imperatives."""
    before, space, stem = stem.rpartition(" ")
    irregular = _IRREGULAR.get(stem) or {}

    def inflect(stem: str) -> str:
        if form == "perfective":
            if agreement.feminine and "feminine" in irregular:
                return irregular["feminine"]
            return adjective(irregular.get(form) or _join(stem, "या" if stem.endswith(_VOWELS) else "आ"), agreement)
        if form in ("infinitive", "habitual"):
            return stem + adjective("ना" if form == "infinitive" else "ता", agreement)
        if form in ("familiar", "polite"):
            return irregular.get(form) or _join(stem, "ओ" if form == "familiar" else "इए")
        if form == "stem":
            return stem
        place = 1 if agreement.person == 2 else 3 if agreement.plural else 0 if agreement.person == 1 else 2
        persons = irregular.get("subjunctive") or [_join(stem, ending) for ending in ("ऊँ", "ओ", "ए", "एं")]
        return persons[place] + (SEAM + adjective("गा", agreement) if form == "future" else "")

    return before + space + _in_either_script(irregular.get("stem", stem), inflect, _STAND_INS)


def copula(tense: str, agreement: Agreement) -> str:
    if tense == "future":
        return verb("हो", tense, agreement)
    if tense == "past":
        return with_plural_nasal(adjective("था", agreement), agreement)
    return "हो" if agreement.person == 2 else "हैं" if agreement.plural else "हूँ" if agreement.person == 1 else "है"


def with_plural_nasal(word: str, agreement: Agreement) -> str:
    """Only the last word of a verb shows that a feminine is plural: गईं, but गई हैं."""
    is_future = word.endswith((SEAM + "गी", " گی"))
    if is_future or not (agreement.feminine and agreement.plural and word.endswith(("ी", "ई", "ی"))):
        return word
    return word + ("ں" if word.endswith("ی") else "ं")


@lru_cache(maxsize=20_000)
def paradigm(word: str, part: str, language: str) -> frozenset[str]:
    """Every form, folded, by which to know the word in a text."""
    if part == "verb":
        forms = {verb(word, form, agreement) for form in VERB_FORMS for agreement in _AGREEMENTS}
        forms |= {with_plural_nasal(form, Agreement(True, True)) for form in forms}
    else:
        inflect = noun if part == "noun" else adjective
        forms = {inflect(word, each, oblique=oblique) for each in _AGREEMENTS[2::3] for oblique in (False, True)}
    return frozenset(fold(in_urdu(form) if language == URDU_CODE else form) for form in forms)


def _join(stem: str, ending: str, was: str = "") -> str:
    """A vowel is a sign after a consonant and a letter after a vowel, which it shortens. `was` had the last vowel."""
    if stem.endswith(_VOWELS) or was.endswith("आ"):
        return stem[:-1] + {"ी": "ि", "ू": "ु"}.get(stem[-1:], stem[-1:]) + ending
    return stem + _SIGNS.get(ending[0], ending[0]) + ending[1:]


def _in_either_script(word: str, inflect: Callable[[str], str], stand_ins: dict[str, str]) -> str:
    if language_of(word) != URDU_CODE:
        return inflect(word)
    ending = next(filter(word.endswith, stand_ins), "")
    stem, stand_in = word.removesuffix(ending), stand_ins.get(ending, "ब")
    form = inflect(stand_in)
    return word if form == stand_in else stem + in_urdu(form)[1:]
