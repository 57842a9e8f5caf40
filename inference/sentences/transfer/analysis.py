"""From a parse to a clause: its parts, tense, type, polarity and voice."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from inference.sentences.transfer.tables import ENGLISH, WORDS

if TYPE_CHECKING:
    from spacy.tokens import Token

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass")
_COMPLEMENTS = ("attr", "acomp", "oprd")
_MODALS = {"can": "can", "could": "could", "may": "may", "might": "may", "should": "should", "ought": "should"}
_MODALS |= {"must": "must", "would": "would", "better": "should"}


@dataclass
class Clause:
    verb: Token
    # S, Io, O, Sc, Time, Adv and Wh.
    parts: defaultdict[str, list[Token]] = field(default_factory=lambda: defaultdict(list))
    # The infinitives and gerunds under the verb, each governing the next.
    chain: list[Token] = field(default_factory=list)
    prepositions: list[Token] = field(default_factory=list)
    # What stands before or after the clause: other clauses, conjunctions, interjections, and words with no place.
    around: list[Token] = field(default_factory=list)
    tense: str = "present"
    aspect: str = "indefinite"
    type: str = "statement"
    # One of _MODALS' values, or "have to", "used to", "let us" or "subjunctive".
    modal: str = ""
    negative: bool = False
    passive: bool = False
    existential: bool = False
    # Also where it is only understood, as in the second half of "she came and sat down".
    subject: Token | None = None

    def one(self, part: str) -> Token | None:
        return self.parts[part][0] if self.parts[part] else None

    @property
    def kinds(self) -> list[str]:
        """The structure, a part at a time."""
        governed = sorted(map(kind_of, self.chain), reverse=True)
        present = {part: [part] if self.parts[part] else [] for part in ("Io", "O", "Sc")}
        return [
            "S",
            "V",
            *present["Io"],
            *governed,
            *present["O"],
            *present["Sc"],
            *["p", "PO"] * len(self.prepositions),
        ]

    @property
    def features(self) -> list[str]:
        polarity, voice = "negative" if self.negative else "affirmative", "passive" if self.passive else "active"
        flags = ["modal"] * bool(self.modal) + ["existential"] * self.existential
        return [self.tense, self.aspect, self.type, polarity, voice, *flags]


def children(token: Token, *relations: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in relations]


def is_verb(token: Token) -> bool:
    return token.pos_ in ("VERB", "AUX") or any(child.tag_ != "TO" for child in children(token, "aux", "auxpass"))


def is_finite(token: Token) -> bool:
    first = next(iter(children(token, "aux", "auxpass")), token)
    return is_verb(token) and first.tag_ in ("VBD", "VBZ", "VBP", "MD")


def kind_of(governed: Token) -> str:
    return "G" if governed.tag_ == "VBG" else "In"


def with_particle(verb: Token) -> str:
    return " ".join([verb.lemma_, *(particle.norm_ for particle in children(verb, "prt"))])


def read_clause(verb: Token, before: Clause | None = None, *, question: bool = False) -> Clause:
    """`before` is the clause that this one is joined to by "and" or the like."""
    clause = Clause(verb)
    dependents = _past_helping_verbs(clause)
    _read_tense(clause, [verb, *dependents])
    _place(clause, dependents)
    if clause.existential and not clause.parts["S"]:
        clause.parts["S"] = clause.parts.pop("Sc", []) or clause.parts.pop("O", [])
    clause.subject = clause.one("S")
    own = [word for part in (*clause.parts.values(), clause.prepositions) for token in part for word in _own(token)]
    clause.negative |= any(word.norm_ in ENGLISH["negative"] for word in own)
    helpers = [token for token in dependents if token.dep_ in ("aux", "auxpass")]
    if not clause.subject and before and not helpers:
        clause.subject, clause.type = before.subject, "imperative" if before.type == "imperative" else "statement"
        if verb.tag_ not in ("VBD", "VBZ"):
            clause.tense, clause.aspect, clause.modal = before.tense, before.aspect, before.modal
    elif not clause.subject and verb.tag_ in ("VB", "VBP") and all(token.lemma_ == "do" for token in helpers):
        clause.type = "imperative"
    elif not clause.subject and before:
        clause.subject = before.subject
    if question and any(word.tag_.startswith("W") or word.norm_.startswith(("how ", "what ")) for word in own):
        clause.type = "wh"
    elif question and verb.doc[verb.sent.end - 2].norm_ != "right":
        clause.type = "yes-no"
    return clause


def _own(token: Token) -> Iterator[Token]:
    """The words of a phrase, without the clauses inside it."""
    yield token
    for child in token.children:
        if not is_verb(child):
            yield from _own(child)


def _past_helping_verbs(clause: Clause) -> list[Token]:
    """Move the clause's verb past "have to", "be going to" and the like. Returns all their dependents."""
    dependents = list(clause.verb.children)
    while found := _helped(clause.verb):
        meaning, link, clause.verb = found
        if meaning == "passive":
            clause.passive = True
        elif meaning:
            clause.modal = meaning
        dependents = [token for token in dependents if token != link] + list(clause.verb.children)
        dependents = [token for token in dependents if token != clause.verb]
        if link != clause.verb:
            dependents += [token for token in link.children if token != clause.verb and link.dep_ == "acomp"]
    return dependents


