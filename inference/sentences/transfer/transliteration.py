"""An English word that has no translation, written in Devanagari by the usual sounds of its letters."""

import unicodedata

import regex

from inference.sentences.transfer.scripts import VIRAMA, pairs

# Rewritten in this order. A capital is a long vowel, or a consonant that is settled.
_SPELLING = [
    (regex.compile(pattern), sound)
    for pattern, sound in pairs(
        r"^kn:n ^sch:sk gu(?=[aeiy]):g (?<=[aeiou])h(?![aeiouy]): (?<=[^aeiou])le$:ul ^wr:r wh:w "
        r"(?:ss|t)ion:Sun sion:Zun (?<=..[^td])ed$:d ture$:Cur igh:Y t?ch:C sh:S th:T ph:f kh:K gh:G bh:B dh:D "
        r"ck:k qu:kw x:ks c(?=[eiy]):s d?ge$:j c:k q:k "
        r"ee|ea(?!r[^aeiou]):I ea:u oo:U oa|ow$:O a[iy]:E o[uw]:W a[uw]:o ew:yU "
        r"a(?=[^aeiou]e$):E i(?=[^aeiou]e$):Y o(?=[^aeiou]e$):O u(?=[^aeiou]e$):U (?<=[aeiouEIOUYW].*[^aeiou])e$: "
        r"(?<=.)(?:e?y|ie?|e)$:I (?<=[^aeiou])y(?![aeiouU]):i [eio](?=r(?![aeiouIr])):u a(?=r|$|.[aiI]):A "
        r"o(?=$|.[aeiouAI]):O (?<=[aeiouAEIOU].+)[aeo](?=[nlm]$):u i(?=A):iy ([^aeiou])\1:\1"
    ).items()
]
_CONSONANTS = pairs(
    "b:ब d:ड f:फ़ g:ग h:ह j:ज k:क l:ल m:म n:न p:प r:र s:स t:ट v:व w:व y:य z:ज़ B:भ C:च D:ध G:घ K:ख S:श T:थ Z:ज़"
)
_VOWELS = pairs("a:ऐ e:ए i:इ o:ऑ u:अ A:आ E:ए I:ई O:ओ U:ऊ W:आउ Y:आइ")
_SIGNS = pairs("a:ै e:े i:ि o:ॉ u: A:ा E:े I:ी O:ो U:ू W:ाउ Y:ाइ")
_LETTER_NAMES = pairs(
    "a:ए b:बी c:सी d:डी e:ई f:एफ़ g:जी h:एच i:आई j:जे k:के l:एल m:एम n:एन o:ओ p:पी q:क्यू r:आर s:एस t:टी u:यू v:वी "
    "w:डब्ल्यू x:एक्स y:वाई z:ज़ेड"
)
_LONGEST_ACRONYM = 4


def transliterated(text: str) -> str:
    plain = regex.sub(r"(?<=\p{Latin})\p{M}+", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", regex.sub("[A-Za-z]+", lambda word: _word(word[0]), plain))


def _word(word: str) -> str:
    if word.isupper() and len(word) <= _LONGEST_ACRONYM:
        return "".join(_LETTER_NAMES[letter] for letter in word.lower())
    sounds = word.lower()
    for pattern, sound in _SPELLING:
        sounds = pattern.sub(sound, sounds)
    letters = []
    for before, sound in zip(" " + sounds, sounds, strict=False):
        if sound in _VOWELS:
            letters.append((_SIGNS if before in _CONSONANTS else _VOWELS)[sound])
        else:
            letters.append((VIRAMA if before in _CONSONANTS else "") + _CONSONANTS[sound])
    return regex.sub("(?<=[^्])न्(?=[कगचजटडस])", "ं", "".join(letters))
