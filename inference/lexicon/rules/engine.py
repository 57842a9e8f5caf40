"""The engine that proposes translations by spelling rules alone."""

import random
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Self, TypeVar

import numpy as np
from scipy import optimize, special

from inference.lexicon.base import Evidence, Progress, Proposal, Reason, Rule, no_progress
from inference.lexicon.rules.choices import Change, find_changes, fit_weights, group_changes, outcomes, rank_outcomes
from inference.lexicon.rules.matching import apply_edits, split_parts, translations_by_word
from inference.lexicon.rules.mining import mine_rules
from inference.lexicon.spelling import Speller
from inference.lexicon.storage import read_json, write_json
from inference.text import MAX_WORD_LENGTH, clean, word_key

_FILE = "rules.json"
_CHUNK = 20_000
_MIN_BEAM = 6
_FOLDS = 5
_CALIBRATION_WORDS = 1000
# With nothing to check it against, even an unrivalled proposal gets less than even odds.
_UNCHECKED = (-0.7, 1.0, 0.0)

_A = TypeVar("_A")
_B = TypeVar("_B")
# A spelling's share of the belief among those that the rules can give, the spelling, and the rules that fired.
_Candidate = tuple[float, str, tuple[int, ...]]


class RuleEngine:
    """Uses the evidence's rules, and mines its own when there are none, or beside them with `always_mine`.

    `one_rule` allows a single change to a word, as in the paper.
    """

    def __init__(self, *, one_rule: bool = False, always_mine: bool = False) -> None:
        self.one_rule = one_rule
        self.always_mine = always_mine
        self.speller = Speller.learn(())
        self.rules: list[Rule] = []
        self.weights: list[float] = []
        self.calibration: Sequence[float] = _UNCHECKED

    def fit(self, evidence: Evidence, *, seed: int = 0, progress: Progress = no_progress) -> None:
        known = translations_by_word(evidence.pairs)
        words = random.Random(seed).sample(list(known), len(known))
        shares: list[float] = []
        hits: list[bool] = []
        # Probabilities are set on words that the rules were neither mined from nor weighed on.
        for fold in range(_FOLDS):
            held_out = sorted(words[fold::_FOLDS])
            self._learn({word: known[word] for word in sorted(known.keys() - held_out)}, evidence.rules)
            for word, candidates in zip(held_out, self._candidates(held_out, _MIN_BEAM), strict=True):
                shares += [share for share, _, _ in candidates]
                hits += [spelling in known[word] for _, spelling, _ in candidates]
            progress((fold + 1) / (_FOLDS + 1))
            if (fold + 1) * len(held_out) >= _CALIBRATION_WORDS:
                break
        self.calibration = _calibrate(shares, hits)
        self._learn(known, evidence.rules)
        self.speller = Speller.learn(evidence.pairs)
        progress(1.0)

    def propose(self, words: Sequence[str], top: int = 5, *, progress: Progress = no_progress) -> list[list[Proposal]]:
        proposals: list[list[Proposal]] = []
        for start in range(0, len(words), _CHUNK):
            proposals += self._propose(words[start : start + _CHUNK], top)
            progress(len(proposals) / len(words))
        return proposals

    def save(self, folder: Path) -> None:
        rules = [astuple(rule) for rule in self.rules]
        write_json(folder / _FILE, {**vars(self), "rules": rules, "speller": asdict(self.speller)})

    @classmethod
    def load(cls, folder: Path) -> Self:
        state = read_json(folder / _FILE)
        engine = cls()
        vars(engine).update(state, rules=[Rule(*rule) for rule in state["rules"]], speller=Speller(**state["speller"]))
        return engine

    def _learn(self, known: Mapping[str, Sequence[str]], rules: Sequence[Rule]) -> None:
        mined = [each.rule.as_rule() for each in mine_rules(known)] if self.always_mine or not rules else []
        self.rules = list(dict.fromkeys([*rules, *mined]))
        self.weights = fit_weights(known, self.rules, self.one_rule)

    def _propose(self, texts: Sequence[str], top: int) -> list[list[Proposal]]:
        beam = max(top, _MIN_BEAM)
        phrases = [split_parts(word_key(text)) for text in texts]
        words = list(dict.fromkeys(word for parts in phrases for word in parts[::2] if word))
        by_word = dict(zip(words, self._candidates(words, beam), strict=True))
        chosen = [_join(parts, by_word, beam)[:top] for parts in phrases]
        shares = [share for candidates in chosen for share, _, _ in candidates]
        probabilities = iter(special.expit((_features(shares) * self.calibration).sum(axis=1)).tolist())

        @cache
        def reasons(fired: tuple[int, ...]) -> tuple[Reason, ...]:
            return (Reason("rules", tuple(dict.fromkeys(self.rules[number].name for number in fired))),)

        return [
            self.speller.spell(
                clean(text), [Proposal(key, next(probabilities), reasons(fired)) for _, key, fired in best]
            )
            for text, best in zip(texts, chosen, strict=True)
        ]

    def _candidates(self, words: Sequence[str], beam: int) -> list[list[_Candidate]]:
        @cache
        def ranked(group: tuple[Change, ...]) -> list:
            return rank_outcomes(outcomes(group, self.one_rule), self.weights)[:beam]

        @cache
        def plans(changes: tuple[Change, ...]) -> list:
            if not changes:
                return [(1.0, ((), ()))]
            # Words often begin alike, so all but the last site is usually worked out already.
            last = group_changes(changes, self.one_rule)[-1]
            pairs = _best_pairs(plans(changes[: -len(last)]), ranked(last), beam)
            return [(share, (a[0] + b[0], a[1] + b[1])) for share, a, b in pairs]

        found = []
        for word, changes in zip(words, find_changes(words, self.rules), strict=True):
            merged: dict[str, _Candidate] = {}
            for share, (edits, fired) in plans(changes) if len(word) <= MAX_WORD_LENGTH else ():
                spelling = unicodedata.normalize("NFC", apply_edits(word, edits))
                if same := merged.get(spelling):
                    merged[spelling] = (same[0] + share, spelling, same[2])
                elif 0 < len(spelling) <= MAX_WORD_LENGTH:
                    merged[spelling] = (share, spelling, fired)
            found.append(sorted(merged.values(), key=itemgetter(0), reverse=True))
        return found


