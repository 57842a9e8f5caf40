"""English text to parsed sentences, with spaCy. Importing this does not import spaCy."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from inference.errors import InputError
from inference.sentences.transfer.preparation import prepared
from inference.sentences.transfer.tables import ENGLISH, SENSES, WORDS

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

MODEL = "en_core_web_sm"
MAX_LINE = 20_000

_CONTRACTIONS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "ca": "can", "wo": "will"}
_FIXED_PHRASES = {
    tuple(phrase.split()) for table in (*WORDS.values(), *SENSES.values()) for phrase in table if " " in phrase
}


def missing() -> str:
    """Nothing, or the line that says how to install the parser."""
    if find_spec("spacy") and find_spec(MODEL):
        return ""
    return (
        "The transfer engine needs spaCy and its English model. In LexSphere's folder, run: "
        f".venv/bin/python -m pip install -e '.[transfer]' && .venv/bin/python -m spacy download {MODEL}"
    )


@cache
def _pipeline() -> Language:
    import spacy

    return spacy.load(MODEL)


def parse(lines: Sequence[str]) -> Iterator[Doc]:
    """A token's `norm_` is its word in lower case, with contractions expanded. A fixed phrase is one token."""
    if message := missing():
        raise InputError(message)
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise InputError(
                f"Line {number:,} is longer than {MAX_LINE:,} characters. Give each paragraph a line of its own."
            )
    return map(_tidied, _pipeline().pipe(map(prepared, lines), batch_size=64))


def _tidied(doc: Doc) -> Doc:
    if doc.text.endswith(".") and "'s " in doc.text and not any(token.pos_ in ("VERB", "AUX") for token in doc):
        # "Tom's tired." was taken for a possessive.
        doc = _pipeline()(doc.text.replace("'s ", " is ", 1))
    for token in doc:
        token.norm_ = _expanded(token)
        _mend_verb(token)
        token.lemma_ = token.lemma_.lower() if token.lemma_.isalpha() else token.norm_
        if token.norm_ in ("has", "have", "had"):
            token.lemma_ = "have"
    words, start = [token.norm_ for token in doc], 0
    with doc.retokenize() as retokenizer:
        while start < len(doc):
            end = next((end for end in (start + 3, start + 2) if tuple(words[start:end]) in _FIXED_PHRASES), None)
            if end and _hangs_together(list(doc[start:end])):
                phrase = " ".join(words[start:end])
                retokenizer.merge(doc[start:end], {"NORM": phrase, "LEMMA": phrase})
                start = end - 1
            start += 1
    return doc


def _mend_verb(token: Token) -> None:
    """Forms that the tagger often mistakes: "Has it rung?", "she came and drank", "she likes swimming"."""
    head = token.head
    if token.tag_ == "VB" and any(each.dep_ == "aux" and each.lemma_ == "have" for each in token.lefts):
        tag = "VBN"
    elif token.tag_ in ("VB", "VBP") and token.dep_ == "conj" and head.tag_ == "VBD" and not token.n_lefts:
        tag = "VBD"
    elif (token.tag_, token.dep_, token.suffix_, token.n_lefts) == ("NN", "dobj", "ing", 0):
        tag = "VBG" if head.lemma_ in ENGLISH["gerund_takers"] else ""
    else:
        return
    lemmatizer: Any = _pipeline().get_pipe("lemmatizer")
    trial = _pipeline().make_doc(token.text)[0]
    trial.pos_ = "VERB"
    lemma = lemmatizer.rule_lemmatize(trial)[0]
    if tag and lemma in lemmatizer.lookups.get_table("lemma_index")["verb"] and (tag != "VBG" or lemma != token.lower_):
        token.tag_, token.pos_, token.lemma_ = tag, "VERB", lemma
        token.dep_ = "xcomp" if tag == "VBG" else token.dep_


def _hangs_together(tokens: list[Token]) -> bool:
    """The words have one head among them, or all depend on the same word."""
    outer = {token.head.i for token in tokens if token.head not in tokens or token.dep_ == "ROOT"}
    return len(outer) == 1


def _expanded(token: Token) -> str:
    # Expanded after parsing, because the parser knows "Don't you?" better than "Do not you?".
    verb = token.head
    if token.lower_ == "'d":
        return "had" if verb.tag_ == "VBN" and not any(c.lower_ in ("have", "be") for c in verb.lefts) else "would"
    if token.lower_ == "'s" and token.tag_ != "POS":
        perfect = any(child.dep_ == "dobj" or child.lower_ == "been" for child in verb.children)
        perfect = token.dep_.startswith("aux") and (verb.lower_ in ("been", "gone", "got", "come") or perfect)
        return "us" if token.pos_ == "PRON" else "has" if perfect and verb.tag_ != "VBG" else "is"
    return _CONTRACTIONS.get(token.lower_, token.lower_)
