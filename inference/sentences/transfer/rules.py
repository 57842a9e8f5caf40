"""Transfer rules: reading them from text, and finding a clause's target order.

    SVO -> S O V                      a structure and its order
    SVpPO existential -> PO p S V     the same, for clauses with these features only
    +Neg -> Neg V                     where a further part goes, in any structure

Of the rules that fit, the one with the most features is used, and of those the last.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from inference.errors import InputError
from inference.sentences.transfer.tables import DATA

# A clause has one feature from each of these groups, and any of the flags.
FEATURE_GROUPS = (
    ("present", "past", "future"),
    ("indefinite", "continuous", "perfect", "perfect-continuous"),
    ("statement", "yes-no", "wh", "imperative"),
    ("affirmative", "negative"),
    ("active", "passive"),
)
FLAGS = ("modal", "existential", "close-object")
FEATURES = (*(feature for group in FEATURE_GROUPS for feature in group), *FLAGS)
KINDS = ("S", "V", "Io", "In", "G", "O", "Sc", "p", "PO")
FURTHER_PARTS = ("Time", "Adv", "Wh", "Vn", "Neg", "Q")
THE_REST = "..."
MAX_RULES = 500
MAX_PARTS = 20
MAX_CHARACTERS = 50_000
DEFAULT_RULES = (DATA / "rules.txt").read_text(encoding="utf-8")

_STRUCTURE = re.compile(r"SV(Io)?(In)*G*O?(Sc)?(pPO)*")
_KIND = re.compile("|".join(sorted(KINDS, key=len, reverse=True)))
_PART = re.compile(rf"({_KIND.pattern})[1-9]?")
_ARROW = re.compile("->|→")


@dataclass(frozen=True)
class Rule:
    # A structure, or a further part.
    subject: str
    features: frozenset[str]
    order: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class RuleSet:
    orders: tuple[Rule, ...]
    placements: tuple[Rule, ...]

    def rule_for(self, structure: str, features: Collection[str]) -> Rule | None:
        return _best((rule for rule in self.orders if rule.subject == structure), features)

    def completed(
        self, order: Sequence[str], further: Collection[str], features: Collection[str]
    ) -> tuple[list[str], list[Rule]]:
        """The order with just these further parts, and the rules that placed them. With no rule, before the verb."""
        parts = [part for part in order if part in further or part not in FURTHER_PARTS]
        used = []
        for part in dict.fromkeys([*(rule.subject for rule in self.placements), *FURTHER_PARTS]):
            if part not in further or part in parts:
                continue
            here = {part, THE_REST, *parts}
            rule = _best((r for r in self.placements if r.subject == part and here.issuperset(r.order)), features)
            first, second = rule.order if rule else (part, "V")
            if THE_REST in (first, second):
                parts.insert(0 if first == part else len(parts), part)
            else:
                parts.insert(parts.index(second) if first == part else parts.index(first) + 1, part)
            used += [rule] if rule else []
        return parts, used


def parts_of(structure: str) -> list[str]:
    """`SVpPOpPO` has S, V, p, PO, p2 and PO2."""
    return numbered(_KIND.findall(structure))


def numbered(kinds: Iterable[str]) -> list[str]:
    seen: Counter[str] = Counter()
    parts = []
    for kind in kinds:
        seen[kind] += 1
        parts.append(f"{kind}{seen[kind]}" if seen[kind] > 1 else kind)
    return parts


@lru_cache(maxsize=32)
def read_rules(text: str) -> RuleSet:
    lines = [(number, line.partition("#")[0].strip()) for number, line in enumerate(text.splitlines(), 1)]
    if len(text) > MAX_CHARACTERS or sum(bool(line) for _, line in lines) > MAX_RULES:
        raise InputError(f"The limit is {MAX_RULES} rules, in {MAX_CHARACTERS:,} characters.")
    rules = [_rule(number, line) for number, line in lines if line]
    orders = tuple(rule for rule in rules if rule.subject not in FURTHER_PARTS)
    if not orders:
        raise InputError("There is no rule for any structure.")
    return RuleSet(orders, tuple(rule for rule in rules if rule.subject in FURTHER_PARTS))


def _rule(number: int, line: str) -> Rule:
    def fault(message: str) -> InputError:
        return InputError(f"Line {number}: {message}")

    sides = [side.split() for side in _ARROW.split(line)]
    if len(sides) != 2 or not all(sides):
        raise fault("a rule needs one arrow, as in “SVO -> S O V”.")
    (subject, *features), order = sides[0], [part.removesuffix("1").replace("…", THE_REST) for part in sides[1]]
    for feature in features:
        if feature not in FEATURES:
            raise fault(f"“{feature[:40]}” is not a feature. Choose from: {', '.join(FEATURES)}.")
    if any(len(set(group) & set(features)) > 1 for group in FEATURE_GROUPS):
        raise fault("no clause has all of these features.")
    if subject[0] == "+" and subject[1:] in FURTHER_PARTS:
        subject = subject[1:]
        others = [part for part in order if part != subject]
        if (len(order), len(others)) != (2, 1) or not (
            others[0] in (THE_REST, *FURTHER_PARTS) or _PART.fullmatch(others[0])
        ):
            raise fault(f"write {subject} before or after one other part, or before or after “{THE_REST}”.")
    elif not _STRUCTURE.fullmatch(subject) or len(parts_of(subject)) > MAX_PARTS:
        raise fault(f"“{subject[:40]}” is neither a structure, such as SVOpPO, nor a further part, such as +Neg.")
    elif len(set(order)) < len(order) or set(order) - set(FURTHER_PARTS) != set(parts_of(subject)):
        raise fault(f"the order must name each of these once: {' '.join(parts_of(subject))}.")
    return Rule(subject, frozenset(features), tuple(order), " ".join(line.split()))


def _best(rules: Iterable[Rule], features: Collection[str]) -> Rule | None:
    fitting = [rule for rule in rules if rule.features.issubset(features)]
    return max(reversed(fitting), key=lambda rule: len(rule.features), default=None)
