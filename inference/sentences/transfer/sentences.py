"""A sentence: its clauses joined together, and word by word whatever has no place in them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from inference.sentences.transfer.analysis import read_clause
from inference.sentences.transfer.clause import Clause
from inference.sentences.transfer.enclosures import with_enclosures_moved
from inference.sentences.transfer.fallback import word_by_word
from inference.sentences.transfer.generator import Ordered, generate
from inference.sentences.transfer.inflection import NEUTRAL, Agreement
from inference.sentences.transfer.lexicon import Lexicon
from inference.sentences.transfer.phrases import Phrases
from inference.sentences.transfer.referents import Referents
from inference.sentences.transfer.rules import RuleSet
from inference.sentences.transfer.scripts import URDU_CODE
from inference.sentences.transfer.tables import WORDS
from inference.sentences.transfer.tree import SUBJECTS, children, is_finite, is_verb, neighbour
from inference.sentences.transfer.words import Word, grammar, kept
from inference.text import word_key

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# Past this length a parse is seldom right, and may be too deep to walk.
MAX_TOKENS = 80
# How a sentence was translated, from best to worst.
METHODS = ("grammar", "clauses", "words")
_JOINING = WORDS["questions"] | WORDS["conjunctions"]
# A clause that opens with one of these comes first, and the main clause answers it.
_ANSWERS = {"if": "तो", "when": "तो", "whenever": "तो", "after": "तो", "until": "तब तक", "unless": "तब तक"}


class Sentence:
    def __init__(self, span: Span, lexicon: Lexicon, rules: RuleSet) -> None:
        self.span, self.lexicon, self.rules = span, lexicon, rules
        usual = lexicon.language == URDU_CODE if lexicon.learned.polite is None else lexicon.learned.polite
        self.referents = Referents(lexicon, usual or any(token.norm_ in ("please", "sir", "madam") for token in span))
        self.clauses: list[Ordered] = []
        self.finite_clauses = 0
        self.unplaced: list[Token] = []
        self.words = self._words()

    @property
    def method(self) -> str:
        return "words" if self.unplaced else "clauses" if self.finite_clauses > 1 else "grammar"

    def _words(self) -> list[Word]:
        span, root = self.span, self.span.root
        marks = [kept(token) for token in span[-1:] if token.is_punct]
        text = span[: len(span) - len(marks)].text
        if " " in text and word_key(text) in self.lexicon.entries:
            return [Word(text, tuple(self.lexicon.senses(word_key(text), "adverb"))), *marks]
        if word_key(text) in WORDS["interjections"]:
            return grammar(WORDS["interjections"][word_key(text)] or "कृपया", root) + marks
        if len(span) > MAX_TOKENS or " " in root.norm_:
            self.unplaced.append(root)
            return word_by_word(self.lexicon, span)
        asks = any(token.text == "?" for token in span[-2:]) and neighbour(span[-1], -2) != ","
        words = self._finite(root, question=asks) if is_verb(root) else self._verbless(root)
        return with_enclosures_moved(self._with_nothing_lost(words), span)

    def _with_nothing_lost(self, words: list[Word]) -> list[Word]:
        """A parse that the grammar did not foresee may hide a noun from it."""
        said = {each for word in words for each in (word.source.lower(), *word.source.lower().split())}
        nouns = (token for token in self.span if token.pos_ in ("NOUN", "PROPN", "NUM") and token.is_alpha)
        lost = [token for token in nouns if said.isdisjoint((token.lower_, token.lemma_))]
        self.unplaced += lost
        end = len(words) - self.span[-1].is_punct
        return words[:end] + word_by_word(self.lexicon, lost) + words[end:]

    def _verbless(self, root: Token) -> list[Word]:
        """A bare phrase, as in a title, is built like one inside a clause."""
        if root.pos_ not in ("NOUN", "PROPN", "ADJ") or any(map(is_finite, root.lefts)):
            return [word for token in (*root.lefts, root, *root.rights) for word in self._beside(token, Clause(root))]
        self.unplaced.append(root)
        phrases = self._phrases(Clause(root))
        words = phrases.complement(root, NEUTRAL)
        return words + [word for token in phrases.postponed for word in self._beside(token, phrases.clause)]

    def _phrases(self, clause: Clause) -> Phrases:
        def verbal(verb: Token, link: str, described: Agreement) -> list[Word]:
            inner = read_clause(verb)
            inner.subject, inner.type, inner.passive = inner.subject or clause.subject, "statement", False
            inner.around = [token for token in inner.around if token.dep_ != "mark"]
            return self._clause(inner, link, described)

        return Phrases(self.referents, clause, verbal)

    def _finite(self, verb: Token, main: Clause | None = None, *, question: bool = False) -> list[Word]:
        self.finite_clauses += 1
        clause = read_clause(verb, main if verb.dep_ in ("conj", "dep") else None, question=question)
        opening = _opening(verb)
        if main and clause.subject and not is_finite(verb) and verb.dep_ in ("ccomp", "advcl"):
            clause.modal = "subjunctive"
        elif main and opening in _ANSWERS:
            # "Until it stops" is "as long as it does not stop", and "if he comes" is "if he will come".
            clause.negative ^= opening in ("until", "unless")
            if main.tense == "future" and clause.tense == "present" and not clause.modal:
                clause.tense = "future"
        return self._clause(clause)

    def _clause(self, clause: Clause, link: str = "", described: Agreement = NEUTRAL) -> list[Word]:
        phrases, at = self._phrases(clause), len(self.clauses)
        ordered = generate(phrases, self.rules, link, described)
        self.clauses.insert(at, ordered)
        self.unplaced += phrases.unplaced
        before, after = grammar("चलो" if clause.modal == "let us" else ""), []
        for token in sorted({*clause.around, *phrases.postponed}, key=lambda token: token.i):
            words = self._beside(token, clause)
            if answer := _ANSWERS.get(_opening(token)):
                before += words + grammar(answer)
            elif token.i < clause.verb.i and token not in phrases.postponed:
                before += words
            else:
                after += words
        return before + ordered.words + after

    def _beside(self, token: Token, clause: Clause) -> list[Word]:
        """What stands before or after a clause."""
        word = token.norm_
        if token.is_punct:
            return [kept(token)]
        if word in WORDS["interjections"] and (token.dep_ in ("intj", "ROOT") or word in ("please", "right")):
            return grammar(WORDS["interjections"][word], token)
        if is_verb(token):
            return self._subordinate(token, clause)
        if word in _JOINING:
            return grammar("कि" if word == "for" and not is_finite(token.head) else _JOINING[word], token)
        if token.dep_ == "npadvmod":
            return self._phrases(clause).nominal(token)
        self.unplaced.append(token)
        return word_by_word(self.lexicon, [token] if token == self.span.root else token.subtree)

    def _subordinate(self, verb: Token, main: Clause) -> list[Word]:
        words = self._finite(verb, main, question=verb.dep_ == "conj" and main.type == "wh")
        if verb.dep_ == "relcl" and not any(word.tag_[0] == "W" or word.norm_ == "that" for word in verb.subtree):
            return grammar("जो") + words
        reported = verb.dep_ in SUBJECTS or (verb.dep_ in ("ccomp", "acl", "pcomp") and verb.i > verb.head.i)
        quoted = any(mark in ('"', "“") for mark in (verb.left_edge.text, neighbour(verb.left_edge, -1)))
        return grammar("कि") + words[bool(children(verb, "mark")) :] if reported and not quoted else words


def _opening(verb: Token) -> str:
    """The first word of an adverbial clause."""
    return verb.left_edge.norm_ if verb.dep_ == "advcl" else ""
