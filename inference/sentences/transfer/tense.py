"""A clause's main verb, tense, aspect, modality and voice, from its auxiliaries and helping verbs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from inference.sentences.transfer.clause import Clause
from inference.sentences.transfer.tables import ENGLISH
from inference.sentences.transfer.tree import AUXILIARIES, SUBJECTS, children, has_to, neighbour

if TYPE_CHECKING:
    from spacy.tokens import Token

_MODALS = {"can": "can", "could": "could", "may": "may", "might": "may", "must": "must", "would": "would"}
_MODALS |= dict.fromkeys(("should", "ought", "better"), "should")


def read_verb(top: Token) -> tuple[Clause, list[Token]]:
    """The clause with no parts yet, and the dependents of all its verbs but for the auxiliaries."""
    clause, dependents = Clause(top), list(top.children)
    while found := _helped(clause.verb):
        modal, link, clause.verb = found
        clause.modal = modal or clause.modal
        dependents += [*(link.children if link != clause.verb else ()), *clause.verb.children]
        dependents = [token for token in dependents if token not in (link, clause.verb)]
    auxiliaries = [
        token
        for token in dependents
        if token.dep_ in AUXILIARIES
        or (token.norm_, neighbour(token, -1)) == ("better", "had")
        or (token.norm_, clause.modal) == ("us", "let us")
    ]
    helping = [top] if top.lemma_ == "be" and top != clause.verb else []
    _read_auxiliaries(clause, top, [token for token in auxiliaries + helping if token.tag_ != "TO"])
    return clause, [token for token in dependents if token not in auxiliaries]


def _helped(verb: Token) -> tuple[str, Token, Token] | None:
    """What a helping verb means, its dependent that leads to the main verb, and that verb."""
    for child in verb.children:
        if child.dep_ == "xcomp" and has_to(child) and not children(verb, "dobj"):
            if verb.lemma_ == "have":
                return "have to", child, child
            if verb.norm_ in ("going", "used"):
                return f"{verb.norm_} to", child, child
        if child.norm_ == "able" and (governed := children(child, "xcomp")):
            return "can", child, governed[0]
        if child.dep_ == "ccomp" and verb.lemma_ == "let" and verb.text_with_ws.lower() == "let":
            return "let us", child, child
        # The parser takes "Was the letter written?" for "was" with the subject "the letter written".
        nouns = children(verb, *SUBJECTS, "attr", "expl", "acomp")
        if verb.lemma_ == "be" and nouns == [child] and child.i > verb.i:
            for participle in children(child, "acl"):
                if participle.tag_ in ("VBN", "VBG"):
                    return "", participle, participle
    return None


def _read_auxiliaries(clause: Clause, top: Token, auxiliaries: list[Token]) -> None:
    verb, first = clause.verb, min([top, *auxiliaries], key=lambda token: token.i)
    words, lemmas = {token.norm_ for token in auxiliaries}, {token.lemma_ for token in auxiliaries}
    if first.tag_ in ("VBD", "VBN") or first.norm_ == "had":
        clause.tense = "past"
    if words & {"will", "shall"} or (clause.modal == "going to" and clause.tense == "present"):
        clause.tense, clause.modal = "future", clause.modal.removeprefix("going to")
    if modal := next((_MODALS[word] for word in _MODALS if word in words), ""):
        clause.tense, clause.modal = "present", clause.modal or modal
    if first.norm_ == "shall" and neighbour(first, 1) in ("i", "we"):
        clause.modal = "subjunctive"
    if verb.tag_ in ("VBN", "VBD") and verb.lemma_ != "be" and lemmas & {"be", "get"}:
        if verb.norm_ in ENGLISH["states_of_being"] and not children(verb, "agent"):
            clause.copula = "become" if "get" in lemmas else "be"
            clause.parts["Sc"].append(verb)
        clause.passive = not clause.copula
    perfect = "have" in lemmas and "better" not in words and (verb.norm_ != "got" or not children(verb, "dobj"))
    continuous = ("be" in lemmas and verb.tag_ == "VBG") or "being" in words
    clause.aspect = "-".join(["perfect"] * perfect + ["continuous"] * continuous) or "indefinite"
