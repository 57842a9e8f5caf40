"""Word by word, for what the grammar cannot place."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from inference.sentences.transfer import inflection
from inference.sentences.transfer.lexicon import Lexicon
from inference.sentences.transfer.tables import WORDS
from inference.sentences.transfer.words import Word, grammar, kept, look_up

if TYPE_CHECKING:
    from spacy.tokens import Token

_PARTS = {"VERB": "verb", "AUX": "verb", "ADJ": "adjective", "ADV": "adverb", "ADP": "adverb", "NUM": "number"}
_TABLES = {
    "PRON": ("pronouns", "determiners"),
    "DET": ("determiners", "pronouns"),
    "ADP": ("postpositions", "conjunctions"),
    "INTJ": ("interjections",),
}


def word_by_word(lexicon: Lexicon, tokens: Iterable[Token]) -> list[Word]:
    return [word for token in tokens for word in _word(lexicon, token)]


def _word(lexicon: Lexicon, token: Token) -> list[Word]:
    if token.is_punct:
        return [kept(token)]
    if token.tag_ in ("TO", "POS", "EX", "MD") or (token.dep_ == "aux" and token.lemma_ != "be"):
        return grammar("का" if token.tag_ == "POS" else "", token)
    if token.norm_ == "not" or token.lemma_ == "be":
        return grammar("नहीं" if token.norm_ == "not" else "था" if token.tag_ == "VBD" else "है", token)
    for table in _TABLES.get(token.pos_, ("questions", "conjunctions", "determiners", "interjections")):
        if (found := WORDS[table].get(token.norm_)) is not None:
            return grammar(found if isinstance(found, str) else found[0], token)
    word = look_up(lexicon, token, _PARTS.get(token.pos_, "noun"))
    if word.key.endswith("/verb"):
        form = "perfective" if token.tag_ in ("VBD", "VBN") else "infinitive"
        word = word.changed(lambda stem: inflection.verb(stem, form))
    return [word]
