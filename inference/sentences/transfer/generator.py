"""A clause in Hindustani: the case of each part, what the verb agrees with, and the order that the rules give."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from inference.sentences.transfer import verbs
from inference.sentences.transfer.clause import kind_of
from inference.sentences.transfer.inflection import NEUTRAL, Agreement, adjective
from inference.sentences.transfer.phrases import Phrases
from inference.sentences.transfer.predicate import NO_SUBJECT, Predicate, predicate_of
from inference.sentences.transfer.referents import is_animate, is_indefinite
from inference.sentences.transfer.rules import FURTHER_PARTS, Rule, RuleSet, numbered
from inference.sentences.transfer.tree import children
from inference.sentences.transfer.words import GENITIVES, Word, grammar, look_up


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


def generate(phrases: Phrases, rules: RuleSet, link: str = "", described: Agreement = NEUTRAL) -> Ordered:
    """With a `link`, the clause's verb is not finite: it takes that form, and agrees with what is `described`."""
    builder = _Builder(phrases)
    parts = builder.noun_phrases() | builder.verb_phrases(link, described)
    structure, features = (
        phrases.clause.structure,
        phrases.clause.features + ["close-object"] * builder.has_close_object,
    )
    if rule := rules.rule_for(structure, features):
        order = list(rule.order)
    else:
        # Most sentences never need scikit-learn, which is slow to import.
        from inference.sentences.transfer.network import network_for

        order = network_for(rules).order(structure, features)
    order, placements = rules.completed(order, [part for part in FURTHER_PARTS if parts.get(part)], features)
    return Ordered(structure, features, {part: parts.get(part, []) for part in order}, rule, placements)


