"""Which Hindustani verb a clause has, and the postpositions that it gives its subject and objects."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from inference.sentences.base import Basis, Option
from inference.sentences.transfer.analysis import Clause, children, is_finite, kind_of, with_particle
from inference.sentences.transfer.inflection import NEUTRAL, Agreement, adjective
from inference.sentences.transfer.lexicon import Lexicon
from inference.sentences.transfer.scripts import word_classes, word_set
from inference.sentences.transfer.senses import LIGHT_VERBS
from inference.sentences.transfer.tables import ENGLISH, GRAMMAR, by_word
from inference.sentences.transfer.verbs import COPULA
from inference.sentences.transfer.words import Word, look_up

if TYPE_CHECKING:
    from spacy.tokens import Token

_CONSTRUCTIONS = by_word(GRAMMAR["constructions"])
_INTRANSITIVE, _TRANSITIVE = word_set(GRAMMAR["intransitive"]), word_set(GRAMMAR["transitive"])
_OBJECTS, _ADDRESSEES, _INFINITIVES = (word_classes(GRAMMAR[name]) for name in ("objects", "addressees", "infinitives"))


@dataclass(frozen=True)
class Predicate:
    """A verb. That of a conjunct verb, such as मदद कर, is a noun and a stem."""

    word: Word
    noun_agreement: Agreement | None
    subject_marker: str = ""

    @property
    def noun(self) -> str:
        return self.word.text.rpartition(" ")[0]

    @property
    def stem(self) -> str:
        return self.word.text.rpartition(" ")[2]

    def takes_ne(self, *, has_object: bool) -> bool:
        return self.stem not in _INTRANSITIVE and (has_object or self.stem in _TRANSITIVE)

    @property
    def object_marker(self) -> str:
        """Nothing for a direct object."""
        marker = _OBJECTS.get(self.word.text)
        if marker is None and self.noun_agreement:
            marker = {"कर": "का", "दे": "को"}.get(LIGHT_VERBS.get(self.stem) or "")
        return adjective("का", self.noun_agreement or NEUTRAL) if marker == "का" else marker or ""

    @property
    def addressee_marker(self) -> str:
        return _ADDRESSEES.get(self.word.text) or self.object_marker or "को"

    @property
    def link(self) -> str:
        """The form of the verb that this one governs."""
        return _INFINITIVES.get(self.word.text) or f"ने {self.object_marker.removeprefix('को') or 'के लिए'}"


def predicate_of(lexicon: Lexicon, clause: Clause, verb: Token, object_: Token | None, *, owns: bool) -> Predicate:
    """`object_` is the clause's, which this verb `owns` if it is the last of the chain."""
    marker, word = "", None
    if construction := _construction(clause, verb, owns and object_ is not None):
        text, marker = construction
        word = Word(verb.text, (Option(text, 1, Basis.GRAMMAR),))
        if marker == "के पास" and object_:
            marker = (
                "का"
                if object_.lemma_ in ENGLISH["inalienable"]
                else "को"
                if object_.lemma_ in ENGLISH["felt"]
                else marker
            )
    word = word or _fitting(
        look_up(lexicon, verb, "verb", with_particle(verb)), (owns and bool(object_)) or clause.passive
    )
    if children(verb, "prt") and word.key and " " not in word.key:
        # Sentences may yet teach what the verb means with its particle.
        word = replace(word, key=f"{with_particle(verb)}/verb")
    noun = word.text.rpartition(" ")[0]
    is_noun = noun and (_OBJECTS.get(word.text) or (word.text not in _OBJECTS and lexicon.is_noun(noun)))
    is_noun = is_noun or (marker == "-")
    return Predicate(word, Agreement(lexicon.is_feminine(noun)) if is_noun else None, marker)


def _construction(clause: Clause, verb: Token, has_object: bool) -> list[str] | None:
    chain = [clause.verb, *clause.chain]
    follows = [kind_of(governed) for governed in chain[chain.index(verb) + 1 :][:1]]
    follows += ["O"] * has_object + ["Sc"] * bool(clause.parts["Sc"]) + ["passive"] * clause.passive
    follows += ["Cl"] * any(is_finite(child) and child.i > verb.i for child in children(verb, "ccomp"))
    name = with_particle(verb)
    if verb == clause.verb and clause.modal == "would" and name in ("like", "love"):
        name = "would like"
    elif verb.norm_ == "got" and any(child.lemma_ == "have" for child in children(verb, "aux")):
        name = "have got"
    found = next(filter(None, (_CONSTRUCTIONS.get(f"{name} {what}".strip()) for what in [*follows, ""])), None)
    if name.startswith("be "):
        return [COPULA, ""]
    # A construction that marks its subject cannot be an order or stand under another verb.
    return (
        None if found and found[1] not in ("", "-") and (verb != clause.verb or clause.type == "imperative") else found
    )


def _fitting(word: Word, transitive: bool) -> Word:
    """Of खुल and खोल for "open", the one that fits the clause."""

    def weight(option: Option) -> float:
        intransitive = option.text.rpartition(" ")[2] in _INTRANSITIVE and option.text not in _OBJECTS
        return option.probability * (1 if intransitive != transitive else 0.25 if transitive else 0.5)

    return replace(word, options=tuple(sorted(word.options, key=weight, reverse=True)))
