"""A word list as the translators look it up."""

from collections.abc import Iterable

from inference.lexicon.base import WordPair
from inference.text import word_key


class Dictionary(dict[str, list[str]]):
    """The keys of each headword's translations, in the order given."""

    def __init__(self, pairs: Iterable[WordPair] = ()) -> None:
        super().__init__()
        self.phrases: set[str] = set()
        self.spellings: dict[str, str] = {}
        self.add(pairs)

    def add(self, pairs: Iterable[WordPair]) -> list[WordPair]:
        """Returns the keys of those that are new."""
        new = []
        for source, target in pairs:
            headword, translation = word_key(source), word_key(target)
            if headword and translation and translation not in self.setdefault(headword, []):
                self[headword].append(translation)
                new.append((headword, translation))
                # A capital that the headword shares, as at the start of a cell, is not the translation's own.
                self.spellings.setdefault(translation, target.lower() if source[:1].isupper() else target)
                if " " in headword:
                    self.phrases.add(headword)
        return new

    def pairs(self) -> list[WordPair]:
        return [(headword, self.spellings[key]) for headword, keys in self.items() for key in keys]

    def key_pairs(self) -> set[WordPair]:
        return {(headword, key) for headword, keys in self.items() for key in keys}

    def spelling(self, key: str) -> str:
        return self.spellings.get(key, key)