class _Builder:
    def __init__(self, phrases: Phrases) -> None:
        self.phrases, self.clause, self.referents = phrases, phrases.clause, phrases.referents
        self.object = self.clause.one("O")
        self.predicates = [predicate_of(self.referents.lexicon, self.clause, verb) for verb in self.clause.verbs]
        self.main, self.last = self.predicates[0], self.predicates[-1]
        # An intransitive verb already says what the English passive does: "was born" is पैदा हुआ.
        self.passive = self.clause.passive and not self.main.is_intransitive
        self.feeling = self._feeling()
        self.subject_marker, self.object_marker = self._subject_marker(), self._object_marker()
        self.agreement = self._agreement()
        # The "it" of "it is easy to swim" stands for nothing.
        subject = self.clause.one("S")
        self.empty_it = bool(subject and subject.norm_ == "it" and self.main.stem == verbs.COPULA and self.clause.chain)

    @property
    def has_close_object(self) -> bool:
        bare = self.object and not self.object_marker and is_indefinite(self.object)
        return bool(bare) or self.object_marker in GENITIVES

    def _feeling(self) -> Agreement | None:
        """Where "I am afraid" has to be "to me is fear", that noun's agreement."""
        subject, complement, lexicon = self.clause.subject, self.clause.one("Sc"), self.referents.lexicon
        if not (subject and complement and self.main.word.text == verbs.COPULA and is_animate(subject)):
            return None
        word = look_up(lexicon, complement, "adjective", complement.norm_)
        is_noun = complement.pos_ in ("ADJ", "VERB") and lexicon.is_noun(word.text)
        return Agreement(lexicon.is_feminine(word.text)) if is_noun else None

    def _subject_marker(self) -> str:
        clause, main = self.clause, self.main
        if main.subject_marker or self.feeling:
            return main.subject_marker or "को"
        if verbs.is_obligation(clause, main.stem) and (not clause.subject or is_animate(clause.subject)):
            return "को"
        if clause.passive:
            return (main.addressee_marker if self.object or clause.chain else main.object_marker) * self.passive
        has_object = bool(self.object or clause.chain or clause.parts["Io"] or children(clause.verb, "ccomp"))
        return "ने" if verbs.is_perfective(clause, main.stem) and main.takes_ne(has_object=has_object) else ""

    def _object_marker(self) -> str:
        object_, last = self.object, self.last
        if not object_ or last.object_marker:
            return last.object_marker if object_ else ""
        if last.subject_marker or self.clause.parts["Io"] or last.stem == verbs.COPULA:
            return ""
        if is_animate(object_) and (object_.pos_ != "NOUN" or not is_indefinite(object_)):
            return last.addressee_marker
        return "को" if object_.norm_ == "it" or (self.clause.parts["Sc"] and not self.clause.chain) else ""

    def _agreement(self) -> Agreement:
        """The verb agrees with the first of its subject, its object and its own noun that has no postposition."""
        clause, subject = self.clause, self.clause.subject
        if clause.modal == "let us":
            return Agreement(plural=True, person=1)
        if not self.subject_marker:
            # In "this is my book" it is the book.
            named = clause.one("Sc") if subject and subject.norm_ in ("it", "this", "that") else None
            if not subject and clause.type != "imperative":
                return NEUTRAL
            return self.referents.agreement(named if named and named.pos_ == "NOUN" else subject)
        # It reaches through an infinitive with no postposition: मैंने हिंदी सीखनी शुरू की.
        reached = next((each for each in self.predicates if each.noun_agreement or each.link != "ना"), self.last)
        if reached is self.last and self.object and not self.object_marker:
            return self.referents.agreement(self.object)._replace(person=3)
        return self.feeling or reached.noun_agreement or NEUTRAL

    def noun_phrases(self) -> dict[str, list[Word]]:
        clause, phrases = self.clause, self.phrases
        parts = {
            part: [word for token in clause.parts[part] for word in phrases.adverbial(token)]
            for part in ("Time", "Adv", "Wh")
        }
        markers = {"Io": self.main.addressee_marker, "O": self.object_marker}
        if self.subject_marker != NO_SUBJECT and not self.empty_it:
            markers["S"] = adjective("का", self.agreement) if self.subject_marker == "का" else self.subject_marker
        for part, marker in markers.items():
            if token := clause.one(part):
                parts[part] = phrases.nominal(token, oblique=bool(marker)) + grammar(marker)
        if complement := clause.one("Sc"):
            described = self.object if self.object and not clause.chain else clause.subject
            parts["Sc"] = phrases.complement(complement, self.feeling or self.referents.agreement(described))
        names = (numbered([kind] * len(clause.prepositions)) for kind in ("PO", "p"))
        for preposition, noun, marker in zip(clause.prepositions, *names, strict=True):
            parts[noun], parts[marker] = phrases.object_and_postposition(preposition)
        return parts

    def verb_phrases(self, link: str, described: Agreement) -> dict[str, list[Word]]:
        clause, parts = self.clause, {}
        names = numbered(map(kind_of, clause.chain))
        for name, verb, above, below in zip(names, clause.chain, self.predicates, self.predicates[1:], strict=False):
            form = "ना" if self.empty_it and above is self.main else above.link
            agreement = self.agreement if form == "ता" or self.subject_marker else NEUTRAL
            parts[name] = _inflected(below, partial(verbs.governed, link=form, agreement=agreement))
            parts[name][below.is_conjunct : below.is_conjunct] = grammar("न" if verb in clause.denied else "")
        if link:
            words = _inflected(self.main, partial(verbs.governed, link=link, agreement=described))
        else:
            voiced = replace(clause, passive=self.passive)
            words = _inflected(self.main, partial(verbs.finite, voiced, self.agreement, self.referents.polite))
        parts["Vn"], parts["V"] = words[: self.main.is_conjunct], words[self.main.is_conjunct :]
        if clause.negative:
            wish = link or clause.modal in ("let us", "subjunctive")
            parts["Neg"] = grammar("न" if wish else "मत" if clause.type == "imperative" else "नहीं")
        parts["Q"] = grammar("क्या" if clause.type == "yes-no" else "")
        return parts


def _inflected(predicate: Predicate, forms: Callable[[str], list[str]]) -> list[Word]:
    """Only the senses that are built like the chosen one stay as its alternatives."""
    word, (first, *rest) = predicate.word, forms(predicate.stem)
    if predicate.is_conjunct:
        alike = tuple(option for option in word.options if option.text.endswith(f" {predicate.stem}"))
        noun = replace(word, options=alike).changed(lambda text: text.rpartition(" ")[0])
        return [noun, *grammar(" ".join([first, *rest]))]
    simple = replace(word, options=tuple(option for option in word.options if " " not in option.text))
    return [simple.changed(lambda stem: forms(stem)[0]), *grammar(" ".join(rest))]
