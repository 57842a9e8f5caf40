"""The last step: joining pronouns to postpositions, tidying punctuation, and choosing the script."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from inference.sentences.base import Basis, Option, Piece, Translated
from inference.sentences.transfer.inflection import adjective
from inference.sentences.transfer.lexicon import Lexicon
from inference.sentences.transfer.romanisation import romanised
from inference.sentences.transfer.scripts import SEAM, URDU_CODE, fold, written_in
from inference.sentences.transfer.tables import GRAMMAR, PRONOUNS, URDU
from inference.sentences.transfer.words import GENITIVES, Word

_JOINING_PRONOUNS = {oblique for _, oblique, _ in PRONOUNS.values() if " " not in oblique} - {"सब", "किसी"}
_URDU_MARKS = {".": "۔", ",": "،", "?": "؟", ";": "؛"}


def written(words: Sequence[Word], lexicon: Lexicon, *, latin: bool = False) -> Translated:
    """In the language's script and the corpus's usual spellings, or in Latin letters."""
    urdu, spellings = lexicon.language == URDU_CODE, lexicon.learned.spellings
    marks = {} if latin else _URDU_MARKS if urdu else {".": "।"}

    def spelt(option: Option) -> str:
        if option.basis == Basis.KEPT:
            return marks.get(option.text, option.text)
        text = option.text
        if urdu:
            text = " ".join(URDU["words"].get(word, word) for word in text.replace(SEAM, " ").split())
        if latin:
            return romanised(text)
        return " ".join(spellings.get(fold(word), word) for word in written_in(lexicon.language, text).split())

    pieces: list[Piece] = []
    space = ""
    for word in fused(_without_stray_commas(words)):
        options = tuple(replace(option, text=spelt(option)) for option in word.options)
        if len(pieces) == 1 and pieces[0].source.isdigit() and word.text == ".":
            options = word.options  # it numbers an item of a list
        pieces.append(Piece(word.source, options, word.space_before and space))
        space = word.space_after
    return Translated(tuple(pieces))


def fused(words: Iterable[Word]) -> list[Word]:
    """A pronoun and its postposition become one word: मुझ को is मुझे."""
    joined: list[Word] = []
    for word in words:
        if joined and word.basis == joined[-1].basis == Basis.GRAMMAR and (text := _fusion(joined[-1].text, word.text)):
            joined[-1] = replace(joined[-1], options=(Option(text, 1, Basis.GRAMMAR),))
        elif word.text:
            joined.append(word)
    return joined


def _fusion(pronoun: str, marker: str) -> str:
    if marker in GENITIVES and (fusion := GRAMMAR["fusions"].get(f"{pronoun} का")):
        return adjective(fusion, GENITIVES[marker])
    joins = pronoun in _JOINING_PRONOUNS and marker in (*GENITIVES, "ने", "से", "को", "में")
    return GRAMMAR["fusions"].get(f"{pronoun} {marker}", pronoun + SEAM + marker if joins else "")


def _without_stray_commas(words: Sequence[Word]) -> list[Word]:
    """Reordering strands them: at the start, after तो, or before another mark."""
    texts = [".", *(word.text for word in words), "."]
    return [
        word
        for word, before, after in zip(words, texts, texts[2:], strict=False)
        if word.text != "," or (before not in (".", "?", "!", "तो", "तक") and after not in (",", ".", "?", "!"))
    ]
