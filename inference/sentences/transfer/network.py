"""A network that learns from the rules which part of a clause precedes which, to order structures that none lists."""

import random
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import permutations

import numpy as np
from sklearn.neural_network import MLPClassifier

from inference.sentences.transfer.rules import FEATURE_GROUPS, FEATURES, KINDS, Rule, RuleSet, parts_of

CLAUSES = 400
EPOCHS = 12
MAX_EXAMPLES = 12_000
# What is learned of an infinitive should hold for a gerund, and of a preposition for its object.
_FAMILIES = (*((kind,) for kind in KINDS), ("In", "G"), ("In", "G", "V"), ("p", "PO"), ("S", "Io", "O", "PO"))


class OrderNetwork:
    def __init__(self, rules: RuleSet, seed: int = 0) -> None:
        rows, precedes = [], []
        for rule, features in examples(rules, seed):
            rows.append(_encoded(rule.subject, features))
            precedes += [rule.order.index(a) < rule.order.index(b) for a, b in permutations(parts_of(rule.subject), 2)]
        kept = np.random.default_rng(seed).permutation(len(precedes))[:MAX_EXAMPLES]
        inputs, outputs = np.concatenate(rows)[kept], np.array(precedes)[kept]
        self.classifier = MLPClassifier((48,), alpha=0.02, learning_rate_init=0.01, random_state=seed)
        for _ in range(EPOCHS):
            self.classifier.partial_fit(inputs, outputs, classes=[False, True])

    def order(self, structure: str, features: Collection[str]) -> list[str]:
        """The parts, by how many others each is expected to precede."""
        parts = parts_of(structure)
        ahead = self.classifier.predict_proba(_encoded(structure, features))[:, 1].reshape(len(parts), -1).sum(axis=1)
        return [parts[at] for at in np.argsort(-ahead, kind="stable")]


network_for = lru_cache(maxsize=16)(OrderNetwork)


def examples(rules: RuleSet, seed: int = 0) -> Iterator[tuple[Rule, set[str]]]:
    """Random features that fit each rule in turn, with the rule that a clause so made would take."""
    chance = random.Random(seed)
    for rule in rules.orders * max(1, CLAUSES // len(rules.orders)):
        features = {chance.choice(group) for group in FEATURE_GROUPS if rule.features.isdisjoint(group)}
        # Only a clause with an object has a close one, and none that has one is existential.
        flags = "modal", "close-object" if "O" in parts_of(rule.subject) else "existential"
        features |= rule.features | {flag for flag in flags if chance.random() < 0.25}
        yield rules.rule_for(rule.subject, features) or rule, features


def _encoded(structure: str, features: Collection[str]) -> np.ndarray:
    """A row for each ordered pair of parts: their kinds, which is the later of its kind, and the clause's features."""
    parts = []
    for part in parts_of(structure):
        kind = part.rstrip("0123456789")
        parts.append(([kind in family for family in _FAMILIES], int(part.removeprefix(kind) or 1)))
    clause = [feature in features for feature in FEATURES]
    rows = [[*first, *second, m < n, m > n, *clause] for (first, m), (second, n) in permutations(parts, 2)]
    return np.array(rows, np.float32)
