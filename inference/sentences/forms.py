"""Recognising a word in its affixed and doubled forms, where looking for its letters alone would find too much."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import regex

# Of Indonesian, Malay and their neighbours, then English, Hindi and Urdu. A word takes at most one from each line.
_PREFIXES = (
    "di ku kau dak tak kok ka ke se sa",
    "me mem men meng meny menge ma mam man mang many pe pem pen peng peny penge pa pam pan pang pany "
    "be ber ba bar te ter ta tar per par memper mampa ng nga nge un",
)
_SUFFIXES = (
    "an kan han i in ke ne ake ane ana eun keun na ni nan s es ed ing er ly ों ओं यों ें एं याँ यां وں یں",
    "ku mu nya nyo nye nyi e ipun nipun",
    "lah kah pun",
)
# A prefix's nasal takes the place of these first letters: sapu, menyapu.
_NASALS = {"k": "ng", "p": "m", "s": "ny", "t": "n"}

# From this length on, a word inside a longer one is more likely an affixed form than chance.
TELLING_LENGTH = 4
_LONGEST_AFFIX = 6
_FEWEST_STEMS = 3
_MOST_AFFIXES = 30
# Of the stems that the commonest affix has. Rarer ones are mostly chance and misspellings.
_LEAST_SHARE = 0.1
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


def learn_affixes(lines: Iterable[str]) -> list[str]:
    """What many words of one language have besides another word, written as `di-` and `-nyo`."""
    words = {word for line in lines for word in _LETTERS.findall(line)}
    stems: Counter[str] = Counter()
    for word in words:
        for length in range(1, min(_LONGEST_AFFIX, len(word) - TELLING_LENGTH) + 1):
            stems[f"-{word[-length:]}"] += word[:-length] in words
            stems[f"{word[:length]}-"] += word[length:] in words
    fewest = max(_FEWEST_STEMS, _LEAST_SHARE * max(stems.values(), default=0))
    usual = sorted((-count, affix) for affix, count in stems.items() if count >= fewest)
    return [affix for _count, affix in usual[:_MOST_AFFIXES]]


@lru_cache(maxsize=32)
def forms_of(words: frozenset[str], affixes: frozenset[str] = frozenset()) -> re.Pattern[str]:
    """Finds them in lower-case text that has a space on both sides of each word. `affixes` are learned ones."""
    before = _slots(_PREFIXES) + "|" + _either(each[:-1] for each in affixes if each.endswith("-"))
    endings = [each[1:] for each in affixes if each.startswith("-")]
    # Single letters, one after another, would spell almost anything.
    after = f"{_slots(_SUFFIXES)}|{_either(endings)}|{_either(each for each in endings if each[1:])}{{2}}"
    nasal = [_NASALS[word[0]] + word[1:] for word in words if word[0] in _NASALS]
    # With no prefix before it, a short stem's nasal form is mostly another word: pak, mak.
    bare = _either(stem for stem in nasal if len(stem) > TELLING_LENGTH)
    stem = f"(?:{before})(?P<stem>{_either(words)})(?P=stem)?|(?:di)?[mp][ae]{_either(nasal)}|{bare}"
    return re.compile(f" (?:{stem})2?(?:{after})2? ")


def _slots(lines: Iterable[str]) -> str:
    return "".join(_either(line.split()) + "?" for line in lines)


def _either(texts: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(texts))) or '(?!)'})"
