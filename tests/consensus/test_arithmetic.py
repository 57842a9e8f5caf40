import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.consensus.reliability import NEWCOMER, Rates, Standing, estimate_rates, standing
from inference.consensus.verdicts import Outcome, Rules, Vote, judge

rates = st.builds(Rates, st.floats(0.5, 0.99), st.floats(0.01, 0.25))
votes = st.builds(
    Vote, st.integers(1, 6), st.booleans(), rates, st.sampled_from(Standing), st.integers(0, 3), st.just(False)
)
priors = st.floats(0, 1)


@given(priors, st.lists(votes, max_size=12), st.booleans(), st.integers(1, 4))
def test_only_enough_different_people_accept(prior, cast, has_dialects, least):
    verdict = judge(prior, cast, Rules(least), has_dialects=has_dialects)
    assert 0 <= verdict.probability <= 1 + 1e-9
    if verdict.outcome is Outcome.ACCEPTED:
        backers = [vote for vote in cast if vote.ticked and vote.standing != Standing.DOUBTED]
        assert len({vote.hand for vote in backers}) >= least
        assert any(vote.standing == Standing.TRUSTED for vote in backers)


@given(priors, st.lists(votes, max_size=12), st.booleans())
def test_order_and_doubted_voters_make_no_difference(prior, cast, has_dialects):
    others = [vote for vote in reversed(cast) if vote.standing != Standing.DOUBTED]
    one, other = (judge(prior, given, Rules(), has_dialects=has_dialects) for given in (cast, others))
    assert one.probability == pytest.approx(other.probability)


def test_the_odds_follow_bayes_rule():
    cast = [Vote(1, True, Rates(0.9, 0.1)), Vote(2, False, Rates(0.8, 0.2))]
    assert judge(0.5, cast, Rules()).probability == pytest.approx(2.25 / 3.25)


def test_a_flood_of_votes_overflows_nothing():
    cast = [Vote(hand, True, Rates(0.99, 0.01), dialect=hand % 50) for hand in range(2000)]
    assert judge(0.5, cast, Rules(), has_dialects=True).outcome is Outcome.ACCEPTED


@pytest.mark.parametrize(
    ("hit", "false_tick", "expected"),
    [(0.95, 0.03, "trusted"), (0.8, 0.15, "trusted"), (0.5, 0.5, "doubted"), (0.98, 0.95, "doubted")],
)
def test_rates_are_recovered_from_uncertain_references(hit, false_tick, expected):
    chance = random.Random(1)
    chances = [chance.choice([0.02, 0.3, 0.7, 0.98]) for _ in range(1000)]
    ticks = [chance.random() < (hit if chance.random() < right else false_tick) for right in chances]
    found = estimate_rates(ticks, chances)
    assert found == pytest.approx((hit, false_tick), abs=0.06)
    assert standing(found, had_a_choice=True, left_one_out=True) == expected


def test_whoever_has_never_left_an_option_out_is_not_trusted():
    assert standing(NEWCOMER, had_a_choice=True, left_one_out=False) == Standing.DOUBTED
    assert standing(NEWCOMER, had_a_choice=False, left_one_out=False) == Standing.UNTESTED