def _helped(verb: Token) -> tuple[str, Token, Token] | None:
    """What a helping verb means, its dependent that leads to the main verb, and that verb."""
    for child in verb.children:
        if child.dep_ == "xcomp" and any(to.tag_ == "TO" for to in child.lefts) and not children(verb, "dobj"):
            if verb.lemma_ == "have":
                return "have to", child, child
            if verb.norm_ in ("going", "used"):
                return f"{verb.norm_} to", child, child
        if child.norm_ == "able" and (governed := children(child, "xcomp")):
            return "can", child, governed[0]
        if verb.lemma_ == "let" and child.dep_ == "ccomp" and verb.nbor().lower_ == "'s":
            return "let us", child, child
        # The parser takes "Was the letter written?" for "was" with the subject "the letter written".
        if verb.lemma_ == "be" and child.dep_ in (*SUBJECTS, "attr") and child.i > verb.i:
            alone = not children(verb, "expl", "acomp") and len(children(verb, *SUBJECTS, "attr")) == 1
            if alone and (participles := [each for each in children(child, "acl") if each.tag_ in ("VBN", "VBG")]):
                return "passive" if participles[0].tag_ == "VBN" else "", participles[0], participles[0]
    return None


def _read_tense(clause: Clause, tokens: list[Token]) -> None:
    top, verb = tokens[0], clause.verb
    helpers = [token for token in tokens[1:] if token.dep_ in ("aux", "auxpass") and token.tag_ != "TO"]
    first = min([top, *helpers], key=lambda token: token.i)
    words = {token.norm_ for token in helpers} | {
        "better" for token in tokens if token.norm_ == "better" == _after(first)
    }
    lemmas = {token.lemma_ for token in helpers} | ({"be"} if top.lemma_ == "be" and top != verb else set())
    if first.tag_ in ("VBD", "VBN") or first.norm_ == "had":
        clause.tense = "past"
    if words & {"will", "shall"} or (clause.modal == "going to" and clause.tense == "present"):
        clause.tense, clause.modal = "future", clause.modal.removeprefix("going to")
    if modal := next((_MODALS[word] for word in _MODALS if word in words), ""):
        clause.tense, clause.modal = "present", clause.modal or modal
    clause.passive |= verb.tag_ in ("VBN", "VBD") and bool(lemmas & {"be", "get"}) and not children(verb, "dobj")
    clause.passive |= bool(children(verb, "agent")) and verb.tag_ == "VBN"
    perfect = "have" in lemmas and "better" not in words and (verb.norm_ != "got" or not children(verb, "dobj"))
    continuous = ("be" in lemmas and verb.tag_ == "VBG") or "being" in words
    clause.aspect = "-".join(["perfect"] * perfect + ["continuous"] * continuous) or "indefinite"


def _after(token: Token) -> str:
    return token.nbor().norm_ if token.norm_ == "had" and token.i + 1 < len(token.doc) else ""


