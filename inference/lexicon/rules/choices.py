"""The ways in which rules can rewrite a word, and how likely each is.

All rules read the original word. Edits that touch the same letters compete at one *site*; sites are independent,
so several rules can change one word. Each rule has a weight, and an outcome's odds at its site are the exponential
of the weights of the rules that give it. The weights are fitted to the known pairs.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter

import numpy as np
from scipy import optimize, sparse

from inference.lexicon.base import Rule
from inference.lexicon.rules.matching import Edit, Matcher, changed_core

_MAX_OUTCOMES = 64
# The weight of the first rule before any pair is known. It halves down the list, so that order breaks ties.
_FIRST_WEIGHT = 0.6
_PULL_TO_PRIOR = 0.5

# An edit, cut down to the letters that really change, and the indexes of the rules that make it.
Change = tuple[Edit, tuple[int, ...]]
# Edits that are made together, and the indexes of their rules.
Outcome = tuple[tuple[Edit, ...], tuple[int, ...]]
Site = tuple[Outcome, ...]


def find_changes(words: Sequence[str], rules: Sequence[Rule]) -> list[tuple[Change, ...]]:
    """For each word, all the changes that the rules offer, from left to right."""
    found: list[dict[Edit, tuple[int, ...]]] = [{} for _ in words]
    matcher = Matcher(words)
    for number, rule in enumerate(rules):
        alone = (number,)
        for index, (start, end, new) in matcher.edits(rule):
            front, back, core = changed_core(words[index][start:end], new)
            edit = (start + front, end - back, core)
            changes = found[index]
            changes[edit] = (*changes[edit], number) if edit in changes else alone
    return [tuple(sorted(changes.items())) for changes in found]


def _reach(edit: Edit) -> tuple[int, int]:
    """The first and last letter that an edit claims. An insertion claims both of its neighbours."""
    start, end, _ = edit
    return (start - 1, end) if start == end else (start, end - 1)


def group_changes(changes: Sequence[Change], one_rule: bool) -> list[tuple[Change, ...]]:
    """The changes that compete at each site. With `one_rule`, all compete."""
    groups: list[tuple[Change, ...]] = []
    claimed = -2
    for change in changes:
        first, last = _reach(change[0])
        if groups and (one_rule or first <= claimed):
            groups[-1] += (change,)
        else:
            groups.append((change,))
        claimed = max(claimed, last)
    return groups


@lru_cache(maxsize=1 << 14)
def outcomes(group: tuple[Change, ...], one_rule: bool) -> Site:
    """Leaving the site alone, each single change, then the combinations that do not collide."""
    found: list[Outcome] = [((), ()), *(((edit,), rules) for edit, rules in group)]
    for edits, fired in found:
        if one_rule or len(found) >= _MAX_OUTCOMES:
            break
        if edits:
            claimed = _reach(edits[-1])[1]
            found += [((*edits, edit), fired + rules) for edit, rules in group if _reach(edit)[0] > claimed]
    return tuple(found)


def rank_outcomes(site: Site, weights: Sequence[float]) -> list[tuple[float, Outcome]]:
    scores = [sum(weights[rule] for rule in fired) for _, fired in site]
    best = max(scores)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return sorted(zip((odd / total for odd in odds), site, strict=True), key=itemgetter(0), reverse=True)


def _derive(word: str, target: str, sites: Sequence[Site]) -> tuple[int, ...] | None:
    """The outcome at each site that turns the word into the target, if there is a way."""
    paths: dict[tuple[int, int], tuple[int, ...]] = {(0, 0): ()}
    for site in sites:
        longer: dict[tuple[int, int], tuple[int, ...]] = {}
        for (was_read, written), path in paths.items():
            for number, (edits, _) in enumerate(site):
                read, text = was_read, ""
                for start, end, new in edits:
                    read, text = end, text + word[read:start] + new
                if target.startswith(text, written):
                    longer.setdefault((read, written + len(text)), (*path, number))
        paths = longer
    return next((path for (read, written), path in paths.items() if word[read:] == target[written:]), None)


def fit_weights(known: Mapping[str, Sequence[str]], rules: Sequence[Rule], one_rule: bool) -> list[float]:
    """The weights under which the known pairs that the rules can produce are likeliest."""
    prior = np.linspace(_FIRST_WEIGHT, _FIRST_WEIGHT / 2, len(rules))
    # A rule that names no letter, such as "drop the last one", matches nearly every word and must earn its place.
    prior -= [0 if any(map(str.isalpha, rule.pattern)) else 2 * _FIRST_WEIGHT for rule in rules]
    tallies: dict[tuple[tuple[int, ...], ...], Counter[int]] = defaultdict(Counter)
    for (word, targets), changes in zip(known.items(), find_changes(list(known), rules), strict=True):
        sites = [outcomes(group, one_rule) for group in group_changes(changes, one_rule)]
        for target in targets:
            for site, chosen in zip(sites, _derive(word, target, sites) or (), strict=False):
                tallies[tuple(fired for _, fired in site)][chosen] += 1
    if not tallies:
        return prior.tolist()

    rows = [used for site in tallies for used in site]
    columns = [rule for used in rows for rule in used]
    uses = sparse.csr_array(
        (np.ones(len(columns)), columns, np.cumsum([0, *map(len, rows)])), shape=(len(rows), len(rules))
    )
    wins = np.array([tally[number] for site, tally in tallies.items() for number in range(len(site))], dtype=float)
    sizes = [len(site) for site in tallies]
    starts = np.cumsum([0, *sizes[:-1]])
    visits = np.repeat(np.add.reduceat(wins, starts), sizes)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = uses @ weights
        log_chances = scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
        drift = weights - prior
        gradient = uses.T @ (visits * np.exp(log_chances) - wins) + _PULL_TO_PRIOR * drift
        return _PULL_TO_PRIOR * drift @ drift / 2 - wins @ log_chances, gradient

    return optimize.minimize(loss, prior, jac=True, method="L-BFGS-B", options={"maxiter": 100}).x.tolist()
