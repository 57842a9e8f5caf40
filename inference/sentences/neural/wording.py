"""From the symbols that a network wrote to a sentence: slots filled, affixes joined, case and spacing restored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from inference.sentences.base import Basis, Option, Piece
from inference.sentences.neural.coding import Coding
from inference.sentences.neural.morphology import JOINT, attached, is_affix
from inference.sentences.tokens import Token, cased_like

MOST_OPTIONS = 5


class Written(NamedTuple):
    """A symbol of a network's output."""

    symbol: int
    # The source word that the network attended to most.
    place: int
    # The probabilities of this symbol and of the likeliest other words.
    rivals: dict[int, float]


@dataclass
class Wording:
    coding: Coding
    tokens: Sequence[Token]
    symbols: Sequence[int]

    def pieces(self, output: Sequence[Written]) -> list[Piece]:
        pieces: list[Piece] = []
        # The first word after a mark takes the spacing and the capital of the source's.
        opening: int | None = 0
        for at, piece in self._inflected(self._completed(output)):
            token = self.tokens[at]
            if not token.is_word:
                pieces.append(replace(piece, space_before=token.space_before))
                opening = at + 1 if at + 1 < len(self.tokens) else None
                continue
            model = self.tokens[at if opening is None else opening]
            case = model.text if model.is_word else token.text
            if opening is None and not (at and self.tokens[at - 1].is_word) and not token.text.isupper():
                case = ""
            options = tuple(replace(option, text=self._cased(option, token, case)) for option in piece.options)
            pieces.append(Piece(token.text, options, " " if opening is None else model.space_before))
            opening = None
        return _spaced(pieces, self.tokens[0].space_before) if pieces else []

    def _completed(self, output: Sequence[Written]) -> list[tuple[int, list[Option]]]:
        """Each symbol's source place and options. What had to be kept and was not written follows its neighbour."""
        waiting = defaultdict(list)
        for at, symbol in enumerate(self.symbols[: len(self.tokens)]):
            if symbol < self.coding.fixed:
                waiting[symbol].append(at)
        placed = []
        for symbol, place, rivals in output:
            if symbol < self.coding.fixed:
                place = min(waiting[symbol], key=lambda at: abs(at - place))
                waiting[symbol].remove(place)
                placed.append((place, self._filling(place)))
            else:
                word, keys = self.tokens[place].key, map(self.coding.tokeniser.piece, rivals)
                options = [Option(key, p, self._basis(word, key)) for key, p in zip(keys, rivals.values(), strict=True)]
                placed.append((place, [options[0], *(o for o in options[1:] if not is_affix(o.text))][:MOST_OPTIONS]))
        for at in sorted(at for places in waiting.values() for at in places):
            earlier = [number + 1 for number, (place, _) in enumerate(placed) if place <= at]
            placed.insert(max(earlier, default=0), (at, self._filling(at)))
        return placed

    def _filling(self, at: int) -> list[Option]:
        token, dictionary = self.tokens[at], self.coding.dictionary
        if not token.is_word or self.coding.is_name(token, self.tokens[at - 1] if at else None):
            return [Option(token.text, 1, Basis.KEPT)]
        weights = dict.fromkeys(dictionary.get(token.key, ()), 1)
        for key, times in self.coding.glossary.get(token.key, {}).items():
            weights[key] = weights.get(key, 0) + times
        if token.key in dictionary.added:
            weights[dictionary[token.key][0]] = 1 + sum(weights.values())
        best, total = sorted(weights, key=weights.__getitem__, reverse=True)[:MOST_OPTIONS], sum(weights.values())
        options = [Option(key, weights[key] / total, self._basis(token.key, key)) for key in best]
        return options or [Option(token.key, 0, Basis.UNKNOWN)]

    def _basis(self, word: str, key: str) -> Basis:
        if key in self.coding.dictionary.get(word, ()):
            return Basis.DICTIONARY
        return Basis.CORPUS if key in self.coding.glossary.get(word, ()) else Basis.GUESS

    def _inflected(self, placed: Sequence[tuple[int, list[Option]]]) -> list[tuple[int, Piece]]:
        """An affix with no word to go on is dropped."""
        words: list[tuple[int, Piece]] = []
        prefixes: list[str] = []
        for at, options in placed:
            key = options[0].text
            if not (self.tokens[at].is_word and is_affix(key)):
                spelled = (replace(option, text=self._spelled(option)) for option in options)
                piece = Piece(self.tokens[at].text, tuple(spelled))
                for prefix in reversed(prefixes) if options[0].basis != Basis.KEPT else ():
                    piece = attached(piece, prefix)
                words.append((at, piece))
                prefixes = []
            elif not key.startswith(JOINT):
                prefixes.append(key)
            elif words and words[-1][1].options[0].basis != Basis.KEPT:
                words[-1] = words[-1][0], attached(words[-1][1], key)
        return words

    def _spelled(self, option: Option) -> str:
        return option.text if option.basis == Basis.KEPT else self.coding.dictionary.spelling(option.text)

    def _cased(self, option: Option, token: Token, case: str) -> str:
        if option.basis == Basis.KEPT:
            return option.text
        return token.text if option.text == token.key and case == token.text else cased_like(option.text, case)


def _spaced(pieces: Sequence[Piece], first_space: str) -> list[Piece]:
    """Two words or numbers that a move has put side by side are kept apart."""
    spaced = [replace(pieces[0], space_before=first_space)]
    for piece in pieces[1:]:
        touch = spaced[-1].options[0].text[-1].isalnum() and piece.options[0].text[0].isalnum()
        spaced.append(replace(piece, space_before=piece.space_before or " " * touch))
    return spaced
