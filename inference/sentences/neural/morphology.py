"""Affixes and doubling, cut off before a network reads a word and put back on what it writes.

`tejejeh` is read as `te+ jejeh`, `gurune` as `guru +ne` and `kanak-kanak` as `kanak +2`.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

from inference.sentences.tokens import Token, looks_like_name

JOINT = "+"
DOUBLED = "+2"
AFFIX_LENGTHS = range(2, 5)
SHORTEST_STEM = 4
FEWEST_STEMS = 8
MOST_AFFIXES = 16


@dataclass(frozen=True)
class Morphology:
    # Each with a joint on the side of its stem.
    affixes: list[str] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)

    @classmethod
    def learn(cls, words: Iterable[str]) -> Self:
        """An affix is what many words of this running text have besides some commoner word."""
        counts = Counter(words)
        stems = Counter(affix for word in counts for affix, stem in _cuts(word) if counts[stem] >= counts[word])
        return cls([affix for affix, times in stems.most_common(MOST_AFFIXES) if times >= FEWEST_STEMS], dict(counts))

    def split(self, tokens: Sequence[Token], headwords: Container[str] = ()) -> list[Token]:
        """Names and headwords stay whole. Each part keeps the whole word's text."""
        parts = []
        for token, previous in zip(tokens, [None, *tokens], strict=False):
            is_whole = not (self.counts and token.is_word) or looks_like_name(token, previous)
            parts += [token] if is_whole else [token._replace(key=key) for key in self._parts(token.key, headwords)]
        return parts

    def _parts(self, word: str, headwords: Container[str]) -> list[str]:
        if word in headwords:
            return [word]
        first, _, second = word.partition("-")
        if first == second:
            return [*self._parts(first, headwords), DOUBLED]
        for affix, stem in _cuts(word):
            first, _, second = stem.partition("-")
            root = first if first == second else stem
            if affix in self.affixes and self.counts.get(root, 0) + (root in headwords) > self.counts.get(word, 0):
                parts = self._parts(stem, headwords)
                return [*parts, affix] if affix.startswith(JOINT) else [affix, *parts]
        return [word]


def _cuts(word: str) -> Iterator[tuple[str, str]]:
    for length in reversed(AFFIX_LENGTHS):
        if len(word) - length >= SHORTEST_STEM:
            if word[-length:].isalpha():
                yield JOINT + word[-length:], word[:-length]
            if word[:length].isalpha():
                yield word[:length] + JOINT, word[length:]


def is_affix(key: str) -> bool:
    return key == DOUBLED or (JOINT in (key[:1], key[-1:]) and key.strip(JOINT).isalpha())


def inflected(stem: str, affixes: Sequence[str]) -> str:
    """Prefixes go on last, so that doubling leaves them out: `ber+ hati +2` is `berhati-hati`."""
    for affix in affixes:
        if affix.startswith(JOINT):
            stem += f"-{stem}" if affix == DOUBLED else affix[1:]
    return "".join(affix[:-1] for affix in affixes if affix.endswith(JOINT)) + stem
