from collections import Counter

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from inference.consensus.agreement import ordinal_alpha
from inference.sentences.scores import score


def alpha(units):
    return ordinal_alpha(Counter(map(tuple, units)))


def test_alpha_matches_krippendorffs_worked_example():
    # Four observers and twelve units, with gaps: "Computing Krippendorff's alpha-reliability" (2011).
    units = ["111", "2232", "3333", "3333", "2222", "1234", "4444", "1121", "2222", "555", "11", "3"]
    assert alpha([list(map(int, unit)) for unit in units]) == pytest.approx(0.815, abs=0.001)


def test_alpha_is_undefined_without_two_ratings_or_two_values():
    assert alpha([]) is alpha([[1], [5]]) is alpha([[4, 4], [4, 4], [1]]) is None
    assert alpha([[1, 1], [5, 5]]) == 1


@given(st.lists(st.lists(st.integers(1, 5), max_size=4), max_size=12))
def test_alpha_depends_only_on_the_order_of_the_scale(units):
    turned = alpha([[-(value**3) for value in unit] for unit in units])
    assert turned == pytest.approx(alpha(units))


def test_scores_are_sacrebleus_with_any_number_of_references():
    outputs = ["वह रोज़ घर जाता है।", "the cat sat on a mat"]
    references = [["वह रोज़ घर जाती है।"], ["a cat sat there", "the cat sat on the mat"]]
    columns = [[references[0][0], references[1][0]], [None, references[1][1]]]
    scores = score(outputs, references)
    assert scores.bleu_4 == sacrebleu.corpus_bleu(outputs, columns, tokenize="intl").score
    assert scores.chrf == sacrebleu.corpus_chrf(outputs, columns).score
    # Eleven of twelve tokens match, the danda among them.
    assert scores.bleu_1 == pytest.approx(100 * 11 / 12)
    assert scores.bleu_1 > scores.bleu_2 > scores.bleu_3 > scores.bleu_4
