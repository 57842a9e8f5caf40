"""A sentence: its clauses joined together, and word by word whatever has no place in them."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from inference.sentences.transfer.analysis import SUBJECTS, Clause, children, is_finite, is_verb, read_clause
from inference.sentences.transfer.fallback import word_by_word
from inference.sentences.transfer.generator import Ordered, generate
from inference.sentences.transfer.lexicon import Lexicon
from inference.sentences.transfer.phrases import Phrases
from inference.sentences.transfer.rules import RuleSet
from inference.sentences.transfer.scripts import URDU_CODE
from inference.sentences.transfer.tables import ENGLISH, WORDS
from inference.sentences.transfer.words import Word, grammar, kept
from inference.sentences.base import Basis
from inference.text import word_key

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

# Past this length a parse is seldom right, and may be too deep to walk.
MAX_TOKENS = 80
# How a sentence was translated, from best to worst.
METHODS = ("grammar", "clauses", "words")
_JOINING = WORDS["questions"] | WORDS["conjunctions"]


class Sentence:
    def __init__(self, span: Span, lexicon: Lexicon, rules: RuleSet) -> None:
        self.span, self.lexicon, self.rules = span, lexicon, rules
        usual = lexicon.language == URDU_CODE if lexicon.learned.polite is None else lexicon.learned.polite
        self.polite = usual or any(token.norm_ in ("please", "sir", "madam") for token in span)
        self.clauses: list[Ordered] = []
        self.finite_clauses = 0
        self.unplaced: list[Token] = []
        self.words = _tidied(self._words())

    @property
    def method(self) -> str:
        return "words" if self.unplaced else "clauses" if self.finite_clauses > 1 else "grammar"

    def _words(self) -> list[Word]:
        span, root = self.span, self.span.root
        marks = [kept(token) for token in span[-1:] if token.is_punct]
        whole = word_key(span[: len(span) - len(marks)].text)
        if " " in whole and whole in self.lexicon.entries:
            return [Word(span.text, tuple(self.lexicon.senses(whole, "adverb"))), *marks]
        if whole in WORDS["interjections"]:
            return grammar(WORDS["interjections"][whole] or "कृपया", root) + marks
        if len(span) <= MAX_TOKENS and is_verb(root) and " " not in root.norm_:
            return self._finite(root, question=span[-1].text == "?")
        if len(span) > MAX_TOKENS or root.pos_ not in ("NOUN", "PROPN", "ADJ"):
            return self._loose(root)
        # A bare phrase, as in a title, is built like one inside a clause.
        phrases = self._phrases(Clause(root))
        self.unplaced.append(root)
        words = phrases.complement(root, phrases.agreement(root))
        return words + [word for token in phrases.postponed for word in self._beside(token, phrases.clause)]

    def _loose(self, token: Token) -> list[Word]:
        self.unplaced.append(token)
        return word_by_word(self.lexicon, self.span if token == self.span.root else token.subtree)

    def _phrases(self, clause: Clause) -> Phrases:
        def verbal(verb: Token, link: str) -> list[Word]:
            inner = read_clause(verb)
            inner.subject, inner.type, inner.passive = inner.subject or clause.subject, "statement", False
            inner.around = [token for token in inner.around if token.dep_ != "mark"]
            return self._clause(inner, link)

        return Phrases(self.lexicon, clause, self.polite, verbal)

    def _finite(self, verb: Token, before: Clause | None = None, *, question: bool = False) -> list[Word]:
        self.finite_clauses += 1
        clause = read_clause(verb, before, question=question)
        if verb.dep_ == "ccomp" and not is_finite(verb) and clause.subject:
            clause.modal = "subjunctive"
        return self._clause(clause)

    def _clause(self, clause: Clause, link: str = "") -> list[Word]:
        phrases = self._phrases(clause)
        at = len(self.clauses)
        ordered = generate(phrases, self.rules, link)
        self.clauses.insert(at, ordered)
        self.unplaced += phrases.unplaced
        before, after = grammar("चलो" if clause.modal == "let us" else ""), []
        for token in sorted({*clause.around, *phrases.postponed}, key=lambda token: token.i):
            words = self._beside(token, clause)
            # A condition or a time comes first, and the main clause answers it with तो.
            if token.dep_ == "advcl" and words and words[0].text in ("अगर", "जब"):
                before += words + grammar("तो")
            elif token.i < clause.verb.i and token not in phrases.postponed:
                before += words
            else:
                after += words
        return before + ordered.words + after

    def _beside(self, token: Token, clause: Clause) -> list[Word]:
        """What stands before or after a clause."""
        if token.is_punct:
            return [kept(token)]
        if token.dep_ == "intj" or token.norm_ in ("please", "right"):
            found = WORDS["interjections"].get(token.norm_)
            return self._loose(token) if found is None else grammar(found, token)
        if token.norm_ in _JOINING and not is_verb(token):
            return grammar(_JOINING[token.norm_], token)
        if token.dep_ == "npadvmod":
            return self._phrases(clause).nominal(token)
        if not is_verb(token):
            return self._loose(token)
        question = self.span[-1].text == "?" and token.dep_ == "conj" and clause.type == "wh"
        words = self._finite(token, clause if token.dep_ in ("conj", "dep") else None, question=question)
        if token.dep_ == "relcl" and not any(
            word.tag_.startswith("W") or word.norm_ == "that" for word in token.subtree
        ):
            return grammar("जो") + words
        reported = token.dep_ in ("ccomp", "acl", "pcomp", *SUBJECTS) and (
            token.i > token.head.i or token.dep_ in SUBJECTS
        )
        if reported and words:
            return grammar("कि") + words[words[0].text in ("कि", "अगर") :]
        return words


def _tidied(words: list[Word]) -> list[Word]:
    """Reordering strands commas: at the start, before तो, or beside another mark."""
    words = [word for word in words if word.text]
    kept_words: list[Word] = []
    for word, following in zip(words, [*words[1:], None], strict=True):
        stranded = (
            not kept_words or not following or following.text in (",", "।", "?", "!") or kept_words[-1].text == "तो"
        )
        if word.text != "," or not stranded:
            opened = (
                kept_words and kept_words[-1].options[0].basis == Basis.KEPT and kept_words[-1].text in ("(", "“", "-")
            )
            kept_words.append(replace(word, space_before="") if opened else word)
    return kept_words
