"""How close translations come to references, by sacreBLEU."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from sacrebleu.metrics import BLEU, CHRF


class Scores(NamedTuple):
    """From 0 to 100. BLEU-n takes in all orders up to n, so `bleu_4` is the usual BLEU."""

    bleu_1: float
    bleu_2: float
    bleu_3: float
    bleu_4: float
    chrf: float


def score(outputs: Sequence[str], references: Sequence[Sequence[str]], tokenize: str = "intl") -> Scores:
    """Each output has one reference or more. `intl` parts words from punctuation in every script."""
    columns = list(zip_longest(*references))
    metrics = [*(BLEU(tokenize=tokenize, max_ngram_order=order, force=True) for order in range(1, 5)), CHRF()]
    return Scores(*(metric.corpus_score(outputs, columns).score for metric in metrics))
