"""From a parse to a clause: its parts, type and polarity."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from inference.sentences.transfer.clause import Clause
from inference.sentences.transfer.tables import ENGLISH, GOVERNED, WORDS
from inference.sentences.transfer.tense import read_verb
from inference.sentences.transfer.tree import (
    AUXILIARIES,
    SUBJECTS,
    children,
    has_to,
    is_finite,
    is_verb,
    neighbour,
    objects_of,
    phrase_of,
)

if TYPE_CHECKING:
    from spacy.tokens import Token

_NOUN_PHRASES = (*SUBJECTS, "dobj", "dative", "attr", "acomp", "oprd")


def read_clause(verb: Token, before: Clause | None = None, *, question: bool = False) -> Clause:
    """`before` is the clause that this one is joined to by "and" or the like."""
    clause, dependents = read_verb(verb)
    _place(clause, dependents)
    if not clause.parts["S"] and clause.verb.lemma_ == "be" and (clause.existential or is_finite(verb)):
        clause.parts["S"] = clause.parts.pop("Sc", []) or clause.parts.pop("O", [])
    _promote_object(clause)
    for at, (one, other) in enumerate(pairwise(clause.prepositions)):
        # The rules reverse the prepositional phrases, but a journey still starts at its start.
        if (one.norm_, other.norm_) == ("from", "to"):
            clause.prepositions[at : at + 2] = other, one
            break
    clause.subject = clause.one("S")
    words = [word for part in (*clause.parts.values(), clause.prepositions) for top in part for word in phrase_of(top)]
    clause.negative |= any(word.norm_ in ENGLISH["negative"] for word in words)
    auxiliaries = children(verb, *AUXILIARIES)
    if before and not clause.subject and not (auxiliaries and before.type == "imperative"):
        clause.subject = before.subject
        if not auxiliaries and verb.tag_ not in ("VBD", "VBZ"):
            clause.tense, clause.aspect, clause.modal = before.tense, before.aspect, before.modal
            clause.type = "imperative" if before.type == "imperative" else "statement"
    elif not clause.subject and verb.tag_ in ("VB", "VBP") and all(token.lemma_ == "do" for token in auxiliaries):
        clause.type = "imperative"
    if question:
        asks = any(word.tag_.startswith("W") or word.norm_.startswith(("how ", "what ")) for word in words)
        clause.type = "wh" if asks else "yes-no"
    return clause


def _place(clause: Clause, dependents: list[Token]) -> None:
    governed = []
    opening = next((token for token in dependents if token.is_alpha), None)
    for token in dependents:
        word, relation = token.norm_, token.dep_
        if word == "not" and token.head in clause.chain:
            clause.denied.append(token.head)
        elif word == "not":
            clause.negative = True
        elif relation == "expl" or (word == "there" and _follows_be(token)):
            clause.existential = True
        elif word == "please" or (token == opening and word in ("so", "yet", "whenever", "wherever")):
            clause.around.append(token)
        elif word in WORDS["questions"] and relation != "mark":
            # In "when he came" it is a conjunction.
            (clause.around if clause.verb.dep_ in ("advcl", "relcl") else clause.parts["Wh"]).append(token)
        elif relation in ("prep", "agent", "dative", "prt") and objects_of(token):
            clause.prepositions.append(token)
        elif relation in _NOUN_PHRASES and _place_noun_phrase(clause, token):
            governed += children(token, "xcomp") if token.pos_ == "ADJ" else []
        elif relation in (*AUXILIARIES, "prt") or (relation == "pobj" and children(token.head, "prep")):
            continue
        elif word in ENGLISH["times"] or (relation == "npadvmod" and token.ent_type_ != "PERSON"):
            clause.parts["Adv" if word == "home" or token.pos_ == "PRON" else "Time"].append(token)
        elif relation in ("ccomp", "xcomp") and not (is_verb(token) or clause.parts["Sc"] or clause.parts["O"]):
            clause.parts["O"], clause.parts["Sc"] = children(token, *SUBJECTS)[:1], [token]
        elif _is_governed(token, clause):
            governed.append(token)
        elif relation in ("advmod", "neg", "prep") or (relation == "advcl" and _is_participle(token)):
            clause.parts["Adv"].append(token)
        else:
            clause.around.append(token)
    clause.parts["Adv"] += governed[1:]
    if governed:
        _place_governed(clause, governed[0])


def _follows_be(there: Token) -> bool:
    """As in "How many people are there?"."""
    return neighbour(there, -1) in ("is", "are", "was", "were") and there.sent[0].norm_.startswith("how m")


def _place_noun_phrase(clause: Clause, token: Token) -> bool:
    """False if its place is taken."""
    parts, relation = clause.parts, token.dep_
    if relation == "dobj" and parts["O"] and not parts["Io"]:
        parts["Io"] = parts.pop("O")
    part = {"dobj": "O", "dative": "Io"}.get(relation) or ("S" if relation in SUBJECTS and not parts["S"] else "Sc")
    if parts[part]:
        return False
    parts[part].append(token)
    if part == "Sc" and token.pos_ in ("ADJ", "VERB"):
        clause.around += children(token, "ccomp")
        clause.prepositions += [each for each in children(token, "prep") if children(each, "pobj", "pcomp")]
    return True


def _is_participle(token: Token) -> bool:
    return is_verb(token) and not is_finite(token) and not children(token, *SUBJECTS)


def _is_governed(token: Token, clause: Clause) -> bool:
    if not is_verb(token) or is_finite(token) or token.i < token.head.i:
        return False
    if children(token, *SUBJECTS):
        return token.dep_ == "ccomp" and token.head.lemma_ not in (*ENGLISH["wishes"], "be")
    return token.dep_ in ("xcomp", "ccomp") or (token.dep_ == "advcl" and has_to(token) and not clause.parts["O"])


def _place_governed(clause: Clause, verb: Token) -> None:
    """An infinitive's object is the clause's. The object of "I told him to go" is the one who is to go."""
    parts = clause.parts
    doers = [*parts["Io"], *parts["O"], *children(verb, *SUBJECTS)]
    if len(doers) > 1 or (parts["Sc"] and children(verb, "acomp", "attr")):
        parts["Adv"].append(verb)
        return
    asked = bool(doers) and doers[0].norm_ == "what"
    parts["Io"], parts["O"] = ([], doers) if asked else (doers, [])
    clause.chain.append(verb)
    _place(clause, [each for each in verb.children if each.dep_ not in (*SUBJECTS, "mark") and each.norm_ != "how"])


def _promote_object(clause: Clause) -> None:
    """What one waits for is the object of "wait"."""
    for each in clause.prepositions:
        if each.head == clause.verbs[-1] and GOVERNED.get(f"{each.head.lemma_} {each.norm_}") == "O":
            if not clause.parts["O"]:
                clause.parts["O"] = objects_of(each)[:1]
                clause.prepositions.remove(each)
            return
