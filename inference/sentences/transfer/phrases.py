"""Noun, adjective, adverb and postpositional phrases, with their agreement and case."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from inference.sentences.base import Basis
from inference.sentences.transfer import inflection
from inference.sentences.transfer.clause import Clause
from inference.sentences.transfer.fallback import word_by_word
from inference.sentences.transfer.inflection import NEUTRAL, Agreement, adjective
from inference.sentences.transfer.postpositions import postposition
from inference.sentences.transfer.referents import Referents, counted
from inference.sentences.transfer.tables import DETERMINERS, ENGLISH, PRONOUNS, SENSES, WORDS
from inference.sentences.transfer.tree import children, is_finite, is_verb, objects_of
from inference.sentences.transfer.words import Word, grammar, kept, look_up, whole

if TYPE_CHECKING:
    from spacy.tokens import Token

_BEFORE_NOUN = ("predet", "det", "poss", "quantmod", "advmod", "nummod", "amod", "nmod", "compound")
_BEFORE_ADJECTIVE = ("advmod", "npadvmod", "amod", "nummod", "neg", "xcomp")
_POSSESSIVES = ("mine", "yours", "his", "hers", "ours", "theirs")
# The form of a verb that describes a noun, by its English tag.
_PARTICIPLES = {"VBN": "आ हुआ", "VBG": "ता हुआ"}


@dataclass
class Phrases:
    """The phrases of one clause."""

    referents: Referents
    clause: Clause
    # Translates a verb that is not finite, with its own parts, in a form that verbs.governed knows.
    verbal: Callable[[Token, str, Agreement], list[Word]]
    # Clauses found inside phrases, which follow the verb.
    postponed: list[Token] = field(default_factory=list)
    unplaced: list[Token] = field(default_factory=list)

    def _dependents(self, token: Token) -> list[Token]:
        """Those that the clause has not taken for itself."""
        clause = self.clause
        taken = {*clause.verbs, *clause.prepositions, *clause.around, *(t for ts in clause.parts.values() for t in ts)}
        free = [] if clause.copula and token == clause.verb else [each for each in token.children if each not in taken]
        return [child for child in free if child.norm_ != "not" and child.dep_ not in ("case", "preconj")]

    def nominal(self, token: Token, oblique: bool = False) -> list[Word]:
        if is_finite(token):
            self.postponed.append(token)
            return grammar(PRONOUNS["this"][oblique])
        if is_verb(token):
            return self.verbal(token, "ने" if oblique else "ना", NEUTRAL)
        own, measured = self.referents.own_agreement(token), counted(token)
        before, head, after = [], self._bare_nominal(token, own, oblique), []
        for child in self._dependents(token):
            if measured and measured in (child, *child.children):
                head += self.nominal(measured, oblique)
            elif child.dep_ in _BEFORE_NOUN:
                before += [] if child == self.referents.compound(token) else self._modifier(child, own, oblique)
            elif child.dep_ == "prep" and objects_of(child):
                before[:0] = self._attribute(child, own, oblique)
            elif child.dep_ in ("acl", "relcl") and not is_finite(child):
                before[:0] = self.verbal(child, _PARTICIPLES.get(child.tag_, "ने के लिए"), own)
            elif child.dep_ in ("conj", "appos"):
                after += self.nominal(child, oblique)
            else:
                (before if child.i < token.i else after).extend(self._other(child))
        return before + head + after

    def _bare_nominal(self, token: Token, own: Agreement, oblique: bool) -> list[Word]:
        referents = self.referents
        if token.norm_ in DETERMINERS and (counted(token) or token.norm_ not in PRONOUNS):
            return self._determiner(token, own, oblique)
        if token.norm_ in _POSSESSIVES:
            owned = referents.agreement(self.clause.subject) if self.clause.subject != token else NEUTRAL
            return [whole(referents.pronoun(token)[1], token), *grammar(adjective("का", owned, oblique))]
        if token.norm_ in PRONOUNS:
            return [whole(referents.pronoun(token)[oblique], token)]
        word = referents.head(token)
        # A name does not inflect, and nor does a measure: दो साल से, तीन कप चाय.
        is_measure = counted(token) or (token.lemma_ in ENGLISH["periods"] and children(token, "nummod"))
        if token.pos_ in ("PROPN", "NUM") or word.key == "occasions/noun":
            return [word]
        if word.basis == Basis.UNKNOWN and not own.plural:
            return [word]

        def inflect(noun: str) -> str:
            feminine = own.feminine if noun == word.text and not is_measure else referents.lexicon.is_feminine(noun)
            if is_measure:
                return inflection.noun(noun, Agreement(feminine, token.tag_ == "NNS" and not feminine))
            return inflection.noun(noun, own._replace(feminine=feminine), oblique=oblique)

        return [word.changed(inflect)]

    def _modifier(self, token: Token, noun: Agreement, oblique: bool) -> list[Word]:
        if token.dep_ == "poss":
            return self._possessor(token, noun, oblique)
        if token.norm_ in DETERMINERS:
            return self._graded(token, self._determiner(token, noun, oblique), noun, oblique)
        if token.dep_ in ("compound", "nmod", "nummod"):
            return self.nominal(token)
        return self.adverbial(token) if token.dep_ in ("advmod", "quantmod") else self._adjectival(token, noun, oblique)

    def _possessor(self, token: Token, owned: Agreement, oblique: bool) -> list[Word]:
        honoured = token.head.lemma_ in ENGLISH["honoured"]
        genitive = grammar(adjective("का", owned, oblique or honoured))
        is_predicate = token.head in self.clause.parts["Sc"]
        if not is_predicate and self.referents.is_reflexive(token, self.clause.subject):
            return [whole(PRONOUNS["myself"][1], token), *genitive]
        if token.norm_ in PRONOUNS:
            return [whole(self.referents.pronoun(token)[1], token), *genitive]
        return self.nominal(token, oblique=True) + genitive

    def _determiner(self, token: Token, noun: Agreement, oblique: bool) -> list[Word]:
        if token.norm_ in ("a", "an") and (self.clause.negative or token.head.lemma_ in ENGLISH["felt"]):
            return []
        # The noun that a relative clause picks out is "that" one.
        picked = token.norm_ == "the" and any(map(is_finite, children(token.head, "relcl")))
        forms = DETERMINERS["that" if picked else token.norm_]
        return grammar(adjective(forms[(2 * noun.plural + oblique) % len(forms)], noun, oblique), token)

    def _attribute(self, preposition: Token, noun: Agreement, oblique: bool) -> list[Word]:
        if preposition.norm_ != "of":
            return self._postpositional(preposition)
        among = preposition.head.pos_ in ("NUM", "PRON", "DET", "ADJ")
        marker = "में से" if among else adjective("का", noun, oblique)
        return self.nominal(objects_of(preposition)[0], oblique=True) + grammar(marker, preposition)

    def complement(self, token: Token, described: Agreement) -> list[Word]:
        describes = token.pos_ in ("ADJ", "ADV") or token.dep_ == "acomp" or bool(self.clause.copula)
        return self._adjectival(token, described) if describes and token.norm_ not in PRONOUNS else self.nominal(token)

    def _adjectival(self, token: Token, noun: Agreement, oblique: bool = False) -> list[Word]:
        lexicon = self.referents.lexicon
        if token.norm_ in DETERMINERS:
            head = self._determiner(token, noun, oblique)
        elif token.norm_ == "old" and children(token, "npadvmod"):
            head = grammar(adjective("का", noun, oblique), token)
        elif token.pos_ == "VERB" and not lexicon.senses(token.norm_, "adjective"):
            form = "habitual" if token.tag_ == "VBG" else "perfective"
            agreement = noun._replace(plural=noun.plural or oblique)
            head = [look_up(lexicon, token, "verb").changed(lambda stem: inflection.verb(stem, form, agreement))]
            head += grammar(adjective("हुआ", agreement))
        else:
            is_graded = token.tag_ in ("JJR", "JJS") and token.norm_ not in SENSES["adjective"]
            word = look_up(lexicon, token, "adjective", token.lemma_ if is_graded else token.norm_)
            head = [word.changed(lambda text: adjective(text, noun, oblique)) if word.options[0].probability else word]
        return self._graded(token, head, noun, oblique)

    def adverbial(self, token: Token) -> list[Word]:
        lexicon, clause = self.referents.lexicon, self.clause
        if is_verb(token):
            return self.verbal(token, {"VBG": "ते हुए", "VBN": "ने पर"}.get(token.tag_, "ने के लिए"), NEUTRAL)
        if token.norm_ == "how" and clause.verb.lemma_ == "be":
            return grammar(adjective("कैसा", self.referents.agreement(clause.subject)), token)
        if token.norm_ in WORDS["questions"]:
            return self._graded(token, grammar(WORDS["questions"][token.norm_], token))
        if is_verb(token.head) and token.norm_ in WORDS["after_verbs"]:
            return grammar(WORDS["after_verbs"][token.norm_], token)
        if token.pos_ in ("NOUN", "PROPN", "PRON", "NUM") and token.norm_ not in SENSES["adverb"]:
            return self.nominal(token, oblique=True)
        word, root = look_up(lexicon, token, "adverb", token.norm_), token.norm_.removesuffix("ly")
        if word.basis == Basis.UNKNOWN and lexicon.senses(root, "adjective"):
            return self._graded(token, [look_up(lexicon, token, "adjective", root), *grammar("ढंग से")])
        # "Easily" is "with ease": आसानी से.
        with_noun = root != token.norm_ and lexicon.is_noun(word.text) and token.norm_ not in SENSES["adverb"]
        return self._graded(token, [word, *grammar("से" if with_noun else "")])

    def _graded(self, token: Token, head: list[Word], noun: Agreement = NEUTRAL, oblique: bool = False) -> list[Word]:
        """An adjective or an adverb with what depends on it."""
        before, after = [], []
        for child in self._dependents(token):
            if child.norm_ == "how":
                before += grammar(adjective("कितना", noun, oblique), child)
            elif child.dep_ in _BEFORE_ADJECTIVE:
                before += self.adverbial(child)
            elif child.dep_ == "prep" and objects_of(child):
                before[:0] = self._postpositional(child)
            elif child.dep_ == "conj":
                after += self.adverbial(child) if child.pos_ == "ADV" else self._adjectival(child, noun, oblique)
            elif child.dep_ != "det":
                after += self._other(child)
        superlative = token.tag_ in ("JJS", "RBS") and token.norm_ not in ("most", "at least")
        return before + grammar("सबसे" if superlative else "") + head + after

    def _other(self, token: Token) -> list[Word]:
        if token.dep_ == "cc":
            return grammar(WORDS["conjunctions"].get(token.norm_, "और"), token)
        if token.text == "%":  # spaCy counts it as punctuation, but its number hangs on it
            return self.nominal(token)
        if token.is_punct:
            return [] if token.tag_ == "HYPH" else [kept(token)]
        if is_finite(token):
            self.postponed.append(token)
            return []
        self.unplaced.append(token)
        return word_by_word(self.referents.lexicon, token.subtree)

    def _postpositional(self, preposition: Token) -> list[Word]:
        return [word for words in self.object_and_postposition(preposition) for word in words]

    def object_and_postposition(self, preposition: Token) -> tuple[list[Word], list[Word]]:
        noun = objects_of(preposition)[0]
        if noun.pos_ == "ADP" and children(noun, "pobj"):
            return self.object_and_postposition(noun)
        words = self.adverbial(noun) if noun.pos_ == "ADV" else self.nominal(noun, oblique=True)
        for child in self._dependents(preposition):
            if child.dep_ in ("advmod", "npadvmod"):
                words[:0] = self.adverbial(child)
            elif child != noun:
                words += self._other(child)
        if (marker := postposition(preposition, noun, self.clause)) is None:
            self.unplaced.append(preposition)
            return words, [look_up(self.referents.lexicon, preposition, "adverb")]
        return words, grammar(marker, preposition)
