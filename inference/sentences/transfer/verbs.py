"""The verb and its auxiliaries, for a clause's tense, aspect, voice and mood."""

from inference.sentences.transfer.clause import Clause
from inference.sentences.transfer.inflection import (
    NEUTRAL,
    OBLIQUE,
    Agreement,
    adjective,
    copula,
    verb,
    with_plural_nasal,
)
from inference.sentences.transfer.scripts import word_set
from inference.sentences.transfer.tables import ENGLISH, GRAMMAR

COPULA, WANTED = "है", "चाहिए"
OBLIGATIONS = ("should", "must", "have to")
_COMPLETED = word_set(GRAMMAR["completed"])
_FORMS = {"न": "infinitive", "त": "habitual", "आ": "perfective"}


def is_perfective(clause: Clause, stem: str) -> bool:
    """Whether the verb tells of a finished event, so that a transitive one takes ने."""
    if stem in (COPULA, WANTED) or clause.passive or clause.type == "imperative":
        return False
    if clause.aspect == "perfect":
        return clause.modal in ("", "may", "must", "would")
    past = (clause.tense, clause.aspect, clause.modal) == ("past", "indefinite", "")
    return past and clause.verb.lemma_ not in ENGLISH["states"]


def is_obligation(clause: Clause, stem: str) -> bool:
    """The subject of one takes को. "He must be ill" and "he must have gone" only suppose."""
    supposes = clause.modal == "must" and (stem == COPULA or clause.aspect != "indefinite")
    return clause.modal in OBLIGATIONS and not supposes and not clause.passive


def finite(clause: Clause, agreement: Agreement, polite: bool, stem: str) -> list[str]:
    """The first word is a form of the stem."""
    if clause.passive:
        words = [verb(stem, "perfective", agreement), *_active(clause, "जा", agreement, polite)]
    elif stem in _COMPLETED and is_perfective(clause, stem) and not clause.negative:
        words = [stem, *_active(clause, "जा", agreement, polite)]
    else:
        words = _active(clause, stem, agreement, polite)
    return [*words[:-1], with_plural_nasal(words[-1], agreement)]


def _active(clause: Clause, stem: str, agreement: Agreement, polite: bool) -> list[str]:
    tense, aspect, modal = clause.tense, clause.aspect, clause.modal
    if stem == WANTED:
        return [WANTED, *([copula(tense, agreement)] if tense != "present" else [])]
    if stem == COPULA:
        if aspect == "indefinite" and not modal and clause.type != "imperative":
            return [copula(tense, agreement)]
        stem = "रह" if not modal or modal == "let us" else "हो"

    def form(name: str, of: str = stem) -> str:
        return verb(of, name, agreement)

    def auxiliary(tense: str = tense) -> list[str]:
        # After नहीं the present tense needs no है.
        return [] if clause.negative and tense == "present" else [copula(tense, agreement)]

    if modal == "let us":
        return [form("subjunctive")] if clause.negative else [form("habitual"), *auxiliary()]
    if modal == "subjunctive":
        return [form("subjunctive")]
    if clause.type == "imperative":
        return [form("polite" if polite else "familiar")]
    if modal == "should":
        return [form("infinitive"), WANTED, *([copula("past", agreement)] if aspect == "perfect" else [])]
    if modal in ("must", "may") and aspect != "indefinite":
        tense = "future"
    elif modal in ("must", "have to"):
        if modal == "must" or tense == "future":
            return [form("future")] if stem == "हो" and modal == "must" else [form("infinitive"), form("future", "हो")]
        return [form("infinitive"), form("perfective", "पड़") if tense == "past" else copula(tense, agreement)]
    elif modal in ("can", "could", "may"):
        if modal == "could" and clause.type == "statement":
            tense = "past"
        if tense == "future" or (tense == "past" and clause.negative and aspect == "indefinite"):
            return [form("stem"), form("future" if tense == "future" else "perfective", "सक")]
        return [form("stem"), form("habitual", "सक"), *auxiliary(tense)]
    elif modal == "would":
        return [form("perfective"), form("habitual", "हो")] if aspect == "perfect" else [form("future")]
    elif modal == "going to":
        return [verb(stem, "infinitive", OBLIQUE), adjective("वाला", agreement), *auxiliary()]
    if aspect == "continuous":
        return [form("stem"), form("perfective", "रह"), copula(tense, agreement)]
    if aspect == "perfect-continuous":
        return [form("habitual"), form("perfective", "रह"), copula(tense, agreement)]
    if aspect == "perfect":
        return [form("perfective"), copula(tense, agreement)]
    if tense == "future":
        return [form("future")]
    if tense == "past" and not modal and (clause.passive or is_perfective(clause, stem)):
        return [form("perfective")]
    return [form("habitual"), *auxiliary()]


def governed(stem: str, link: str, agreement: Agreement = NEUTRAL) -> list[str]:
    """A verb that is not finite. `link` is its ending and any words after it, as in "ने के लिए"."""
    ending, *after = link.split()
    stem = "हो" if stem == COPULA else "चाह" if stem == WANTED else stem
    agreement = OBLIQUE if ending.endswith("े") else agreement
    return [
        verb(stem, _FORMS[ending[0]], agreement),
        *(adjective(word, agreement) if word == "हुआ" else word for word in after),
    ]
