"""A clause in Hindustani: the case of each part, what the verb agrees with, and the order that the rules give."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from inference.sentences.transfer import verbs
from inference.sentences.transfer.analysis import Clause, children, kind_of, objects_of
from inference.sentences.transfer.inflection import NEUTRAL, Agreement, adjective
from inference.sentences.transfer.phrases import GOVERNED, Phrases, is_animate, is_indefinite
from inference.sentences.transfer.predicate import Predicate, predicate_of
from inference.sentences.transfer.rules import FURTHER_PARTS, Rule, RuleSet, numbered
from inference.sentences.transfer.tables import ENGLISH
from inference.sentences.transfer.words import Word, grammar

if TYPE_CHECKING:
    from spacy.tokens import Token


@dataclass(frozen=True)
class Ordered:
    """A translated clause, with the reasons for its order."""

    structure: str
    features: list[str]
    parts: dict[str, list[Word]]
    # None where the network chose the order.
    rule: Rule | None
    placements: list[Rule]

    @property
    def words(self) -> list[Word]:
        return [word for words in self.parts.values() for word in words]


def generate(phrases: Phrases, rules: RuleSet, link: str = "") -> Ordered:
    """With a `link`, the clause's verb takes that form, and is not finite."""
    clause = phrases.clause
    _promote(clause)
    builder = _Builder(phrases, link)
    parts = builder.parts()
    structure, features = "".join(clause.kinds), clause.features + ["close-object"] * builder.has_close_object
    if rule := rules.rule_for(structure, features):
        order = list(rule.order)
    else:
        from inference.sentences.transfer.network import network_for

        order = network_for(rules).order(structure, features)
    order, placements = rules.completed(order, [part for part in FURTHER_PARTS if parts.get(part)], features)
    return Ordered(structure, features, {part: parts.get(part, []) for part in order}, rule, placements)


def _promote(clause: Clause) -> None:
    """What one waits for is the object of इंतज़ार कर, and to be tired is to be in a state."""
    last = [clause.verb, *clause.chain][-1]
    for preposition in clause.prepositions:
        if GOVERNED.get(f"{preposition.head.lemma_} {preposition.norm_}") == "O" and preposition.head == last:
            if not clause.parts["O"]:
                clause.parts["O"].append(objects_of(preposition)[0])
                clause.prepositions.remove(preposition)
            return


