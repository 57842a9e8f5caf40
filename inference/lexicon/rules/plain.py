"""Rules in plain form, such as "ending uk becomes uak", for people who do not write regular expressions."""

from dataclasses import dataclass
from enum import StrEnum

import regex

from inference.lexicon.base import Rule


class Position(StrEnum):
    BEGINNING = "beginning"
    ENDING = "ending"
    ANYWHERE = "anywhere"


@dataclass(frozen=True, order=True)
class PlainRule:
    position: Position
    old: str
    new: str
    # For an ending: the suffixes that follow it, when it ends the stem and not the word.
    suffixes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """Linguists' notation, which reads the same in every interface language."""
        shape = {Position.BEGINNING: "{}-", Position.ENDING: "-{}", Position.ANYWHERE: "{}"}[self.position]
        old, new = (shape.format(letters) if letters else "∅" for letters in (self.old, self.new))
        return f"{old} → {new}" + (f" (+{', +'.join(self.suffixes)})" if self.suffixes else "")

    def as_rule(self) -> Rule:
        pattern = regex.escape(self.old)
        if self.position == Position.BEGINNING:
            pattern = f"^{pattern}"
        elif self.suffixes:
            pattern += f"(?=(?:{'|'.join(map(regex.escape, self.suffixes))})$)"
        elif self.position == Position.ENDING:
            pattern += "$"
        return Rule(self.name, pattern, self.new.replace("\\", "\\\\"))
