"""Hindi and Urdu in Latin letters, as they are pronounced: `kyā ghanṭī bajī hai?`"""

from functools import cache

import regex

from inference.frequencies import frequencies
from inference.sentences.transfer.scripts import (
    HINDI_CODE,
    SEAM,
    SYLLABLE,
    URDU_CODE,
    fold,
    in_urdu,
    language_of,
    pairs,
)
from inference.sentences.transfer.tables import URDU

_CONSONANTS = pairs(
    "क:k ख:kh ग:g घ:gh ङ:n च:ch छ:chh ज:j झ:jh ञ:n ट:ṭ ठ:ṭh ड:ḍ ढ:ḍh ण:n त:t थ:th द:d ध:dh न:n प:p फ:ph ब:b भ:bh "
    "म:m य:y र:r ल:l व:v श:sh ष:sh स:s ह:h क़:q ख़:kh ग़:gh ज़:z फ़:f ड़:ṛ ढ़:ṛh"
)
_VOWELS = pairs("ा:ā ि:i ी:ī ु:u ू:ū ृ:ri े:e ै:ai ो:o ौ:au ॉ:o ॅ:e अ:a आ:ā इ:i ई:ī उ:u ऊ:ū ऋ:ri ए:e ऐ:ai ओ:o औ:au ऑ:o")
_MARKS = str.maketrans("।۔،؟؛ः०१२३४५६७८९", "..,?;h0123456789")
# The Urdu script has several letters for one sound, and a last ہ is mostly a vowel.
_ONE_SOUND = str.maketrans("طصثذضظحع", "تسسزززہا")
_URDU_LETTERS = {in_urdu(letter): letter for letter in _CONSONANTS if letter not in "ङञणष"}
_URDU_VOWELS = pairs("ا:ा و:ो ی:ी ے:े ں:ं")
_URDU_LETTER = regex.compile(r".ھ?")


def romanised(text: str) -> str:
    return regex.sub(r"[\p{L}\p{M}]+", lambda word: _word(word[0]), text.translate(_MARKS)).replace(SEAM, "")


def _word(word: str) -> str:
    if language_of(word) == URDU_CODE:
        word = _with_vowels().get(_sounds(word)) or _letter_by_letter(_sounds(word))
    syllables = [
        [_CONSONANTS.get(consonant) or _CONSONANTS.get(consonant[:1], other), _VOWELS.get(sign or vowel, ""), nasal]
        for consonant, sign, vowel, nasal, other in SYLLABLE.findall(word)
    ]
    inherent = [bool(consonant and not sign) for consonant, sign, *_ in SYLLABLE.findall(word)]
    # From the right, the inherent vowel is silent at the end, and between two syllables that have vowels.
    for at in reversed(range(len(syllables))):
        last = at == len(syllables) - 1
        between = at and not last and all(syllables[at + 1][:2]) and (inherent[at - 1] or syllables[at - 1][1])
        if inherent[at] and (syllables[at][2] or not (between or (last and at))):
            syllables[at][1] = "a"
    return "".join(consonant + vowel + (nasal and "n") for consonant, vowel, nasal in syllables)


def _sounds(urdu: str) -> str:
    return regex.sub("(?<=..)ہ$", "ا", fold(urdu).translate(_ONE_SOUND))


@cache
def _with_vowels() -> dict[str, str]:
    """Urdu leaves short vowels unwritten, so they are taken from the commonest Hindi word that is spelt alike."""
    words = [*URDU["spellings"], *frequencies(HINDI_CODE)]
    return {_sounds(in_urdu(word)): word for word in reversed(words) if language_of(word) == HINDI_CODE}


def _letter_by_letter(urdu: str) -> str:
    first, *rest = _URDU_LETTER.findall(urdu) or [""]
    start = {"ا": "अ", "آ": "आ"}.get(first) or _URDU_LETTERS.get(first, "")
    return start + "".join(_URDU_VOWELS.get(letter) or _URDU_LETTERS.get(letter, "") for letter in rest)
