"""From each word's scored choices to a sentence: order, case, spacing, and how each word is known."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from inference.sentences.base import Basis, Option, Piece, Translated
from inference.sentences.dictionary import Dictionary
from inference.sentences.selection.candidates import Knowledge
from inference.sentences.selection.examples import ENDING
from inference.sentences.tokens import Token, cased_like, looks_like_name


@dataclass
class Wording:
    knowledge: Knowledge
    dictionary: Dictionary

    def sentence(self, tokens: Sequence[Token], scores: Sequence[Mapping[str, float]]) -> Translated:
        """`scores` has, for each token, a score for the key of each of its choices."""
        options = [
            self._options(token, previous, scored)
            for token, previous, scored in zip(tokens, [None, *tokens], scores, strict=False)
        ]
        order = self._order(tokens, options)
        pieces = (self._piece(tokens[at], options[at], place) for place, at in zip(tokens, order, strict=True))
        return Translated(tuple(pieces))

    def _options(self, token: Token, previous: Token | None, scores: Mapping[str, float]) -> list[Option]:
        kept = [Option(token.key, 1, Basis.KEPT)]
        if not token.is_word:
            return kept
        if not (previous and previous.is_word):
            scores = {key: score for key, score in scores.items() if not key.startswith(ENDING)} or {token.key: 0}
        if token.key in self.dictionary.added:
            scores = {**scores, self.dictionary[token.key][0]: 1 + sum(scores.values())}
        total = max(1, sum(scores.values()))
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        options = [Option(key, scores[key] / total, self._basis(token.key, key)) for key in ranked]
        return (
            kept if looks_like_name(token, previous) and options[0].basis in (Basis.GUESS, Basis.UNKNOWN) else options
        )

    def _basis(self, word: str, key: str) -> Basis:
        if key in self.dictionary.get(word, ()):
            return Basis.DICTIONARY
        if any(key in counts.alone[word] for counts in (self.knowledge.own, self.knowledge.others)):
            return Basis.CORPUS
        return Basis.UNKNOWN if key == word else Basis.GUESS

    def _order(self, tokens: Sequence[Token], options: Sequence[Sequence[Option]]) -> list[int]:
        chosen = [(token.key, ranked[0].text) for token, ranked in zip(tokens, options, strict=True)]
        movable = [token.is_word and not key.startswith(ENDING) for token, (_, key) in zip(tokens, chosen, strict=True)]
        order: list[int] = []
        while (at := len(order)) < len(tokens):
            swaps = movable[at : at + 2] == [True, True] and self.knowledge.swaps(chosen[at], chosen[at + 1])
            order += [at + 1, at] if swaps else [at]
        return order

    def _piece(self, token: Token, options: Sequence[Option], place: Token) -> Piece:
        """A word that moves takes the spacing and case of the place that it moves to."""
        spelled = tuple(replace(option, text=self._spelled(option.text, token, place)) for option in options)
        is_ending = token.is_word and options[0].text.startswith(ENDING)
        return Piece(token.text, spelled, "" if is_ending else place.space_before)

    def _spelled(self, key: str, token: Token, place: Token) -> str:
        if key == token.key and place is token:
            return token.text
        if key.startswith(ENDING):
            ending = key.removeprefix(ENDING)
            return ending.upper() if len(token.text) > 1 and token.text.isupper() else ending
        return cased_like(self.dictionary.spelling(key), place.text)
