"""Noun, adjective, adverb and postpositional phrases, with their agreement and case."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from inference.sentences.transfer import inflection
from inference.sentences.transfer.analysis import SUBJECTS, Clause, children, is_finite, is_verb, objects_of
from inference.sentences.transfer.fallback import word_by_word
from inference.sentences.transfer.inflection import NEUTRAL, OBLIQUE, Agreement
from inference.sentences.transfer.lexicon import Lexicon
from inference.sentences.transfer.tables import ENGLISH, GRAMMAR, SENSES, WORDS, listed
from inference.sentences.transfer.words import Word, grammar, kept, look_up

if TYPE_CHECKING:
    from spacy.tokens import Token

PRONOUNS, DETERMINERS = WORDS["pronouns"], WORDS["determiners"]
# By an English word and its preposition.
GOVERNED = {phrase: marker for marker, phrases in GRAMMAR["prepositions"].items() for phrase in listed(phrases)}
_BEINGS = ENGLISH["men"] | ENGLISH["women"] | ENGLISH["beings"]
_THINGS = ("this", "that", "these", "those", "what", "which", "something", "anything", "nothing", "everything", "all")
_BEFORE_NOUN = ("predet", "det", "poss", "quantmod", "advmod", "nummod", "amod", "nmod", "compound")


@dataclass
class Phrases:
    """The phrases of one clause."""

    lexicon: Lexicon
    clause: Clause
    polite: bool
    # Translates a verb that is not finite, with its own parts, in a form that predicate.governed knows.
    verbal: Callable[[Token, str], list[Word]]
    # Clauses found inside phrases, which follow the verb.
    postponed: list[Token] = field(default_factory=list)
    unplaced: list[Token] = field(default_factory=list)

    def agreement(self, token: Token | None) -> Agreement:
        """Of a noun phrase. With none, of the person addressed."""
        if token and children(token, "conj"):
            return Agreement(all(self._own_agreement(each).feminine for each in (token, *token.conjuncts)), True)
        own = self._own_agreement(token)
        return own._replace(plural=True) if token and token.lemma_ in ENGLISH["honoured"] else own

    def _own_agreement(self, token: Token | None) -> Agreement:
        if token and _is_relative(token):
            return self.agreement(_antecedent(token))
        if token and (counted := _counted(token)):
            return self.agreement(counted)
        if not token or token.norm_ in PRONOUNS:
            code = self._pronoun(token)[2]
            return Agreement("f" in code, "p" in code, int(code[0]))
        if is_verb(token):
            return NEUTRAL
        plural = token.tag_ in ("NNS", "NNPS") or token.norm_ in ("both", "many", "few", "several")
        if token.lemma_ in ENGLISH["men"] | ENGLISH["women"]:
            return Agreement(token.lemma_ in ENGLISH["women"], plural)
        if token.ent_type_ == "PERSON":
            return Agreement(token.norm_.endswith("a") or self._listed_as_feminine(token))
        return Agreement(self.lexicon.is_feminine(self._head(token).text), plural)

    def _listed_as_feminine(self, name: Token) -> bool:
        return any(entry.gender == "f" for entry in self.lexicon.entries.get(name.norm_, ()))

    def _pronoun(self, token: Token | None) -> list[str]:
        if token and _is_relative(token):
            return PRONOUNS["relative plural" if _antecedent(token).tag_ == "NNS" else "relative"]
        forms = PRONOUNS[token.norm_ if token else "you"]
        return PRONOUNS["polite you"] if self.polite and forms == PRONOUNS["you"] else forms

    def _head(self, noun: Token) -> Word:
        phrase = _listed_compound(self.lexicon, noun)
        part = "number" if noun.like_num else "adjective" if noun.pos_ == "ADJ" else "noun"
        if noun.norm_ == "one" and children(noun, "det", "amod"):
            part = "noun"
        return look_up(self.lexicon, noun, part, *([f"{phrase.norm_} {noun.lemma_}"] if phrase else []))

    def nominal(self, token: Token, marker: str = "", *, oblique: bool = False) -> list[Word]:
        """A noun phrase and its postposition."""
        return self._nominal(token, oblique or bool(marker)) + grammar(marker)

    def _nominal(self, token: Token, oblique: bool) -> list[Word]:
        if is_finite(token):
            self.postponed.append(token)
            return grammar(PRONOUNS["this"][oblique])
        if is_verb(token):
            return self.verbal(token, "ने" if oblique else "ना")
        counted = _counted(token)
        own = self._own_agreement(token)
        before, after, head = [], [], self._bare_nominal(token, own, oblique)
        for child in token.children:
            relation = child.dep_
            if counted and counted in (child, *child.children):
                head += self._nominal(counted, oblique)
            elif relation in _BEFORE_NOUN and child != _listed_compound(self.lexicon, token) and child.norm_ != "not":
                before += self._modifier(child, own, oblique)
            elif relation == "prep" and children(child, "pobj", "pcomp"):
                before[:0] = self._attribute(child, own, oblique)
            elif relation in ("acl", "relcl") and not is_finite(child) and child != self.clause.verb:
                participle = "आ हुआ" if child.tag_ == "VBN" else "ने वाला" if child.tag_ == "VBG" else "ने के लिए"
                before[:0] = self.verbal(child, participle)
            elif relation in ("conj", "appos"):
                after += self._nominal(child, oblique)
            else:
                after += self._other(child)
        return before + head + after

    def _bare_nominal(self, token: Token, own: Agreement, oblique: bool) -> list[Word]:
        if token.norm_ in DETERMINERS and (_counted(token) or token.norm_ not in PRONOUNS):
            return self._determiner(token, own, oblique)
        if token.norm_ in ("mine", "yours", "hers", "ours", "theirs", "his"):
            owned = self.agreement(self.clause.subject) if self.clause.subject != token else NEUTRAL
            return grammar(f"{self._pronoun(token)[1]} {inflection.adjective('का', owned)}", token)
        if token.norm_ in PRONOUNS:
            word, *_ = grammar("_", token)
            return [word.changed(lambda _: self._pronoun(token)[oblique])]
        word = self._head(token)
        if token.pos_ in ("PROPN", "NUM") or not word.key:
            return [word]
        # A measure stays singular after a number: दो साल से.
        measure = token.lemma_ in ENGLISH["periods"] and children(token, "nummod")
        return [
            word.changed(
                lambda noun: (
                    inflection.noun(
                        noun,
                        own._replace(feminine=own.feminine if noun == word.text else self.lexicon.is_feminine(noun)),
                        oblique=oblique and not measure,
                    )
                    if not (measure and own.feminine)
                    else noun
                )
            )
        ]

    def _modifier(self, token: Token, noun: Agreement, oblique: bool) -> list[Word]:
        if token.dep_ == "poss":
            genitive = inflection.adjective(
                "का", self.agreement(token.head) if not token.head.conjuncts else noun, oblique
            )
            if self._is_reflexive(token):
                return [*(word.changed(lambda _: "अपने आप") for word in grammar("_", token)), *grammar(genitive)]
            owner = grammar(self._pronoun(token)[1], token) if token.norm_ in PRONOUNS else self._nominal(token, True)
            return owner + grammar(genitive)
        if token.norm_ in DETERMINERS:
            degree = [word for child in token.children for word in self.adverbial(child)]
            return degree + self._determiner(token, noun, oblique)
        if token.dep_ in ("compound", "nmod", "nummod"):
            return self._nominal(token, False)
        return self.adverbial(token) if token.dep_ in ("advmod", "quantmod") else self.adjectival(token, noun, oblique)

    def _determiner(self, token: Token, noun: Agreement, oblique: bool) -> list[Word]:
        forms = DETERMINERS[token.norm_]
        if token.norm_ in ("a", "an") and (self.clause.negative or token.head.lemma_ in ENGLISH["felt"]):
            return []
        form = forms[(2 * noun.plural + oblique) % len(forms)]
        return grammar(inflection.adjective(form, noun, oblique), token)

    def _is_reflexive(self, possessive: Token) -> bool:
        """अपना stands for a possessor who is the subject."""
        subject = self.clause.subject
        if (
            possessive.tag_ != "PRP$"
            or (subject and subject.is_ancestor(possessive))
            or self.clause.verb.lemma_ == "be"
        ):
            return False
        if not subject or subject.norm_ in PRONOUNS:
            return self._pronoun(subject) == self._pronoun(possessive)
        own, owner = self._own_agreement(subject), self._own_agreement(possessive)
        same = own.plural if owner.plural else own == owner and (is_animate(subject) or possessive.norm_ == "its")
        return same and possessive.norm_ in ("his", "her", "its", "their")

    def _attribute(self, preposition: Token, noun: Agreement, oblique: bool) -> list[Word]:
        if preposition.norm_ != "of":
            return self.postpositional(preposition)
        among = preposition.head.pos_ in ("NUM", "PRON", "DET", "ADJ")
        return self.nominal(objects_of(preposition)[0], "में से" if among else inflection.adjective("का", noun, oblique))

    def complement(self, token: Token, described: Agreement) -> list[Word]:
        if token.pos_ in ("ADJ", "ADV") or token.dep_ == "acomp" or token.tag_ == "VBN":
            return self.adjectival(token, described)
        return self._nominal(token, False)

    def adjectival(self, token: Token, noun: Agreement, oblique: bool = False) -> list[Word]:
        if token.norm_ in PRONOUNS:
            return self._nominal(token, oblique)
        if token.norm_ in DETERMINERS:
            head = self._determiner(token, noun, oblique)
        elif token.pos_ == "VERB" and not self.lexicon.senses(token.norm_, "adjective"):
            form = "habitual" if token.tag_ == "VBG" else "perfective"
            verb = look_up(self.lexicon, token, "verb").changed(lambda stem: inflection.verb(stem, form, noun))
            head = [verb, *grammar(inflection.adjective("हुआ", noun, oblique))]
        else:
            word = look_up(
                self.lexicon,
                token,
                "adjective",
                *([] if token.tag_ in ("JJR", "JJS") and token.norm_ != "better" else [token.norm_]),
            )
            head = [word.changed(lambda text: inflection.adjective(text, noun, oblique)) if word.key else word]
        return self._graded(token, head, lambda other: self.adjectival(other, noun, oblique), noun)

    def adverbial(self, token: Token) -> list[Word]:
        if is_verb(token):
            return self.verbal(token, "ते हुए" if token.tag_ == "VBG" else "ने के लिए")
        if token.norm_ in WORDS["questions"]:
            if token.norm_ == "how" and self.clause.verb.lemma_ == "be":
                return grammar(inflection.adjective("कैसा", self.agreement(self.clause.subject)), token)
            return grammar(WORDS["questions"][token.norm_], token)
        if token.norm_ == "too" and token.dep_ == "advmod" and is_verb(token.head):
            return grammar("भी", token)
        if token.pos_ in ("NOUN", "PROPN", "PRON", "NUM") and token.norm_ not in SENSES["adverb"]:
            return self.nominal(token, oblique=True)
        word = look_up(self.lexicon, token, "adverb", token.norm_)
        adjective = token.norm_.removesuffix("ly")
        if not word.options[0].probability and self.lexicon.senses(adjective, "adjective"):
            return self._graded(
                token, [look_up(self.lexicon, token, "adjective", adjective), *grammar("ढंग से")], self.adverbial
            )
        return self._graded(token, [word], self.adverbial)

    def _graded(
        self, token: Token, head: list[Word], conjunct: Callable[[Token], list[Word]], noun: Agreement = NEUTRAL
    ) -> list[Word]:
        """An adjective or adverb with what depends on it."""
        before, after = [], []
        for child in token.children:
            if child.norm_ == "how":
                before += grammar(inflection.adjective("कितना", noun), child)
            elif child.dep_ in ("advmod", "npadvmod", "amod", "nummod", "neg") and child.norm_ != "not":
                before += self.adverbial(child)
            elif child.dep_ == "prep" and children(child, "pobj", "pcomp") and child not in self.clause.prepositions:
                before[:0] = self.postpositional(child)
            elif child.dep_ == "conj":
                after += conjunct(child)
            elif child.dep_ == "xcomp" and child not in (*self.clause.chain, *self.clause.parts["Adv"]):
                before[:0] = self.adverbial(child)
            elif child.dep_ not in (*SUBJECTS, "det", "xcomp") and child not in (
                *self.clause.around,
                *self.clause.prepositions,
            ):
                after += self._other(child)
        if token.tag_ in ("JJS", "RBS") and token.norm_ != "most":
            before += grammar("सबसे")
        return before + head + after

    def _other(self, token: Token) -> list[Word]:
        if token.dep_ in ("case", "compound", "preconj") or token.norm_ == "not" or token == self.clause.verb:
            return []
        if token.dep_ in SUBJECTS and token in self.clause.parts["O"]:
            return []
        if token.dep_ == "cc":
            return grammar(WORDS["conjunctions"].get(token.norm_, "और"), token)
        if token.is_punct:
            return [kept(token)]
        if is_finite(token):
            self.postponed.append(token)
            return []
        self.unplaced.append(token)
        return word_by_word(self.lexicon, token.subtree)

    def postpositional(self, preposition: Token) -> list[Word]:
        return [word for words in self.object_and_postposition(preposition) for word in words]

    def object_and_postposition(self, preposition: Token) -> tuple[list[Word], list[Word]]:
        noun = objects_of(preposition)[0]
        if noun.pos_ == "ADP" and children(noun, "pobj"):
            return self.object_and_postposition(noun)
        marker = self._postposition(preposition, noun)
        words = self.adverbial(noun) if noun.pos_ == "ADV" else self.nominal(noun, oblique=True)
        for child in preposition.children:
            if child != noun:
                words[:0] = self.adverbial(child) if child.dep_ in ("advmod", "npadvmod") else []
                words += self._other(child) if child.dep_ not in ("advmod", "npadvmod") else []
        if marker is None:
            self.unplaced.append(preposition)
            return words, [look_up(self.lexicon, preposition, "adverb")]
        return words, grammar(marker, preposition)

    def _postposition(self, preposition: Token, noun: Token) -> str | None:
        word, head = preposition.norm_, preposition.head
        if marker := GOVERNED.get(f"{head.lemma_} {word}") or GOVERNED.get(f"{head.norm_} {word}"):
            return "को" if marker == "O" else marker
        if preposition.dep_ == "agent":
            return WORDS["postpositions"]["agent"] if is_animate(noun) else "से"
        if word == "at" and (noun.like_num or noun.norm_ == "o'clock"):
            return "बजे" if noun.like_num else ""
        if word in ("on", "at", "in") and (noun.lemma_ in ENGLISH["days"] or noun.norm_ == "morning"):
            return "" if noun.norm_ == "morning" else "को"
        if word == "to" and head.lemma_ in ENGLISH["motion"]:
            return "के पास" if is_animate(noun) else ""
        if word == "with" and not is_animate(noun):
            return "से"
        if word == "for" and noun.lemma_ in ENGLISH["periods"] and "perfect" in self.clause.aspect:
            return "से"
        return WORDS["postpositions"].get(word)


def is_animate(token: Token) -> bool:
    if token.norm_ in PRONOUNS:
        return token.norm_ not in (*_THINGS, "it")
    return token.lemma_ in _BEINGS or (token.pos_ == "PROPN" and token.ent_type_ in ("PERSON", "ORG", ""))


def is_indefinite(token: Token) -> bool:
    if token.pos_ in ("PRON", "PROPN"):
        return token.norm_ in ("what", "something", "anything", "nothing")
    return not any(c.dep_ == "poss" or c.norm_ in ("the", "this", "that", "these", "those") for c in token.children)


def _counted(token: Token) -> Token | None:
    """The noun of "a lot of books"."""
    return next(iter(children(token, "pobj")), None) if token.norm_ in DETERMINERS else None


def _listed_compound(lexicon: Lexicon, noun: Token) -> Token | None:
    """The first word of "ice cream", if the dictionary has the two together."""
    before = [child for child in children(noun, "compound", "amod") if child.i == noun.i - 1]
    return before[0] if before and f"{before[0].norm_} {noun.lemma_}" in lexicon.entries else None


def _is_relative(token: Token) -> bool:
    return (
        token.norm_ in ("who", "whom", "whose", "which", "that")
        and token.tag_.startswith("W")
        and _antecedent(token) != token
    )


def _antecedent(token: Token) -> Token:
    verb = next((each for each in token.ancestors if is_finite(each)), token)
    return verb.head if verb.dep_ == "relcl" else token
