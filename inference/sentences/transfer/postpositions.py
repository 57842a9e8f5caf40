"""The postposition for an English preposition, which depends on the words on both sides of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from inference.sentences.transfer.clause import Clause
from inference.sentences.transfer.referents import is_animate
from inference.sentences.transfer.tables import ENGLISH, GOVERNED, WORDS

if TYPE_CHECKING:
    from spacy.tokens import Token


def postposition(preposition: Token, noun: Token, clause: Clause) -> str | None:
    """Nothing where the oblique case is enough, and None for a preposition that is not known."""
    word, head = preposition.norm_, preposition.head
    if marker := GOVERNED.get(f"{head.lemma_} {word}") or GOVERNED.get(f"{head.norm_} {word}"):
        return "को" if marker == "O" else marker
    if preposition.dep_ == "agent" and is_animate(noun):
        word = "agent"
    elif word == "at" and (noun.like_num or noun.ent_type_ == "TIME") and noun.lemma_ not in ENGLISH["days"]:
        return "" if noun.norm_ == "o'clock" else "बजे"
    elif word in ("on", "at", "in") and noun.lemma_ in (*ENGLISH["days"], "morning"):
        return "" if noun.lemma_ == "morning" else "को"
    elif word == "to" and head.lemma_ in ENGLISH["motion"]:
        return "के पास" if is_animate(noun) else ""
    elif word == "with" and not is_animate(noun):
        word = "by"
    elif word == "for" and noun.lemma_ in ENGLISH["periods"] and "perfect" in clause.aspect:
        word = "since"
    return WORDS["postpositions"].get(word)
