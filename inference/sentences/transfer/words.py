"""The words of a translation in the making. Those that the grammar supplies are in Devanagari for Urdu too."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from inference.sentences.base import Basis, Option, Piece
from inference.sentences.transfer.inflection import NEUTRAL, OBLIQUE, Agreement
from inference.sentences.transfer.lexicon import Lexicon
from inference.sentences.transfer.transliteration import transliterated
from inference.text import MAX_WORD_LENGTH

if TYPE_CHECKING:
    from spacy.tokens import Token

GENITIVES = {"का": NEUTRAL, "के": OBLIQUE, "की": Agreement(feminine=True)}
_ENGLISH_WORD = re.compile(r"[a-zà-ÿ][a-zà-ÿ'. -]*")
_BRITISH = ((r"(?<=..)or(?=(ite|able|ful|hood)?$)", "our"), ("ize$", "ise"), ("ter$", "tre"))


@dataclass(frozen=True)
class Word(Piece):
    # For a word from the lexicon, its "headword/part of speech".
    key: str = ""
    space_after: str = " "

    @property
    def text(self) -> str:
        return self.options[0].text

    @property
    def basis(self) -> Basis:
        return self.options[0].basis

    def changed(self, change: Callable[[str], str]) -> Word:
        """A number or a link never inflects, whatever the tagger took it for."""
        if self.basis == Basis.KEPT:
            return self
        return replace(self, options=tuple(replace(option, text=change(option.text)) for option in self.options))


def whole(text: str, source: Token | None = None) -> Word:
    return Word(source.text if source else "", (Option(text, 1, Basis.GRAMMAR),))


def grammar(text: str, source: Token | None = None) -> list[Word]:
    return [whole(word, source) for word in text.split()]


def kept(token: Token) -> Word:
    """A mark, a number or a link. A mark stays against the word that it touched."""
    clings = token.is_punct or token.is_currency
    closes = clings and token.i > 0 and not token.nbor(-1).whitespace_
    opens = clings and not token.whitespace_ and token.i + 1 < len(token.doc) and token.text not in ",.?!%"
    text = re.sub(r"(?<=\d)(st|nd|rd|th)$", "", token.text)
    return Word(token.text, (Option(text, 1, Basis.KEPT),), "" if closes else " ", space_after="" if opens else " ")


def look_up(lexicon: Lexicon, token: Token, part: str, *headwords: str) -> Word:
    """Under the first of the headwords, the lemma and the word itself that is known, or else transliterated."""
    british = (re.sub(pattern, spelling, token.lemma_) for pattern, spelling in _BRITISH)
    for headword in (*headwords, token.lemma_, token.norm_, *british):
        if senses := lexicon.senses(headword, part):
            return Word(token.text, tuple(senses), key=f"{headword}/{part}")
    if len(token) > MAX_WORD_LENGTH or token.like_url or not _ENGLISH_WORD.fullmatch(token.norm_):
        return kept(token)
    as_written = token.pos_ == "PROPN" or token.is_upper or part in ("adjective", "adverb")
    headword = token.text if as_written else token.lemma_
    guess = transliterated(headword) + (" कर" if part == "verb" else "")
    return Word(headword, (Option(guess, 0, Basis.UNKNOWN),), key=f"{[*headwords, token.lemma_][0]}/{part}")
