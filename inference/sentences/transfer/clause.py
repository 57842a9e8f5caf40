"""What the analysis finds in a clause, and all that the generator needs."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Token


@dataclass
class Clause:
    verb: Token
    # S, Io, O, Sc, Time, Adv and Wh.
    parts: defaultdict[str, list[Token]] = field(default_factory=lambda: defaultdict(list))
    # The infinitives and gerunds under the verb, each governing the next.
    chain: list[Token] = field(default_factory=list)
    prepositions: list[Token] = field(default_factory=list)
    # What stands before or after the clause: other clauses, conjunctions, interjections, and words with no place.
    around: list[Token] = field(default_factory=list)
    tense: str = "present"
    aspect: str = "indefinite"
    type: str = "statement"
    # can, could, may, should, must, would, have to, used to, going to, let us, or subjunctive.
    modal: str = ""
    negative: bool = False
    # Those of the chain that are negated by themselves: "he tried not to sleep".
    denied: list[Token] = field(default_factory=list)
    passive: bool = False
    existential: bool = False
    # `be` or `become`, where the parser's verb is really the complement: "she is married".
    copula: str = ""
    # Also where it is only understood, as in the second half of "she came and sat down".
    subject: Token | None = None

    def one(self, part: str) -> Token | None:
        return self.parts[part][0] if self.parts[part] else None

    @property
    def verbs(self) -> list[Token]:
        return [self.verb, *self.chain]

    @property
    def structure(self) -> str:
        addressee, object_, complement = (part if self.parts[part] else "" for part in ("Io", "O", "Sc"))
        governed = "".join(sorted(map(kind_of, self.chain), reverse=True))
        return f"SV{addressee}{governed}{object_}{complement}{'pPO' * len(self.prepositions)}"

    @property
    def features(self) -> list[str]:
        polarity, voice = "negative" if self.negative else "affirmative", "passive" if self.passive else "active"
        flags = ["modal"] * bool(self.modal) + ["existential"] * self.existential
        return [self.tense, self.aspect, self.type, polarity, voice, *flags]


def kind_of(governed: Token) -> str:
    return "G" if governed.tag_ == "VBG" else "In"
