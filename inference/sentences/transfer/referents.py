"""What a noun phrase refers to: its gender, number and person, and whether it is animate or definite."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from inference.sentences.transfer.inflection import NEUTRAL, Agreement
from inference.sentences.transfer.lexicon import Lexicon
from inference.sentences.transfer.tables import DETERMINERS, ENGLISH, PRONOUNS
from inference.sentences.transfer.tree import antecedent, children, is_verb, neighbour
from inference.sentences.transfer.words import Word, look_up

if TYPE_CHECKING:
    from spacy.tokens import Token

_SEXED = ENGLISH["men"] | ENGLISH["women"]
_UNSPECIFIED = ("what", "something", "anything", "nothing")
_THINGS = (*_UNSPECIFIED, "it", "this", "that", "these", "those", "which", "everything", "all")
_OCCASIONS = ("how many", "many", "several", "next", "last", "first", "this", "every")


@dataclass(frozen=True)
class Referents:
    lexicon: Lexicon
    # Whether "you" is आप.
    polite: bool

    def pronoun(self, token: Token | None) -> list[str]:
        """Its row in words.toml. With no token, that of the person addressed."""
        if token and (noun := antecedent(token)):
            return PRONOUNS["relative plural" if noun.tag_ == "NNS" else "relative"]
        forms = PRONOUNS[token.norm_ if token else "you"]
        return PRONOUNS["polite you"] if self.polite and forms == PRONOUNS["you"] else forms

    def agreement(self, token: Token | None) -> Agreement:
        """What a verb or a possessive takes from the whole phrase."""
        if token and children(token, "conj"):
            return Agreement(all(self.own_agreement(each).feminine for each in (token, *token.conjuncts)), True)
        own = self.own_agreement(token)
        return own._replace(plural=True) if token and token.lemma_ in ENGLISH["honoured"] else own

    def own_agreement(self, token: Token | None) -> Agreement:
        if token and (other := antecedent(token) or counted(token)):
            return self.own_agreement(other)
        if not token or token.norm_ in PRONOUNS:
            code = self.pronoun(token)[2]
            return Agreement("f" in code, "p" in code, int(code[0]))
        if is_verb(token):
            return NEUTRAL
        plural = token.tag_ in ("NNS", "NNPS") or token.norm_ in ("both", "many", "few", "several")
        plural |= token.like_num and token.norm_ not in ("one", "1")
        if token.lemma_ in _SEXED:
            return Agreement(token.lemma_ in ENGLISH["women"], plural)
        if token.ent_type_ == "PERSON":
            genders = {entry.gender for entry in self.lexicon.entries.get(token.norm_, ())} - {""}
            return Agreement("f" in genders if genders else token.norm_.endswith("a"))
        return Agreement(self.lexicon.is_feminine(self.head(token).text), plural)

    def head(self, noun: Token) -> Word:
        if noun.lemma_ == "time" and (children(noun, "nummod") or neighbour(noun, -1) in _OCCASIONS):
            return look_up(self.lexicon, noun, "noun", "occasions")
        if first := self.compound(noun):
            word = look_up(self.lexicon, noun, "noun", f"{first.norm_} {noun.lemma_}")
            return replace(word, source=f"{first.text} {noun.text}")
        is_number = noun.like_num and not (noun.norm_ == "one" and children(noun, "det", "amod"))
        return look_up(self.lexicon, noun, "number" if is_number else "adjective" if noun.pos_ == "ADJ" else "noun")

    def compound(self, noun: Token) -> Token | None:
        """The first word of "ice cream", if the dictionary has the two together."""
        before = [child for child in children(noun, "compound", "amod") if child.i == noun.i - 1]
        return before[0] if before and f"{before[0].norm_} {noun.lemma_}" in self.lexicon.entries else None

    def is_reflexive(self, possessive: Token, subject: Token | None) -> bool:
        """अपना stands for a possessor who is the subject."""
        if (
            possessive.tag_ != "PRP$"
            or possessive.norm_ not in PRONOUNS
            or (subject and subject.is_ancestor(possessive))
        ):
            return False
        if not subject or subject.norm_ in PRONOUNS:
            return self.pronoun(subject) == self.pronoun(possessive)
        own, word = self.own_agreement(subject), possessive.norm_
        return word == (
            "their" if own.plural else "its" if not is_animate(subject) else "her" if own.feminine else "his"
        )


def counted(token: Token) -> Token | None:
    """The books of "a lot of books", and the tea of "a cup of tea"."""
    holders = children(token, "prep") if token.lemma_ in ENGLISH["measures"] and neighbour(token, 1) == "of" else []
    holders += [token] if token.norm_ in DETERMINERS else []
    return next((noun for holder in holders[:1] for noun in children(holder, "pobj")), None)


def is_animate(token: Token) -> bool:
    if noun := antecedent(token) or counted(token):
        return is_animate(noun)
    if token.norm_ in PRONOUNS:
        return token.norm_ not in _THINGS
    is_name = token.pos_ == "PROPN" and token.ent_type_ in ("PERSON", "ORG", "")
    return is_name or token.lemma_ in _SEXED or token.lemma_ in ENGLISH["beings"]


def is_indefinite(token: Token) -> bool:
    if token.pos_ in ("PRON", "PROPN"):
        return token.norm_ in _UNSPECIFIED
    return not any(c.dep_ == "poss" or c.norm_ in ("the", "this", "that", "these", "those") for c in token.children)
