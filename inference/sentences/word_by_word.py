"""The baseline: each word takes a translation from the dictionary, or stays as it is."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from inference.lexicon.base import Progress, WordPair, no_progress
from inference.sentences.base import Basis, Option, Piece, Resources, Translated
from inference.sentences.dictionary import Dictionary
from inference.sentences.tokens import Token, cased_like, tokenize


class WordByWord:
    def fit(self, resources: Resources, *, seed: int = 0, progress: Progress = no_progress) -> None:
        self.dictionary = Dictionary(resources.dictionary)

    def add_words(self, pairs: Sequence[WordPair]) -> None:
        self.dictionary.add(pairs)

    def translate(self, lines: Sequence[str], *, progress: Progress = no_progress) -> list[Translated]:
        return [Translated(tuple(map(self._piece, tokenize(line, self.dictionary.phrases)))) for line in lines]

    def _piece(self, token: Token) -> Piece:
        listed = self.dictionary.get(token.key, []) if token.is_word else []
        options = tuple(
            Option(cased_like(self.dictionary.spelling(key), token.text), 1 / len(listed), Basis.DICTIONARY)
            for key in listed
        )
        unchanged = Option(token.text, 0, Basis.UNKNOWN) if token.is_word else Option(token.text, 1, Basis.KEPT)
        return Piece(token.text, options or (unchanged,), token.space_before)

    def save(self, folder: Path) -> None:
        self.dictionary.save(folder)

    @classmethod
    def load(cls, folder: Path) -> Self:
        self = cls()
        self.dictionary = Dictionary.load(folder)
        return self
