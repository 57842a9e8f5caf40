"""Recognising a language: by a column's name, by a tag, or by its words."""

import math
import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TypeVar

import langcodes
from language_data import names
from language_data.util import data_filename

from inference.frequencies import frequencies
from inference.text import word_key

_CODE = re.compile(r"([a-z]{2,3})([-_](x[-_].+|[a-z]{4}|[a-z]{2}|\d{3}))*")
_FILLER = re.compile(
    "bahasa|basa|baso|boso|bhs|b|language|lang|langue|idioma|words?|kata|kosakata|term|text|teks|kalimat|sentences?|"
    "gloss|translation|terjemahan|arti|meaning|in|dalam|source|target"
)
_SAMPLE = 400
T = TypeVar("T")
_WIDELY_SPOKEN = 100_000


@dataclass
class Language:
    """One side of a language pair. `known_words` gives words that its dictionary already has."""

    code: str
    name: str = ""
    known_words: Callable[[list[str]], set[str]] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        self.name = self.name or langcodes.Language.get(self.code).display_name()

    @cached_property
    def _subtags(self) -> set[str]:
        by_name = code_of_name(self._plain_name)
        return {base_code(self.code), *([base_code(by_name)] if by_name else [])}

    @cached_property
    def _plain_name(self) -> str:
        return _name_in(self.name.partition("(")[0])

    def has_tag(self, tag: str) -> bool:
        if is_private(tag):
            return tag.lower().startswith(self.code.lower())
        return base_code(tag) in self._subtags

    def fit(self, tag: str) -> int:
        """2 for this language's own tag, 1 for another script or variety of it, and 0 for any other."""
        if not self.has_tag(tag):
            return 0
        return 2 if tag.lower().partition("-")[2] == self.code.lower().partition("-")[2] else 1

    def is_named(self, heading: str) -> bool:
        """Whether a column's heading is this language's name, in any language, or its code."""
        heading = heading.lower()
        name = _name_in(heading)
        if heading == self.code.lower() or any(_CODE.fullmatch(h) and self.has_tag(h) for h in (heading, name)):
            return True
        if len(name) >= 4 and (self._plain_name.startswith(name) or f" {self._plain_name} " in f" {name} "):
            return True
        return any(
            code and self.has_tag(code) for code in map(code_of_name, (name, _name_in(heading.partition("(")[0])))
        )

    def familiarity(self, words: Sequence[str]) -> list[float]:
        """For each word, 0 if nothing says that it is in this language, and more the surer that is."""
        keys = [word_key(word) for word in words]
        known = self.known_words(keys) if self.known_words else set()
        listed = self._frequencies
        return [(math.log10(listed[key]) + 9 if key in listed else 0) + 3 * (key in known) for key in keys]

    @cached_property
    def _frequencies(self) -> Mapping[str, float]:
        import wordfreq

        # Asked for a language that it lacks, wordfreq answers for the nearest one.
        code = next((code for code in sorted(self._subtags) if code in wordfreq.available_languages("small")), None)
        return frequencies(code)


Languages = tuple[Language, Language]


def base_code(tag: str) -> str:
    """The shortest code of a tag's language: `id` for `ind` and `id-ID`, `ms` for `zsm`."""
    subtag = re.split("[-_]", tag.lower())[0]
    if not (2 <= len(subtag) <= 3 and subtag.isascii() and subtag.isalpha()):
        return subtag
    return langcodes.Language.get(subtag).prefer_macrolanguage().language or "und"


def is_private(tag: str) -> bool:
    """Whether a tag says nothing about its language to anyone but its author."""
    return not re.fullmatch("(?!q[a-t][a-z]|und|mis)[a-z]{2,3}", base_code(tag))


def code_of_name(name: str) -> str | None:
    # The library's own look-up also accepts any word that merely begins with a language's name.
    name = names.normalize_name(name)
    return names.get_trie_value(_all_names(), name) if len(name) >= 3 and name in _all_names() else None


@cache
def _all_names() -> Container[str]:
    return names.load_trie(data_filename("trie/und/name_to_language.marisa"))


def language_of_heading(heading: str) -> str | None:
    """The code of whatever language a heading names or abbreviates."""
    heading = heading.lower()
    if _CODE.fullmatch(heading) and langcodes.tag_is_valid(subtag := base_code(heading)):
        return subtag
    code = code_of_name(_name_in(heading))
    return code and base_code(code)


def is_widely_spoken(code: str) -> bool:
    return len(code) == 2 or (
        not is_private(code) and langcodes.Language.get(code).speaking_population() > _WIDELY_SPOKEN
    )


def spread(items: Sequence[T]) -> list[T]:
    return list(items[:: max(1, len(items) // _SAMPLE)])


def direction_of(pairs: Sequence[tuple[str, str]], languages: Languages) -> int:
    """1 if the words clearly stand source first, -1 if clearly target first, and 0 if they do not show it."""
    first, second = ([pair[side] for pair in pairs] for side in (0, 1))
    source, target = languages
    scores = zip(
        source.familiarity(first),
        target.familiarity(second),
        source.familiarity(second),
        target.familiarity(first),
        strict=True,
    )
    votes = [1 if lead > 0 else -1 for a, b, c, d in scores if abs(lead := (a + b) - (c + d)) > 0.3]
    margin = sum(votes)
    # A sign test, and a wide majority too: in a long file a slight lean is significant and means nothing.
    if not votes or abs(margin) < max(1.7 * math.sqrt(len(votes)), 0.4 * len(votes), 0.05 * len(pairs)):
        return 0
    return 1 if margin > 0 else -1


def _name_in(heading: str) -> str:
    return " ".join(word for word in re.findall(r"[^\W_]+", heading.lower()) if not _FILLER.fullmatch(word))
