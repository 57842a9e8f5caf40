"""What a word's shape and frequency say about it, where a dictionary is silent, untidy or lists many senses."""

import math
from functools import cache, lru_cache

import regex

from inference.frequencies import frequencies
from inference.sentences.transfer.scripts import HINDI_CODE, URDU_CODE, VIRAMA, fold, language_of, word_set, written_in
from inference.sentences.transfer.tables import GRAMMAR, listed

LIGHT_VERBS = word_set(GRAMMAR["light"])
_KNOWN_VERBS = word_set(f"{GRAMMAR['intransitive']}, {GRAMMAR['transitive']}")
_MASCULINE, _FEMININE = word_set(GRAMMAR["masculine"]), word_set(GRAMMAR["feminine"])
_FEMININE_ENDING = regex.compile("(?:[ीईि]|ता|िया|ाहट|ावट|िश|ियत|ی|ت|ش|گاہ)$")
_LABELS = {
    "noun": "n, np, noun, propn, proper, name, nomina, संज्ञा, اسم",
    "verb": "v, vb, vblex, vbser, vaux, vt, vi, verb, verba, transitive, intransitive, क्रिया, فعل",
    "adjective": "a, adj, adjective, adjektiva, विशेषण, صفت",
    "adverb": "adv, adverb, adverbia",
    "number": "num, numeral, number, numeralia",
}
_PARTS = {label: part for part, labels in _LABELS.items() for label in listed(labels)}


def part_of_speech(label: str) -> str:
    """One of five names, `other`, or nothing when there is no label."""
    words = regex.findall(r"[\p{L}\p{M}]+", label.lower())
    return _PARTS.get(words[0], "other") if words else ""


def gender(label: str) -> str:
    """`m`, `f`, or nothing."""
    label = label.lower()
    if label.startswith(("mf", "m/f")):
        return ""
    return (
        "f" if label.startswith(("f", "स्त्री", "مؤنث", "مونث")) else "m" if label.startswith(("m", "पु", "مذکر")) else ""
    )


def looks_feminine(noun: str) -> bool:
    return noun in _FEMININE or (noun not in _MASCULINE and bool(_FEMININE_ENDING.search(noun)))


@cache
def _folded_frequencies(language: str) -> dict[str, float]:
    folded: dict[str, float] = {}
    for word, frequency in frequencies(language).items():
        folded[fold(word)] = folded.get(fold(word), 0) + frequency
    return folded


def zipf(word: str) -> float:
    """The logarithm of uses in a billion words, or 0 for a rare word."""
    frequency = _folded_frequencies(language_of(word) or HINDI_CODE).get(fold(word))
    return math.log10(frequency) + 9 if frequency else 0


@lru_cache(maxsize=50_000)
def verb_zipf(stem: str) -> float:
    """0 unless the stem is used as a verb."""
    language = language_of(stem)
    found = [zipf(stem + written_in(language, ending)) for ending in ("ने", "ना", "ता", "ते", "ती")]
    is_used = sum(map(bool, found)) > 1 and (len(stem) > 1 or stem in LIGHT_VERBS)
    return sorted(found)[-2] + 0.8 if is_used else 3 * (stem in _KNOWN_VERBS)


def commonness(word: str, part: str) -> float:
    *rest, last = word.split()
    if part != "verb":
        return min(map(zipf, word.split())) - len(rest)
    if not rest:
        return verb_zipf(last)
    compound = len(rest) > 1 or last not in LIGHT_VERBS or verb_zipf(rest[0]) > zipf(rest[0])
    return min(map(zipf, rest)) - (2 if compound else 0.9 if LIGHT_VERBS.get(last) == "कर" else 1.4)


def as_stem(entry: str, *, is_verb: bool) -> str:
    """Dictionaries give a verb as a stem or an infinitive. A word that is no verb makes one with कर."""
    language = language_of(entry)
    *rest, last = entry.removesuffix(VIRAMA).split()
    ending, long_a = ("نا", "ا") if language == URDU_CODE else ("ना", "ा")
    if last.endswith(ending) and last != ending and not verb_zipf(last) and (is_verb or verb_zipf(last[:-2])):
        last = last[:-2]
    elif entry.endswith(VIRAMA) and not verb_zipf(last):
        last += long_a
    elif not verb_zipf(last) and last not in LIGHT_VERBS and (zipf(last) > 4 or not is_verb):
        rest, last = [*rest, last], written_in(language, "कर")
    return " ".join([*rest, last])
