"""The closed-class words and irregular forms in the data folder."""

import tomllib
from pathlib import Path
from typing import Any

DATA = Path(__file__).with_name("data")


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / name).read_text(encoding="utf-8"))


def listed(text: str) -> list[str]:
    """The items of a list that is written with commas."""
    return [item.strip() for item in text.split(",")]


def by_word(table: dict[str, Any]) -> dict[str, Any]:
    """A table whose keys are lists, with a row for each item."""
    return {word: value for words, value in table.items() for word in listed(words)}


ENGLISH = {name: frozenset(listed(words)) for name, words in _read("english.toml").items()}
_WORDS = _read("words.toml")
SENSES = {part: by_word(table) for part, table in _WORDS.pop("senses").items()}
WORDS = {name: by_word(table) for name, table in _WORDS.items()}
PRONOUNS, DETERMINERS = WORDS["pronouns"], WORDS["determiners"]
GRAMMAR = _read("grammar.toml")
# By an English word and its preposition.
GOVERNED = {phrase: marker for marker, phrases in GRAMMAR["prepositions"].items() for phrase in listed(phrases)}
URDU = _read("urdu.toml")
