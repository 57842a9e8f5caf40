import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from curation.reports.confidence import calibration_error, calibration_rows, coverage_rows
from curation.reports.estimates import FEWEST, estimate
from curation.reports.mistakes import ANOTHER_WORD, differences, mistake_rows


@pytest.mark.parametrize(("right", "total"), [(0, 20), (20, 20), (17, 23), (1500, 2000)])
def test_the_interval_is_wilsons(right, total):
    found, expected = estimate(right, total), binomtest(right, total).proportion_ci(method="wilson")
    assert (found["share"], found["low"], found["high"]) == pytest.approx((right / total, *expected), abs=1e-6)


def test_too_little_data_gives_no_figure():
    assert estimate(19, 19) == {"right": 19, "total": 19, "share": None, "low": None, "high": None}
    assert coverage_rows([(0.5, True)] * 19) == calibration_rows([(0.5, True)] * 19, "first") == []
    assert calibration_error(calibration_rows([(0.5, True)] * 199, "first")) is None


def test_coverage_and_calibration_of_a_known_model():
    outcomes = [(0.9, True)] * 90 + [(0.9, False)] * 10 + [(0.6, True)] * 20 + [(0.6, False)] * 80
    rows = coverage_rows(outcomes)
    assert [(row["coverage"], row["threshold"], row["first"]["share"]) for row in rows] == [
        (0.5, 0.9, 0.9),
        (1, 0.6, 0.55),
    ]
    assert calibration_error(calibration_rows(outcomes, "first")) == pytest.approx(0.2)


@given(st.lists(st.integers(0, 60), min_size=1, max_size=30), st.randoms(use_true_random=True))
def test_bands_hold_every_proposal_once_and_each_has_a_figure(sizes, chance):
    outcomes = [(level / 30, chance.random() < 0.5) for level, size in enumerate(sizes) for _ in range(size)]
    bands = [row["observed"] for row in calibration_rows(outcomes, "first")]
    assert sum(band["total"] for band in bands) == (len(outcomes) if len(outcomes) >= FEWEST else 0)
    assert all(band["share"] is not None for band in bands)
    # A cut through equal probabilities would put the right ones first, and flatter the model.
    for row in coverage_rows(outcomes):
        assert row["first"]["total"] == sum(probability >= row["threshold"] for probability, _ in outcomes)


@pytest.mark.parametrize(
    ("proposal", "answer", "expected"),
    [
        ("mata", "mato", {("-a", "-o")}),
        ("duduk", "duduak", {("-u-", "-ua-")}),
        ("hujan", "ujan", {("hu-", "u-")}),
        ("berita", "barito", {("-e-", "-a-"), ("-a", "-o")}),
        ("tidua", "lalok", {ANOTHER_WORD}),
    ],
)
def test_a_mistake_is_named_by_what_differs(proposal, answer, expected):
    assert differences(proposal, answer) == expected


def test_mistakes_are_measured_against_the_nearest_answer():
    wrong = [("mata", "mata", ["panon", "mato"]), ("lima", "lima", ["limo"]), ("tidur", "tidua", ["lalok"])]
    assert mistake_rows(wrong) == [{"proposed": "-a", "instead_of": "-o", "count": 2, "example": "mata: mata → mato"}]
