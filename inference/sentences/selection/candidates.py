"""The translations that a word might take, and the figures by which the ranker chooses among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from inference.sentences.selection.affixes import AffixRules
from inference.sentences.selection.counts import EDGE, NOTHING, Counts, LanguageModel
from inference.sentences.tokens import Token

MOST_CANDIDATES = 7
# A word seen more often than this needs no guess.
RARE = 3


class Choices(NamedTuple):
    """All that is known of a word outside any sentence."""

    texts: list[str]
    first_words: list[str]
    last_words: list[str]
    shares: list[float]
    figures: np.ndarray
    copy_share: float


@dataclass
class Knowledge:
    own: Counts  # the corpus most like the input
    others: Counts
    text: LanguageModel
    dictionary: Mapping[str, Sequence[str]]
    affixes: AffixRules = field(default_factory=lambda: AffixRules({}))
    guesses: dict[str, dict[str, float]] = field(default_factory=dict)

    def usual(self, word: str) -> dict[str, float]:
        """The word's commonest translations, each with its share."""
        weights = dict.fromkeys(self.dictionary.get(word, ()), 0.5)
        for counts, weight in ((self.own, 3), (self.others, 1)):
            for text, times in counts.alone[word].items():
                if text[:1].isalnum():
                    weights[text] = weights.get(text, 0) + weight * times
        total = sum(weights.values())
        return {text: weights[text] / total for text in nlargest(2, weights, key=weights.__getitem__)}

    def _as_stem(self, word: str) -> dict[str, float]:
        """A loan that neither corpus has translated may still be a word of the target language."""
        return self.usual(word) or ({word: 0.5} if word in self.text.words else {})

    def times_seen(self, word: str) -> int:
        return sum(self.own.alone[word].values()) + sum(self.others.alone[word].values())

    def choices(self, word: str) -> Choices:
        own, others = self.own.alone[word], self.others.alone[word]
        own_total, others_total = sum(own.values()), sum(others.values())
        listed = self.dictionary.get(word, ())
        guesses = self.guesses.get(word, {}) if own_total + others_total <= RARE else {}
        by_parts = self._by_parts(word)
        derived = self.affixes.derive(word, self._as_stem)
        shares = {}
        for text in dict.fromkeys([*own, *others, *listed, *guesses, *derived, by_parts, word]):
            prior = (
                0.6 * guesses.get(text, 0) + (text in listed) / (len(listed) or 1) + 0.2 * (text in (word, by_parts))
            ) + derived.get(text, 0)
            elsewhere = (others.get(text, 0) + prior) / (others_total + 1 + bool(listed))
            shares[text] = (own.get(text, 0) + 3 * elsewhere) / (own_total + 3)
        texts = nlargest(MOST_CANDIDATES, shares, key=shares.__getitem__)
        texts = [text for text in texts if shares[text] > shares[texts[0]] / 40 or text in listed]
        firsts, lasts = [text.partition(" ")[0] for text in texts], [text.rpartition(" ")[2] for text in texts]
        models = self.own.language, self.others.language, self.text
        frequencies = np.array(
            [[min(model.words.get(part, 0) for part in text.split(" ")) for model in models] for text in texts], float
        )
        figures = [
            (
                shares[text],
                shares[text] / shares[texts[0]],
                own.get(text, 0) / (own_total + 0.5),
                others.get(text, 0) / (others_total + 0.5),
                own_total,
                others_total,
                own.get(text, 0) / (self.own.as_translation.get(text, 0) + 0.5),
                others.get(text, 0) / (self.others.as_translation.get(text, 0) + 0.5),
                (text in listed) / (len(listed) or 1) - (not listed),
                guesses.get(text, 0) if guesses else -1,
                derived.get(text, 0),
                max(derived.values(), default=0),
                text == by_parts != word,
                Indel.normalized_similarity(word, text),
                len(text.split()) - len(word.split()),
                len(word),
                shares[word],
                self.text.words.get(word, 0),
            )
            for text in texts
        ]
        style = (frequencies[:, :1] + 0.3) / (frequencies[:, 1:2] * (models[0].size + 1) / (models[1].size + 1) + 0.3)
        relative = (frequencies + 0.1) / (frequencies + 0.1).sum(axis=0)
        table = np.hstack([figures, frequencies, relative, style]).astype(np.float32)
        return Choices(texts, firsts, lasts, [shares[text] for text in texts], table, shares[word])

    def swaps(self, left: tuple[str, str], right: tuple[str, str]) -> bool:
        """Whether two neighbours, each a word and its translation, more often change places than not."""
        corpora = self.own, self.others
        moved = [
            sum(c.moves_right[left[0]].get(left[1], 0) for c in corpora),
            sum(c.moves_left[right[0]].get(right[1], 0) for c in corpora),
        ]
        return bool(left[1] and right[1]) and any(
            times > 1 and times > 0.4 * (1 + sum(c.alone[word].get(text, 0) for c in corpora))
            for times, (word, text) in zip(moved, (left, right), strict=True)
        )

    def _by_parts(self, word: str) -> str:
        """A doubled word or a phrase, with each part's commonest translation."""
        joint = " " if " " in word else "-"
        if joint not in word:
            return word
        return joint.join(next(filter(None, self.choices(part).texts), part) for part in word.split(joint))

    def in_context(self, tokens: Sequence[Token], choices: Sequence[Choices | None], at: int) -> list[list[float]]:
        """The figures that depend on the neighbours, for each choice of the word at this position."""
        token, mine = tokens[at], choices[at]
        assert mine is not None
        left = tokens[at - 1].key if at else EDGE
        right = tokens[at + 1].key if at + 1 < len(tokens) else EDGE
        on_left = choices[at - 1] if at else None
        on_right = choices[at + 1] if at + 1 < len(tokens) else None
        previous = _likely(on_left.last_words, on_left.shares) if on_left else [(left, 1.0)]
        following = _likely(on_right.first_words, on_right.shares) if on_right else [(right, 1.0)]
        columns = []
        for tally in (
            self.own.after[token.key].get(left, NOTHING),
            self.own.before[token.key].get(right, NOTHING),
            self.others.after[token.key].get(left, NOTHING),
            self.others.before[token.key].get(right, NOTHING),
        ):
            total = sum(tally.values())
            columns.append(
                [
                    (tally.get(text, 0) - total * share) / (total + 1)
                    for text, share in zip(mine.texts, mine.shares, strict=True)
                ]
            )
        for model in (self.own.language, self.others.language, self.text):
            fit = [
                sum(share * model.affinity(word, first) for word, share in previous)
                * sum(share * model.affinity(last, word) for word, share in following)
                for first, last in zip(mine.first_words, mine.last_words, strict=True)
            ]
            mean = sum(value * share for value, share in zip(fit, mine.shares, strict=True)) + 1e-9
            columns.append([value / mean for value in fit])
        same = [
            token.text[:1].isupper() * (1 + (on_left is not None)),
            on_left.copy_share if on_left else -1,
            on_right.copy_share if on_right else -1,
            left == token.key or right == token.key,
        ]
        return [[*row, *same] for row in zip(*columns, strict=True)]


def _likely(words: list[str], shares: list[float]) -> list[tuple[str, float]]:
    total = sum(shares[:2])
    return [(word, share / total) for word, share in zip(words[:2], shares[:2], strict=False)]
