import pytest

from curation.pairs.people import add_guest
from curation.review.models import Answer
from curation.review.services import deal
from tests.helpers import make_member, run_jobs
from tests.review.crowd import accepted, propose, work

TRUTH = {"air": ["aia"], "apa": ["apo"], "dua": ["duo"]}


@pytest.fixture
def words(pair):
    propose(pair, [(word, right[0], 0.8) for word, right in TRUTH.items()])


@pytest.fixture
def speakers(pair, words):
    members = [make_member(pair), make_member(pair)]
    for member in members:
        work(member, TRUTH)
    return members


@pytest.mark.parametrize("at_once", [400, 1])
def test_a_new_policy_recomputes_as_previewed(pair, desk, speakers, monkeypatch, at_once):
    monkeypatch.setattr("curation.moderation.previews.FEW_WORDS", at_once)
    monkeypatch.setattr("curation.review.jobs.FEW_WORDS", at_once)
    unchanged, stricter = desk.post("policy/"), desk.post("policy/", min_speakers=3)
    assert (stricter["job"] is None) == (at_once == 400)
    run_jobs()
    assert desk.get(f"previews/{unchanged['id']}/")["effect"]["total"] == 0
    assert desk.get(f"previews/{stricter['id']}/")["effect"]["moves"] == [
        {"old": "accepted", "new": "proposed", "count": 3}
    ]
    assert len(accepted(pair)) == 3

    desk.apply(stricter)
    run_jobs()
    assert (accepted(pair), desk.get("policy/")["min_speakers"]) == (set(), 3)
    work(make_member(pair), TRUTH)
    assert len(accepted(pair)) == 3


@pytest.mark.parametrize("bad", [{"min_speakers": 0}, {"confidence": 1}, {"confidence": "NaN"}, {"audit_share": -1}])
def test_a_senseless_policy_is_refused(desk, bad):
    desk.post("policy/", 400, **bad)


def test_votes_are_removed_and_restored_with_a_preview_and_none_is_lost(pair, desk, speakers):
    path, answers = f"speakers/{speakers[0].pk}/votes/", Answer.objects.count()
    for remove, left in [(True, 0), (False, 3)]:
        preview = desk.post(path, remove=remove)
        assert (preview["effect"]["total"], len(accepted(pair))) == (3, 3 - left)
        desk.apply(preview)
        assert (len(accepted(pair)), Answer.objects.count()) == (left, answers)


def test_a_deleted_account_leaves_an_anonymous_voter(pair, desk, speakers):
    speakers[0].user.delete()
    assert desk.post("policy/")["effect"]["total"] == 0
    assert desk.get("speakers/")[0]["name"] == "Deleted account"
    assert len(desk.get(f"speakers/{speakers[0].pk}/answers/")) == 3


def test_guests_and_shared_phones_are_seen_and_a_guest_counts_once_vouched_for(pair, desk, words):
    facilitator, stranger = make_member(pair), make_member(pair)
    elder = add_guest(facilitator, "elder", None)
    for member, phone in [(facilitator, "one"), (elder, "one"), (stranger, "two")]:
        deal(pair, member, device=phone)
    work(facilitator, TRUTH)
    work(elder, TRUTH, typist=facilitator)
    records = [(row["counts_as"], row["shares_phone"], row["answered"]) for row in desk.get("speakers/")]
    assert records == [(facilitator.pk, True, 3), (facilitator.pk, True, 3), (stranger.pk, False, 0)]
    assert (accepted(pair), len(desk.get("uncertain/"))) == (set(), 3)
    desk.post(f"speakers/{elder.pk}/vouch/", is_vouched=True)
    assert len(accepted(pair)) == 3
