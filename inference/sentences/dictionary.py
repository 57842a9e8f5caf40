"""A word list as the translators look it up."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from inference.lexicon.base import WordPair
from inference.lexicon.storage import read_json, write_json
from inference.text import clean, word_key


class Dictionary(dict[str, list[str]]):
    """The keys of each headword's translations, in the order given."""

    def __init__(self, pairs: Iterable[WordPair] = ()) -> None:
        super().__init__()
        self.phrases: set[str] = set()
        # Only those that differ from their keys.
        self.spellings: dict[str, str] = {}
        # Headwords whose first translation came after training. No model has figures for it, so it is simply used.
        self.added: set[str] = set()
        for source, target in pairs:
            self._add(source, target)

    def add(self, pairs: Iterable[WordPair]) -> None:
        """Pairs that came after training. A headword's first new translation goes before the others."""
        for source, target in pairs:
            if (headword := self._add(source, target)) and headword not in self.added:
                self.added.add(headword)
                self[headword].insert(0, self[headword].pop())

    def _add(self, source: str, target: str) -> str | None:
        """The headword's key, if the pair is new."""
        headword, translation = word_key(source), word_key(target)
        if not (headword and translation) or translation in self.setdefault(headword, []):
            return None
        self[headword].append(translation)
        # A capital that the headword shares, as at the start of a cell, is not the translation's own.
        spelling = clean(target.lower() if source[:1].isupper() else target)
        if spelling != translation:
            self.spellings.setdefault(translation, spelling)
        if " " in headword:
            self.phrases.add(headword)
        return headword

    def save(self, folder: Path) -> None:
        write_json(folder / "dictionary.json", [self, self.spellings, sorted(self.added)])

    @classmethod
    def load(cls, folder: Path) -> Self:
        self = cls()
        translations, self.spellings, added = read_json(folder / "dictionary.json")
        self.update(translations)
        self.phrases, self.added = {headword for headword in self if " " in headword}, set(added)
        return self

    def key_pairs(self) -> set[WordPair]:
        return {(headword, key) for headword, keys in self.items() for key in keys}

    def spelling(self, key: str) -> str:
        return self.spellings.get(key, key)
