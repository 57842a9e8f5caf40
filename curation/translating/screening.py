"""A translator repeats what it has learned. This takes out what the community has since taken back."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace

from inference.lexicon.base import WordPair
from inference.sentences.base import Basis, Option, Piece, Translated
from inference.sentences.tokens import LONGEST_PHRASE
from inference.text import word_key


@dataclass(frozen=True)
class Screen:
    is_restricted: Callable[[str], bool]
    # Pairs of keys: those that have left the dictionary since training, and those that speakers have rejected.
    withdrawn: Container[WordPair] = ()
    rejected: Container[WordPair] = ()

    def __call__(self, line: Translated) -> Translated:
        pieces = [self._piece(piece) for piece in line.pieces]
        if self.is_restricted(Translated(tuple(pieces)).text):
            self._undo_phrases(pieces)
        if tuple(pieces) == line.pieces:
            return line
        # An explanation may quote the words that it explains.
        return Translated(tuple(pieces))

    def _piece(self, piece: Piece) -> Piece:
        if self.is_restricted(piece.source):
            return _untranslated(piece)
        options = tuple(option for option in piece.options if self._allows(piece.source, option))
        return replace(piece, options=options) if options else _untranslated(piece)

    def _allows(self, source: str, option: Option) -> bool:
        keys = word_key(source), word_key(option.text)
        is_rejected = option.basis == Basis.GUESS and keys in self.rejected
        return not (is_rejected or keys in self.withdrawn or self.is_restricted(option.text))

    def _undo_phrases(self, pieces: list[Piece]) -> None:
        """Neighbours can spell a restricted phrase between them. What the reader typed is no secret to them."""
        for width in range(2, LONGEST_PHRASE + 1):
            for start in range(len(pieces) - width + 1):
                window = pieces[start : start + width]
                is_typed = self.is_restricted(" ".join(piece.source for piece in window))
                if not is_typed and self.is_restricted(Translated(tuple(window)).text):
                    pieces[start : start + width] = map(_untranslated, window)


def _untranslated(piece: Piece) -> Piece:
    """It looks like any word that the translator has never met."""
    if piece.options[0].basis == Basis.KEPT and piece.options[0].text == piece.source:
        return replace(piece, options=piece.options[:1])
    return replace(piece, options=(Option(piece.source, 0, Basis.UNKNOWN),))