def _best_pairs(
    left: Sequence[tuple[float, _A]], right: Sequence[tuple[float, _B]], beam: int
) -> list[tuple[float, _A, _B]]:
    """The likeliest ways to take one from each sorted list. The nth of one cannot win with the mth if nm > beam."""
    pairs = [(p * q, a, b) for rank, (q, b) in enumerate(right, 1) for p, a in left[: beam // rank]]
    return sorted(pairs, key=itemgetter(0), reverse=True)[:beam]


def _join(parts: Sequence[str], by_word: Mapping[str, list[_Candidate]], beam: int) -> list[_Candidate]:
    """A phrase's candidates from its words'. A repeated word changes the same way each time."""
    if len(parts) == 1:
        return by_word.get(parts[0], [])
    best: list[tuple[float, dict[str, _Candidate]]] = [(1.0, {})]
    for word in dict.fromkeys(filter(None, parts[::2])):
        options = [(candidate[0], candidate) for candidate in by_word[word]]
        best = [(share, {**picks, word: pick}) for share, picks, pick in _best_pairs(best, options, beam)]
    joined = []
    for share, picks in best:
        spelling = "".join(picks[part][1] if part in picks else part for part in parts)
        if len(spelling) <= MAX_WORD_LENGTH:
            joined.append((share, spelling, tuple(number for pick in picks.values() for number in pick[2])))
    return joined


def _features(shares: Sequence[float]) -> np.ndarray:
    clipped = np.clip(shares, 1e-9, 0.999)
    return np.column_stack([np.ones(len(clipped)), np.log(clipped), -np.log1p(-clipped)])


def _calibrate(shares: Sequence[float], hits: Sequence[bool]) -> list[float]:
    """Beta calibration: it keeps the order, and allows for right answers that no rule can give."""
    features, truth = _features(shares), np.array(hits, dtype=float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores, drift = features @ weights, weights - _UNCHECKED
        value = np.logaddexp(0, scores).sum() - truth @ scores + drift @ drift / 2
        return value, features.T @ (special.expit(scores) - truth) + drift

    return optimize.minimize(loss, _UNCHECKED, jac=True, bounds=[(None, None), (0.05, None), (0, None)]).x.tolist()
