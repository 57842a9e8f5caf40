"""The words of a translation in the making, and how they are finally written."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from inference.sentences.base import Basis, Option, Piece
from inference.sentences.transfer import inflection
from inference.sentences.transfer.lexicon import Lexicon
from inference.sentences.transfer.romanisation import romanised
from inference.sentences.transfer.scripts import SEAM, URDU_CODE, fold, written_in
from inference.sentences.transfer.tables import GRAMMAR, URDU, WORDS
from inference.sentences.transfer.transliteration import transliterated

if TYPE_CHECKING:
    from spacy.tokens import Token

GENITIVES = {"का": inflection.NEUTRAL, "के": inflection.OBLIQUE, "की": inflection.Agreement(feminine=True)}
_PARTS = {"VERB": "verb", "AUX": "verb", "ADJ": "adjective", "ADV": "adverb", "ADP": "adverb", "NUM": "number"}
_OBLIQUE_PRONOUNS = {oblique for _, oblique, _ in WORDS["pronouns"].values() if " " not in oblique} - {"सब"}
_URDU_MARKS = str.maketrans("।,?;", "۔،؟؛")


@dataclass(frozen=True)
class Word(Piece):
    # For a word from the lexicon, its "headword/part of speech".
    key: str = ""

    @property
    def text(self) -> str:
        return self.options[0].text

    def changed(self, change: Callable[[str], str]) -> Word:
        return replace(self, options=tuple(replace(option, text=change(option.text)) for option in self.options))


def grammar(text: str, source: Token | None = None) -> list[Word]:
    return [Word(source.text if source else "", (Option(word, 1, Basis.GRAMMAR),)) for word in text.split()]


def kept(token: Token) -> Word:
    closing = token.is_punct and token.i > 0 and not token.nbor(-1).whitespace_
    text = "।" if token.text == "." else token.text
    return Word(token.text, (Option(text, 1, Basis.KEPT),), "" if closing else " ")


def part_of(token: Token) -> str:
    return _PARTS.get(token.pos_, "noun")


def look_up(lexicon: Lexicon, token: Token, part: str, *headwords: str) -> Word:
    """Under the first of the headwords, the lemma and the word itself that is known, or else transliterated."""
    if not any(map(str.isalpha, token.text)) or token.like_url or token.like_email or token.text[0] in "@#":
        return kept(token)
    if token.text[0].isdigit():
        return kept(token).changed(lambda text: text.rstrip("stndrh"))
    headwords = (*headwords, token.lemma_, token.norm_)
    for headword in headwords:
        if senses := lexicon.senses(headword, part):
            return Word(token.text, tuple(senses), key=f"{headword}/{part}")
    headword = token.text if token.pos_ == "PROPN" else token.lemma_
    guess = transliterated(headword) + (" कर" if part == "verb" else "")
    return Word(headword, (Option(guess, 0, Basis.UNKNOWN),), key=f"{token.lemma_}/{part}")


def fused(words: Iterable[Word]) -> list[Word]:
    """A pronoun and its postposition become one word: मुझ को is मुझे."""
    joined: list[Word] = []
    for word in words:
        if not word.text:
            continue
        if joined and word.options[0].basis == joined[-1].options[0].basis == Basis.GRAMMAR:
            pronoun, genitive = joined[-1].text, GENITIVES.get(word.text)
            if fusion := GRAMMAR["fusions"].get(f"{pronoun} {'का' if genitive else word.text}"):
                fusion = inflection.adjective(fusion, genitive) if genitive else fusion
            elif pronoun in _OBLIQUE_PRONOUNS and (genitive or word.text in ("ने", "से", "को", "में")):
                fusion = pronoun + SEAM + word.text
            if fusion:
                joined[-1] = replace(joined[-1], options=(Option(fusion, 1, Basis.GRAMMAR),))
                continue
        joined.append(word)
    return joined


def written(words: Sequence[Word], lexicon: Lexicon, *, latin: bool = False) -> list[Piece]:
    """In the language's script and the corpus's usual spellings, or in Latin letters."""
    urdu, spellings = lexicon.language == URDU_CODE, lexicon.learned.spellings

    def spelt(option: Option) -> str:
        if option.basis == Basis.KEPT:
            mark = len(option.text) == 1
            return (
                option.text.replace("।", ".")
                if latin
                else option.text.translate(_URDU_MARKS)
                if urdu and mark
                else option.text
            )
        text = " ".join(URDU["words"].get(word, word) for word in option.text.split()) if urdu else option.text
        if latin:
            return romanised(text.replace(SEAM, " ") if urdu else text)
        return " ".join(spellings.get(fold(word), word) for word in written_in(lexicon.language, text).split())

    return [
        Piece(word.source, tuple(replace(option, text=spelt(option)) for option in word.options), word.space_before)
        for word in fused(words)
    ]
