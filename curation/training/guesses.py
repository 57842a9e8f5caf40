"""Live guesses from the serving model, for words that the dictionary lacks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from curation.pairs.models import Pair
from inference.lexicon.base import Proposal

MAX_WORDS = 200


@dataclass(frozen=True)
class Guesses:
    state: Literal["ready", "pending", "busy", "no_model"]
    by_word: dict[str, list[Proposal]] = field(default_factory=dict)


def guess(pair: Pair, spellings: Sequence[str], *, anonymous: bool, wait: float = 1.5) -> Guesses:
    return Guesses("no_model")
