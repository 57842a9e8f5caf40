"""A rule as a person writes it: in plain form, or as a regular expression."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from inference.errors import InputError
from inference.lexicon.base import Rule
from inference.lexicon.rules.matching import split_parts
from inference.lexicon.rules.patterns import compile_rule
from inference.lexicon.rules.plain import PlainRule, Position
from inference.text import clean, word_key

MAX_NAME_LENGTH = 80


class Kind(models.TextChoices):
    ENDING = Position.ENDING.value, gettext_lazy("Ending")
    BEGINNING = Position.BEGINNING.value, gettext_lazy("Beginning")
    ANYWHERE = Position.ANYWHERE.value, gettext_lazy("Anywhere")
    REGEX = "regex", gettext_lazy("Regular expression")


@dataclass(frozen=True)
class Entry:
    kind: str
    old: str
    new: str
    suffixes: Sequence[str]
    name: str

    @classmethod
    def of(cls, rule: PlainRule | Rule) -> Self:
        if isinstance(rule, Rule):
            return cls(Kind.REGEX.value, rule.pattern, rule.replacement, [], rule.name)
        return cls(rule.position.value, rule.old, rule.new, list(rule.suffixes), rule.name)

    @classmethod
    def written(cls, kind: str, old: str, new: str = "", suffixes: Sequence[str] = (), name: str = "") -> Self:
        """Tidies what was typed, and refuses a rule that cannot work."""
        if kind == Kind.REGEX:
            old, new = (unicodedata.normalize("NFC", text) for text in (old, new))
            entry = cls.of(Rule(clean(name) or f"{old} → {new or '∅'}"[:MAX_NAME_LENGTH], old, new))
        else:
            entry = cls.of(_plain(Position(kind), old, new, suffixes))
        compile_rule(entry.rule)
        return entry

    @cached_property
    def rule(self) -> Rule:
        if self.kind == Kind.REGEX:
            return Rule(self.name, self.old, self.new)
        return PlainRule(Position(self.kind), self.old, self.new, tuple(self.suffixes)).as_rule()

    @cached_property
    def id(self) -> str:
        """Follows from what the rule does, so that a page left open cannot change a different rule."""
        return hashlib.sha256(repr((self.rule.pattern, self.rule.replacement)).encode()).hexdigest()[:12]

    @property
    def kind_label(self) -> str:
        return str(Kind(self.kind).label)


def _letters(text: str) -> str:
    """Linguists write -uk, ber- and ∅."""
    return word_key(text).strip("-∅ ")


def _plain(position: Position, old: str, new: str, suffixes: Sequence[str]) -> PlainRule:
    old, new = _letters(old), _letters(new)
    listed = re.split(r"[\s,;+]+", " ".join(suffixes))
    endings = tuple(dict.fromkeys(filter(None, map(_letters, listed))))
    if not old:
        raise InputError(_("Give the letters that change."))
    if len(split_parts(old)) > 1:
        raise InputError(_("A rule sees one word at a time, so its letters cannot include a space or a hyphen."))
    if set(old + new) & set("^$*[]()|\\,"):
        raise InputError(_("These are not plain letters. To use a pattern, choose “Regular expression”."))
    if old == new:
        raise InputError(_("This rule changes nothing."))
    if endings and position != Position.ENDING:
        raise InputError(_("Only an ending can come before a suffix."))
    return PlainRule(position, old, new, endings)