def _place(clause: Clause, dependents: list[Token]) -> None:
    parts, governed = clause.parts, []
    for token in dependents:
        relation = token.dep_
        if relation in ("aux", "auxpass", "prt") or (clause.modal == "let us" and token.norm_ == "us"):
            continue
        if token.norm_ == "better" and clause.modal == "should":
            continue
        if token.norm_ == "not":
            clause.negative = True
        elif relation == "expl":
            clause.existential = True
        elif token.norm_ == "please":
            clause.around.append(token)
        elif token.norm_ in WORDS["questions"] and relation != "mark":
            # In "when he came" it is a conjunction.
            joins = clause.verb.dep_ in ("advcl", "relcl")
            (clause.around if joins else parts["Wh"]).append(token)
        elif token.norm_ in ("so", "yet", "whenever", "wherever") and all(
            w.i >= token.i for w in dependents if w.is_alpha
        ):
            clause.around.append(token)
        elif token.norm_ in ENGLISH["times"] or (relation == "npadvmod" and token.ent_type_ != "PERSON"):
            parts["Adv" if token.norm_ == "home" or token.pos_ == "PRON" else "Time"].append(token)
        elif relation in ("advmod", "neg") or (relation in ("prep", "agent") and not objects_of(token)):
            parts["Adv"].append(token)
        elif relation in ("prep", "agent") or (relation == "dative" and children(token, "pobj")):
            clause.prepositions.append(token)
        elif relation == "pobj" and any(each.dep_ == "prep" for each in dependents):
            continue
        elif relation in SUBJECTS and not parts["S"]:
            parts["S"].append(token)
        elif relation in (*SUBJECTS, *_COMPLEMENTS) and not parts["Sc"]:
            parts["Sc"].append(token)
            governed += children(token, "xcomp") if token.pos_ == "ADJ" else []
            clause.around += children(token, "ccomp")
            clause.prepositions += filter(objects_of, children(token, "prep") if token.pos_ in ("ADJ", "VERB") else [])
        elif relation in ("dobj", "dative") and not parts["O" if relation == "dobj" else "Io"]:
            parts["O" if relation == "dobj" else "Io"].append(token)
        elif relation == "dobj" and not parts["Io"]:
            parts["Io"], parts["O"] = parts["O"], [token]
        elif relation in ("ccomp", "xcomp") and not is_verb(token) and not parts["Sc"] and not parts["O"]:
            parts["O"], parts["Sc"] = children(token, *SUBJECTS), [token]
        elif _is_governed(token, clause):
            governed.append(token)
        elif relation == "advcl" and is_verb(token) and not is_finite(token) and not children(token, *SUBJECTS):
            parts["Adv"].append(token)
        else:
            clause.around.append(token)
    parts["Adv"] += governed[1:]
    if governed:
        _place_governed(clause, governed[0])


def _is_governed(token: Token, clause: Clause) -> bool:
    if not is_verb(token) or is_finite(token):
        return False
    if children(token, *SUBJECTS):
        return token.dep_ == "ccomp" and token.i > token.head.i and token.head.lemma_ not in ENGLISH["wishes"]
    purpose = token.dep_ == "advcl" and any(to.tag_ == "TO" for to in token.lefts) and not clause.parts["O"]
    return token.dep_ == "xcomp" or (token.dep_ == "ccomp" and token.i > token.head.i) or purpose


def _place_governed(clause: Clause, verb: Token) -> None:
    """An infinitive's object is the clause's. The object of "I told him to go" is the one who is to go."""
    parts = clause.parts
    doers = [*parts["Io"], *parts["O"], *children(verb, *SUBJECTS)]
    if len(doers) > 1:
        parts["Adv"].append(verb)
        return
    asked = bool(doers) and doers[0].tag_.startswith("W")
    parts["Io"], parts["O"] = ([], doers) if asked else (doers, [])
    clause.chain.append(verb)
    _place(
        clause, [child for child in verb.children if child.dep_ not in SUBJECTS and child.norm_ not in ("how", "for")]
    )


def objects_of(preposition: Token) -> list[Token]:
    """In "Who are you going with?" the parser hangs the preposition's object on the verb."""
    return children(preposition, "pobj", "pcomp") or (
        children(preposition.head, "pobj") if is_verb(preposition.head) else []
    )
