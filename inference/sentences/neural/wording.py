"""From the symbols that a network wrote to a sentence: slots filled, affixes joined, case and spacing restored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from inference.sentences.base import Basis, Option, Piece
from inference.sentences.neural.coding import Coding
from inference.sentences.neural.morphology import JOINT, inflected, is_affix
from inference.sentences.tokens import Token, cased_like, tokenize
from inference.text import word_key

MOST_OPTIONS = 5


class Written(NamedTuple):
    """A symbol of a network's output."""

    symbol: int
    # The source word that the network attended to most.
    place: int
    # The probabilities of this symbol and of the likeliest other words.
    rivals: dict[int, float]


class _Word(NamedTuple):
    place: int
    options: list[Option]
    affixes: list[str]


@dataclass
class Wording:
    coding: Coding
    tokens: Sequence[Token]
    symbols: Sequence[int]

    def pieces(self, output: Sequence[Written]) -> list[Piece]:
        pieces: list[Piece] = []
        # The source's token at the start, or after the mark just written. A word there takes its space and capital.
        opening = next(iter(self.tokens), None)
        for at, options, affixes in self._with_affixes(self._completed(output)):
            token = self.tokens[at]
            if token.is_word:
                case = opening.text if opening and opening.is_word else self._own_case(at)
                options = [replace(option, text=self._spelled(option, affixes, case)) for option in options]
                space = opening.space_before if opening else " "
            else:
                space = token.space_before
            if not pieces:
                space = self.tokens[0].space_before
            elif not space and _would_fuse(pieces[-1].options[0].text, options[0].text):
                space = " "
            pieces.append(Piece(token.text, tuple(options), space))
            opening = None if token.is_word or at + 1 == len(self.tokens) else self.tokens[at + 1]
        return pieces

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

    def _with_affixes(self, placed: Sequence[tuple[int, list[Option]]]) -> list[_Word]:
        """An affix with no word to go on is dropped."""
        words: list[_Word] = []
        prefixes: list[str] = []
        for at, options in placed:
            key = options[0].text
            if not (self.tokens[at].is_word and is_affix(key)):
                words.append(_Word(at, options, prefixes))
                prefixes = []
            elif not key.startswith(JOINT):
                prefixes.append(key)
            elif words:
                words[-1].affixes.append(key)
        return words

    def _own_case(self, at: int) -> str:
        """A capital that a word had from opening a sentence does not move with it."""
        token = self.tokens[at]
        return token.text if token.text.isupper() or (at and self.tokens[at - 1].is_word) else token.text.lower()

    def _spelled(self, option: Option, affixes: Sequence[str], case: str) -> str:
        if option.basis == Basis.KEPT:
            return option.text
        text = inflected(self.coding.dictionary.spelling(option.text), affixes)
        return case if word_key(case) == text else cased_like(text, case)


def _would_fuse(left: str, right: str) -> bool:
    return len(tokenize(left + right)) < len(tokenize(left)) + len(tokenize(right))
