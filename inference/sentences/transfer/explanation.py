"""How a line was translated, in a form that JSON can hold and a page can show."""

from collections.abc import Callable, Sequence
from typing import Any

from inference.sentences.base import Translated
from inference.sentences.transfer.generator import Ordered
from inference.sentences.transfer.sentences import METHODS, Sentence
from inference.sentences.transfer.words import Word

Writer = Callable[[Sequence[Word]], Translated]


def explain(sentences: Sequence[Sentence], write: Writer) -> dict[str, Any]:
    """A line's method is the worst of its sentences'."""
    return {
        "method": max((sentence.method for sentence in sentences), key=METHODS.index, default=METHODS[0]),
        "sentences": [
            {
                "text": sentence.span.text,
                "method": sentence.method,
                "parse": [
                    {"word": token.norm_, "tag": token.tag_, "relation": token.dep_, "head": token.head.norm_}
                    for token in sentence.span
                    if not token.is_punct
                ],
                "clauses": [_clause(clause, write) for clause in sentence.clauses],
            }
            for sentence in sentences
        ],
    }


def _clause(clause: Ordered, write: Writer) -> dict[str, Any]:
    return {
        "structure": clause.structure,
        "features": clause.features,
        # None where the network chose the order.
        "rule": clause.rule and clause.rule.text,
        "placements": [rule.text for rule in clause.placements],
        "parts": [
            {
                "name": name,
                "source": " ".join(dict.fromkeys(w.source for w in words if w.source)),
                "target": write(words).text,
            }
            for name, words in clause.parts.items()
        ],
    }
