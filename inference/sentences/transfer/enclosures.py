"""Quotation marks and brackets round a phrase go where the phrase went."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from inference.sentences.transfer.tree import is_finite
from inference.sentences.transfer.words import Word, kept

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_CLOSING = {'"': '"', "“": "”", "(": ")", "[": "]"}


def with_enclosures_moved(words: list[Word], span: Span) -> list[Word]:
    """A mark's `key` notes that it is in its place."""
    for opening, closing in _enclosures(span):
        inside = span.doc[opening.i + 1 : closing.i]
        if any(map(is_finite, inside)):
            continue  # a clause stays where it was
        others = list(words)
        for mark in opening, closing:
            stray = next((at for at, word in enumerate(others) if word.source == mark.text and not word.key), None)
            if stray is not None:
                del others[stray]
        outside = {token.lower_ for token in span if token not in inside}
        own = {form for token in inside for form in (token.lower_, token.lemma_)} - outside
        if places := [at for at, word in enumerate(others) if word.source.lower() in own]:
            first, last = places[0], places[-1] + 1
            before = replace(kept(opening), key="placed", space_before=" ", space_after="")
            after = replace(kept(closing), key="placed", space_before="", space_after=" ")
            words = [*others[:first], before, *others[first:last], after, *others[last:]]
    return words


def _enclosures(span: Span) -> Iterator[tuple[Token, Token]]:
    opened: list[Token] = []
    for token in span:
        if opened and token.text == _CLOSING[opened[-1].text]:
            yield opened.pop(), token
        elif token.text in _CLOSING:
            opened.append(token)
