"""Which Hindustani verb a clause has, and the postpositions that it gives its subject and objects."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from inference.sentences.base import Option
from inference.sentences.transfer.clause import Clause, kind_of
from inference.sentences.transfer.inflection import NEUTRAL, Agreement, adjective
from inference.sentences.transfer.lexicon import Lexicon
from inference.sentences.transfer.referents import counted, is_animate
from inference.sentences.transfer.scripts import word_classes, word_set
from inference.sentences.transfer.senses import LIGHT_VERBS
from inference.sentences.transfer.tables import ENGLISH, GRAMMAR, by_word
from inference.sentences.transfer.tree import children, is_finite, with_particle
from inference.sentences.transfer.words import Word, look_up, whole

if TYPE_CHECKING:
    from spacy.tokens import Token

NO_SUBJECT = "-"
_CONSTRUCTIONS = by_word(GRAMMAR["constructions"])
_INTRANSITIVE, _TRANSITIVE = word_set(GRAMMAR["intransitive"]), word_set(GRAMMAR["transitive"])
_OBJECTS, _ADDRESSEES, _INFINITIVES = (word_classes(GRAMMAR[name]) for name in ("objects", "addressees", "infinitives"))


@dataclass(frozen=True)
class Predicate:
    """A verb. That of a conjunct verb, such as मदद कर, is a noun or an adjective and a stem."""

    word: Word
    # That of its noun, if it has one.
    noun_agreement: Agreement | None
    subject_marker: str = ""

    @property
    def is_conjunct(self) -> bool:
        return " " in self.word.text

    @property
    def stem(self) -> str:
        return self.word.text.rpartition(" ")[2]

    @property
    def is_intransitive(self) -> bool:
        return self.stem in _INTRANSITIVE

    def takes_ne(self, *, has_object: bool) -> bool:
        return not self.is_intransitive and (has_object or self.stem in _TRANSITIVE)

    @property
    def object_marker(self) -> str:
        """Nothing for a direct object. "I met him" takes से, but "I got it", with the same verb, does not."""
        marker = _OBJECTS.get(self.word.text) if self.is_conjunct or not self.subject_marker else ""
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


def predicate_of(lexicon: Lexicon, clause: Clause, verb: Token) -> Predicate:
    """`verb` is the clause's, or one that it governs. The object belongs to the last."""
    object_ = clause.one("O") if verb == clause.verbs[-1] else None
    name = _name(clause, verb, object_)
    text, marker = _construction(clause, verb, name) or ("", "")
    if text:
        word = whole(text, verb)
    else:
        word = _fitting(look_up(lexicon, verb, "verb", name), transitive=bool(object_) or clause.passive)
        # Sentences may yet teach what the verb means with its particle.
        word = replace(word, key=word.key and f"{name}/verb")
    if object_ and marker == "के पास":
        marker = _possession(clause.subject, counted(object_) or object_)
    noun, listed = word.text.rpartition(" ")[0], _OBJECTS.get(word.text)
    is_noun = noun and (listed or marker == NO_SUBJECT or (listed is None and lexicon.is_noun(noun)))
    return Predicate(word, Agreement(lexicon.is_feminine(noun)) if is_noun else None, marker)


def _name(clause: Clause, verb: Token, object_: Token | None) -> str:
    if verb == clause.verb and clause.copula:
        return clause.copula
    if verb == clause.verb and clause.modal == "would" and verb.lemma_ in ("like", "love"):
        return "would like"
    if verb.norm_ == "got" and any(child.lemma_ == "have" for child in children(verb, "aux")):
        return "have" if object_ else "get"
    if verb.lemma_ == "have" and object_ and (counted(object_) or object_).lemma_ in ENGLISH["meals"]:
        return "eat"
    return "be" if verb.lemma_ == "be" else with_particle(verb)


def _construction(clause: Clause, verb: Token, name: str) -> list[str] | None:
    below = clause.verbs[clause.verbs.index(verb) + 1 :]
    follows = [kind_of(below[0])] if below else [part for part in ("O", "Sc") if clause.parts[part]]
    follows += ["Cl"] * any(is_finite(child) and child.i > verb.i for child in children(verb, "ccomp"))
    keys = [f"{name} passive"] if clause.passive and verb == clause.verb else [*(f"{name} {f}" for f in follows), name]
    found = next(filter(None, map(_CONSTRUCTIONS.get, keys)), None)
    # One that marks its subject cannot be a command, or stand under another verb.
    needs_subject = found and found[1] not in ("", NO_SUBJECT)
    return None if needs_subject and (verb != clause.verb or clause.type == "imperative") else found


def _possession(owner: Token | None, owned: Token) -> str:
    if owned.lemma_ in ENGLISH["inalienable"]:
        return "का"
    return "को" if owned.lemma_ in ENGLISH["felt"] else "में" if owner and not is_animate(owner) else "के पास"


def _fitting(word: Word, *, transitive: bool) -> Word:
    """Of खुल and खोल for "open", the one that fits the clause comes first."""

    def weight(option: Option) -> float:
        intransitive = option.text.rpartition(" ")[2] in _INTRANSITIVE and option.text not in _OBJECTS
        return option.probability * (1 if intransitive != transitive else 0.25 if transitive else 0.5)

    return replace(word, options=tuple(sorted(word.options, key=weight, reverse=True)))