class _Builder:
    def __init__(self, phrases: Phrases, link: str) -> None:
        self.phrases, self.link = phrases, link
        self.clause = clause = phrases.clause
        self.object = clause.one("O")
        chain = [clause.verb, *clause.chain]
        self.predicates = [
            predicate_of(phrases.lexicon, clause, verb, self.object, owns=verb == chain[-1]) for verb in chain
        ]
        self.main, self.last = self.predicates[0], self.predicates[-1]
        self.subject_marker, self.object_marker = self._subject_marker(), self._object_marker()
        self.has_close_object = bool(self.object) and (
            self.object_marker in ("का", "की", "के") or (not self.object_marker and is_indefinite(self.object))
        )

    def _subject_marker(self) -> str:
        clause, main = self.clause, self.main
        if main.subject_marker:
            return main.subject_marker
        if verbs.is_obligation(clause, main.stem) and (not clause.subject or is_animate(clause.subject)):
            return "को"
        if clause.passive and clause.subject and main.object_marker:
            return main.object_marker
        has_object = bool(self.object or clause.chain or clause.parts["Io"] or children(clause.verb, "ccomp"))
        return "ने" if verbs.is_perfective(clause, main.stem) and main.takes_ne(has_object=has_object) else ""

    def _object_marker(self) -> str:
        if not self.object or self.last.object_marker:
            return self.last.object_marker
        if self.last.subject_marker or self.clause.parts["Io"] or self.last.stem == verbs.COPULA:
            return ""
        specific = is_animate(self.object) and (self.object.pos_ != "NOUN" or not is_indefinite(self.object))
        return "को" if specific or self.object.norm_ == "it" or self.clause.parts["Sc"] else ""

    def _agreement(self) -> Agreement:
        """The verb agrees with the first of its subject, its object and its own noun that has no postposition."""
        clause = self.clause
        if clause.modal == "let us":
            return Agreement(plural=True, person=1)
        if not self.subject_marker:
            # In "this is my book" it is the book.
            named = clause.one("Sc") if clause.subject and clause.subject.norm_ in ("it", "this", "that") else None
            return self.phrases.agreement(named if named and named.pos_ == "NOUN" else clause.subject)
        for predicate in self.predicates:
            if predicate is self.last and self.object and not self.object_marker:
                return self.phrases.agreement(self.object)._replace(person=3)
            if predicate.noun_agreement or predicate is self.last or predicate.link != "ना":
                return predicate.noun_agreement or NEUTRAL
        return NEUTRAL

    def parts(self) -> dict[str, list[Word]]:
        clause, phrases, agreement = self.clause, self.phrases, self._agreement()
        parts = {
            part: [word for token in clause.parts[part] for word in phrases.adverbial(token)]
            for part in ("Time", "Adv", "Wh")
        }
        subject, addressee, complement = clause.one("S"), clause.one("Io"), clause.one("Sc")
        # The "it" of "it rains" and of "it is easy to swim" stands for nothing.
        empty_it = subject and subject.norm_ == "it" and self.main.stem == verbs.COPULA and clause.chain
        if subject and self.subject_marker != "-" and not empty_it:
            marker = adjective("का", agreement) if self.subject_marker == "का" else self.subject_marker
            parts["S"] = phrases.nominal(subject, marker)
        if addressee:
            parts["Io"] = phrases.nominal(addressee, self.main.addressee_marker)
        if self.object:
            parts["O"] = phrases.nominal(self.object, self.object_marker)
        if complement:
            described = self.object if not clause.chain else None
            parts["Sc"] = phrases.complement(complement, phrases.agreement(described or clause.subject))
        for number, preposition in enumerate(clause.prepositions, 1):
            suffix = str(number) if number > 1 else ""
            parts[f"PO{suffix}"], parts[f"p{suffix}"] = phrases.object_and_postposition(preposition)
        names = numbered(map(kind_of, clause.chain))
        for name, above, below in zip(names, self.predicates, self.predicates[1:], strict=False):
            link = "ना" if empty_it and above is self.main else above.link
            agrees = link == "ता" or self.subject_marker
            parts[name] = _inflected(
                below,
                lambda stem, link=link, agrees=agrees: verbs.governed(stem, link, agreement if agrees else NEUTRAL),
            )
        parts["Vn"], parts["V"] = self._verb(agreement)
        if clause.negative:
            parts["Neg"] = grammar(
                "न"
                if self.link or clause.modal in ("let us", "subjunctive")
                else "मत"
                if clause.type == "imperative"
                else "नहीं"
            )
        if clause.type == "yes-no":
            parts["Q"] = grammar("क्या")
        return parts

    def _verb(self, agreement: Agreement) -> tuple[list[Word], list[Word]]:
        """The noun of a conjunct verb, and the rest."""

        def forms(stem: str) -> list[str]:
            if self.link:
                return verbs.governed(stem, self.link)
            return verbs.finite(self.clause, stem, agreement, polite=self.phrases.polite)

        words = _inflected(self.main, forms)
        return (words[:1], words[1:]) if self.main.noun else ([], words)


def _inflected(predicate: Predicate, forms: Callable[[str], list[str]]) -> list[Word]:
    """Only the senses that are built like the chosen one stay as its alternatives."""
    word, (first, *rest) = predicate.word, forms(predicate.stem)
    if predicate.noun:
        alike = tuple(option for option in word.options if option.text.endswith(f" {predicate.stem}"))
        noun = replace(word, options=alike).changed(lambda text: text.rpartition(" ")[0])
        return [noun, *grammar(" ".join([first, *rest]))]
    simple = replace(word, options=tuple(option for option in word.options if " " not in option.text))
    return [simple.changed(lambda stem: forms(stem)[0]), *grammar(" ".join(rest))]
