"""Sentences as a network's symbols.

A network knows common words, common punctuation and a few slots. A slot stands for whatever it must not make up:
a name, a number, a link, a rare word, or a word that joined the dictionary after training.
"""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Container, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import cycle
from pathlib import Path
from typing import NamedTuple, Self

from inference.errors import InputError
from inference.lexicon.storage import read_json, write_json
from inference.neural.pieces import BOUNDARY, UNKNOWN, Tokeniser
from inference.sentences.base import Resources
from inference.sentences.dictionary import Dictionary
from inference.sentences.neural.morphology import Morphology, is_affix
from inference.sentences.tokens import SENTENCE_ENDS, Token, looks_like_name, tokenize
from inference.sentences.word_alignment import align_words

SLOTS = [f"<slot {number}>" for number in range(8)]
FEWEST_TIMES = 3
MOST_WORDS = 16_000
LONGEST_SENTENCE = 100
# The share of ordinary words that training hides in slots, so that the network learns to place any word.
HIDDEN = 0.05


class Example(NamedTuple):
    source: list[Token]
    target: list[Token]
    # For each target token, the place of the source token that it translates, or -1.
    links: list[int]


@dataclass
class Coding:
    dictionary: Dictionary
    morphology: Morphology
    tokeniser: Tokeniser
    # Symbols below this number are slots and punctuation.
    fixed: int
    # The symbols that were common enough in the source language to be learned.
    readable: set[str]
    # How often each source word became each target word.
    glossary: dict[str, dict[str, int]]

    @classmethod
    def learn(cls, resources: Resources, *, splits_words: bool) -> tuple[Self, list[Example]]:
        dictionary = Dictionary(resources.dictionary)
        pairs = [
            (_grouped(tokenize(source, dictionary.phrases)), _grouped(tokenize(target)))
            for corpus in resources.parallel
            for source, target in corpus
        ]
        pairs = [pair for pair in pairs if all(0 < len(side) <= LONGEST_SENTENCE for side in pair)]
        if not pairs:
            raise InputError(f"This engine learns from translated sentences of up to {LONGEST_SENTENCE} words.")
        own, other = (
            Morphology.learn(t.key for tokens in side for t in tokens if t.is_word) if splits_words else Morphology()
            for side in zip(*pairs, strict=True)
        )
        pairs = [(own.split(source, dictionary), other.split(target)) for source, target in pairs]
        links = align_words([([t.key for t in s], [t.key for t in t]) for s, t in pairs], dictionary.key_pairs())
        examples = [Example(*pair, linked.tolist()) for pair, linked in zip(pairs, links, strict=True)]
        times = Counter((token.key, token.is_word) for pair in pairs for side in pair for token in side)
        common = [key for key, count in times.most_common(MOST_WORDS) if count >= FEWEST_TIMES]
        marks = [key for key, is_word in common if not is_word and not any(map(str.isalnum, key))]
        tokeniser = Tokeniser([*SLOTS, *marks, *(key for key, is_word in common if is_word)])
        read = Counter(token.key for source, _target in pairs for token in source)
        readable = {key for key in tokeniser.pieces if read[key] >= FEWEST_TIMES}
        fixed = UNKNOWN + 1 + len(SLOTS) + len(marks)
        return cls(dictionary, own, tokeniser, fixed, readable, _glossary(examples)), examples

    def stretches(self, line: str) -> Iterator[list[Token]]:
        """The line's tokens, cut where a network could not read on: between sentences, if it can be."""
        tokens = self.morphology.split(_grouped(tokenize(line, self.dictionary.phrases)), self.dictionary)
        start = 0
        while len(tokens) - start > LONGEST_SENTENCE:
            ends = range(start + LONGEST_SENTENCE, start, -1)
            end = max(
                ends, key=lambda at: (tokens[at - 1].text[-1] in SENTENCE_ENDS, _is_gap(*tokens[at - 1 : at + 1]))
            )
            yield tokens[start:end]
            start = end
        yield tokens[start:]

    def is_name(self, token: Token, previous: Token | None) -> bool:
        if not looks_like_name(token, previous) or token.key in self.dictionary:
            return False
        return next(iter(self.glossary.get(token.key, [token.key]))) == token.key

    def source_symbols(self, tokens: Sequence[Token], hidden: Container[int] = ()) -> list[int]:
        symbols, slots = self.tokeniser.encode([token.key for token in tokens]), cycle(range(len(SLOTS)))
        for at, (token, previous) in enumerate(zip(tokens, [None, *tokens], strict=False)):
            is_read = token.key in self.readable and token.key not in self.dictionary.added and at not in hidden
            if not is_read or self.is_name(token, previous):
                symbols[at] = UNKNOWN + 1 + next(slots)
        return [*symbols, BOUNDARY]

    def lesson(self, example: Example, chance: random.Random) -> tuple[list[int], list[int], list[int]]:
        """The source's symbols, the target's between boundaries, and the source place of each that is written."""
        hidden = {at for at in example.links if chance.random() < HIDDEN and not is_affix(example.source[at].key)}
        source = self.source_symbols(example.source, hidden)
        unwritten: dict[str, deque[int]] = defaultdict(deque)
        for at, token in enumerate(example.source):
            unwritten[token.key].append(at)
        symbols = [BOUNDARY]
        links: list[int] = []
        own_symbols = self.tokeniser.encode([token.key for token in example.target])
        for token, symbol, link in zip(example.target, own_symbols, example.links, strict=True):
            if not token.is_word:
                # Punctuation and numbers are kept, never added.
                if not unwritten[token.key]:
                    continue
                link = unwritten[token.key].popleft()
            elif link >= 0 and not example.source[link].is_word:
                link = -1
            if link >= 0 and source[link] < self.fixed and not is_affix(token.key):
                if symbols[-1] == source[link] and links[-1] == link:
                    continue
                symbol = source[link]
            symbols.append(symbol)
            links.append(link)
        return source, [*symbols, BOUNDARY], [*links, len(source) - 1]

    def save(self, folder: Path) -> None:
        self.dictionary.save(folder)
        state = [asdict(self.morphology), self.tokeniser.pieces, self.fixed, sorted(self.readable), self.glossary]
        write_json(folder / "coding.json", state)

    @classmethod
    def load(cls, folder: Path) -> Self:
        morphology, pieces, fixed, readable, glossary = read_json(folder / "coding.json")
        return cls(Dictionary.load(folder), Morphology(**morphology), Tokeniser(pieces), fixed, set(readable), glossary)


def _grouped(tokens: Sequence[Token]) -> list[Token]:
    """Marks and digits that touch, as in `3,5%`, become one token, which no network can pull apart."""
    grouped: list[Token] = []
    for token in tokens:
        if grouped and not (token.is_word or grouped[-1].is_word or token.space_before):
            last = grouped.pop()
            token = last._replace(text=last.text + token.text, key=last.key + token.key)
        grouped.append(token)
    return grouped


def _is_gap(left: Token, right: Token) -> bool:
    return bool(right.space_before) and not (is_affix(left.key) or is_affix(right.key))


def _glossary(examples: Sequence[Example]) -> dict[str, dict[str, int]]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for source, target, links in examples:
        for token, link in zip(target, links, strict=True):
            if link >= 0 and token.is_word and source[link].is_word and not is_affix(token.key):
                tallies[source[link].key][token.key] += 1
    return {word: dict(tally.most_common()) for word, tally in tallies.items()}
