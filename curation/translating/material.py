"""What a pair's translators learn from, and the sentences that are kept from them for testing."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from curation.dictionary.models import Side
from curation.grammar.selectors import word_features
from curation.lookup.privacy import affixes_in, restricted_in
from curation.pairs.models import Pair
from curation.texts.models import Corpus
from curation.texts.selectors import corpora_of, counts_of, sentences_of
from curation.translating.directions import directed
from curation.translating.selectors import dictionary_of
from inference.sentences.base import Resources, SentencePair

HELD_OUT_SHARE = 0.1
MOST_HELD_OUT = 500
MOST_SENTENCES = 100_000
# Not the tokeniser, whose every improvement would change which sentences are held out.
_LETTERS = regex.compile(r"[\p{L}\p{M}]+")


class Split(NamedTuple):
    """Both in the pair's order, so that one set is held out in both directions."""

    learned: list[SentencePair]
    held_out: list[SentencePair]
    affixes: list[str]


@dataclass(frozen=True)
class Material:
    resources: Resources
    # Each held-out sentence, with all its translations.
    references: dict[str, list[str]]
    # Of both languages, to know a word's forms by when it is restricted later.
    affixes: list[str]


def split_sentences(pair: Pair) -> Split:
    """A sentence's own words decide whether it is held out, so an upload never moves a learned one into the test."""
    rows: dict[bool, list[SentencePair]] = {True: [], False: []}
    for corpus in corpora_of(pair).filter(kind=Corpus.Kind.PARALLEL):
        rows[corpus.is_corrections] += sentences_of(corpus)
    affixes = affixes_in([*rows[True], *rows[False]][:MOST_SENTENCES])
    is_restricted = restricted_in(pair, affixes)
    # A correction is a machine's output with a few words changed: as a reference it would favour that machine.
    corrections, uploaded = ([row for row in rows[kind] if not any(map(is_restricted, row))] for kind in (True, False))
    lots = {row: _lot(row[0]) for row in uploaded}
    drawn = set(sorted({lot for lot in lots.values() if lot < HELD_OUT_SHARE})[:MOST_HELD_OUT])
    held_out = sorted((row for row, lot in lots.items() if lot in drawn), key=lambda row: (lots[row], row))
    answers = {_wording(target) for _source, target in held_out}
    unseen = [row for row in corrections if _lot(row[0]) not in drawn]
    unseen += (row for row, lot in lots.items() if lot not in drawn)
    learned = [row for row in unseen if _wording(row[1]) not in answers]
    return Split(learned[:MOST_SENTENCES], held_out[:MOST_HELD_OUT], affixes)


def gather(pair: Pair, into: str) -> Material:
    learned, held_out, affixes = split_sentences(pair)
    references: dict[str, list[str]] = {}
    for sentence, translation in directed(held_out, into):
        references.setdefault(sentence, []).append(translation)
    resources = Resources(
        dictionary=dictionary_of(pair, into),
        parallel=[directed(learned, into)] if learned else [],
        texts=_texts(pair, held_out) if into == Side.TARGET else [],
        features=word_features(pair) if into == Side.TARGET else [],
    )
    return Material(resources, references, affixes)


def _texts(pair: Pair, held_out: Sequence[SentencePair]) -> list[list[str] | dict[str, int]]:
    answers = {_wording(target) for _source, target in held_out}
    return [
        counts_of(corpus)
        if corpus.kind == Corpus.Kind.COUNTS
        else [line for _source, line in sentences_of(corpus) if _wording(line) not in answers]
        for corpus in corpora_of(pair).exclude(kind=Corpus.Kind.PARALLEL)
    ]


def _wording(sentence: str) -> str:
    """The same for sentences that differ only in case, spacing, numbers or punctuation."""
    return " ".join(_LETTERS.findall(sentence.lower())) or sentence


def _lot(sentence: str) -> float:
    return int.from_bytes(hashlib.sha256(_wording(sentence).encode()).digest()[:6]) / 2**48
