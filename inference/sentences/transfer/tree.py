"""Questions about a word's place in a dependency parse."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
AUXILIARIES = ("aux", "auxpass")


def children(token: Token, *relations: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in relations]


def is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX") or any(child.tag_ != "TO" for child in children(token, *AUXILIARIES))


def is_finite(token: Token) -> bool:
    first = next(iter(children(token, *AUXILIARIES)), token)
    return is_verb(token) and first.tag_ in ("VBD", "VBZ", "VBP", "MD")


def has_to(verb: Token) -> bool:
    return any(child.tag_ == "TO" for child in verb.lefts)


def neighbour(token: Token, step: int) -> str:
    return token.nbor(step).norm_ if 0 <= token.i + step < len(token.doc) else ""


def with_particle(verb: Token) -> str:
    return " ".join([verb.lemma_, *(each.norm_ for each in children(verb, "prt") if not children(each, "pobj"))])


def objects_of(preposition: Token) -> list[Token]:
    """In "Who are you going with?" the parser hangs the preposition's object on the verb."""
    stranded = children(preposition.head, "pobj") if preposition.dep_ == "prep" and is_verb(preposition.head) else []
    return children(preposition, "pobj", "pcomp") or stranded


def phrase_of(token: Token) -> list[Token]:
    """Its words, without the clauses inside it."""
    return [token, *(word for child in token.children if not is_verb(child) for word in phrase_of(child))]


def antecedent(token: Token) -> Token | None:
    """The noun that a relative pronoun stands for."""
    if token.norm_ not in ("who", "whom", "whose", "which", "that") or token.dep_ == "det":
        return None
    verb = next((each for each in token.ancestors if is_finite(each)), token)
    return verb.head if verb.dep_ == "relcl" and verb.head.i < token.i < verb.i else None
