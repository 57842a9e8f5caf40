"""Devanagari and the Urdu script: telling them apart, comparing spellings, and writing one in the other."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

import regex

from inference.sentences.transfer.tables import URDU, listed

HINDI_CODE, URDU_CODE = "hi", "ur"
# Hindi writes as one word what Urdu writes as two: करे‧गा, उस‧ने.
SEAM = "‧"
NUKTA, VIRAMA = "़", "्"
SYLLABLE = regex.compile(r"(?:([क-ह]़?)([ा-्]?)|([अ-औ]))([ँं]?)|(.)", regex.DOTALL)

Value = TypeVar("Value")


def pairs(text: str) -> dict[str, str]:
    """A table of letters, written as `key:value key:value`."""
    return dict(item.rsplit(":", 1) for item in unicodedata.normalize("NFC", text).split())


_CONSONANTS = pairs(
    "क:ک ख:کھ ग:گ घ:گھ ङ:ن च:چ छ:چھ ज:ج झ:جھ ञ:ن ट:ٹ ठ:ٹھ ड:ڈ ढ:ڈھ ण:ن त:ت थ:تھ द:د ध:دھ न:ن प:پ फ:پھ ब:ب भ:بھ "
    "म:م य:ی र:ر ल:ل व:و श:ش ष:ش स:س ह:ہ क़:ق ख़:خ ग़:غ ज़:ز फ़:ف ड़:ڑ ढ़:ڑھ"
)
_SIGNS = pairs("ा:ا ी:ی ू:و ृ:ر े:ی ै:ی ो:و ौ:و ॉ:ا")
_FIRST_VOWELS = pairs("अ:ا आ:آ इ:ا ई:ای उ:ا ऊ:او ऋ:ر ए:ای ऐ:ای ओ:او औ:او ऑ:آ")
_LATER_VOWELS = _FIRST_VOWELS | pairs("आ:ا इ:ئ ई:ئی उ:ؤ ऊ:ؤ ए:ئی ओ:ؤ")
_DOUBLED = regex.compile(r"([क-ह]़?)्(?=\1)|च्(?=छ)|त्(?=थ)|द्(?=ध)|ट्(?=ठ)|क्(?=ख)")
_VARIANTS = str.maketrans("ँيىكهۂئ", "ंییکہہی", NUKTA + SEAM + "\u200c\u200d")
_VOWEL_MARKS = regex.compile(r"[\u064b-\u065f\u0670]")
_GLIDE = regex.compile(r"(?<=[^्\s])य([ेी])")
_NASAL = regex.compile(r"[नमण]्(?=[क-धप-भस])")
_DEVANAGARI, _ARABIC = regex.compile(r"\p{Devanagari}"), regex.compile(r"\p{Arabic}")


def language_of(word: str) -> str:
    """`hi`, `ur`, or nothing for a word in another script."""
    return HINDI_CODE if _DEVANAGARI.search(word) else URDU_CODE if _ARABIC.search(word) else ""


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    """Equal for the spellings that writers mix: with or without a nukta or vowel marks, गये and गए."""
    plain = _NASAL.sub("ं", _VOWEL_MARKS.sub("", word.translate(_VARIANTS)))
    return _GLIDE.sub(lambda glide: "ए" if glide[1] == "े" else "ई", plain)


@lru_cache(maxsize=100_000)
def in_urdu(text: str) -> str:
    """Devanagari words are respelt, and others stay."""
    words = text.replace(SEAM, " ").split(" ")
    return " ".join(URDU["spellings"].get(word) or _respelt(word) for word in words)


def _respelt(word: str) -> str:
    syllables = SYLLABLE.findall(_DOUBLED.sub("", word).replace("िए", "िये").replace("इए", "इये"))
    letters = []
    for at, (consonant, sign, vowel, nasal, other) in enumerate(syllables):
        last = at == len(syllables) - 1
        written = _CONSONANTS.get(consonant, "") + _SIGNS.get(sign, "ی" if last and sign == "ि" else "")
        written += (_LATER_VOWELS if at else _FIRST_VOWELS).get(vowel, "")
        if last and not nasal and (sign or vowel) in ("े", "ै", "ए", "ऐ"):
            written = written[:-1] + "ے"
        letters.append(written + (nasal and ("ں" if last else "ن")) + other)
    return "".join(letters)


def written_in(language: str, text: str) -> str:
    return in_urdu(text) if language == URDU_CODE else text.replace(SEAM, "")


class WordTable(Generic[Value]):
    """Facts about words that are listed in Devanagari, to be found under any spelling in either script."""

    def __init__(self, facts: Mapping[str, Value]) -> None:
        self.facts = {fold(spelling): fact for word, fact in facts.items() for spelling in (in_urdu(word), word)}

    def __contains__(self, word: str) -> bool:
        return fold(word) in self.facts

    def get(self, word: str) -> Value | None:
        return self.facts.get(fold(word))


def word_set(words: str | Iterable[str]) -> WordTable[str]:
    """Each word gives its spelling in Devanagari."""
    return WordTable({word: word for word in (listed(words) if isinstance(words, str) else words)})


def word_classes(classes: Mapping[str, str]) -> WordTable[str]:
    """Each word gives the name of the list that it is in."""
    return WordTable({word: name for name, words in classes.items() for word in listed(words)})
