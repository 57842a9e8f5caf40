import pytest

from curation.dictionary.models import Origin, Translation, Word
from curation.pairs.models import Dialect
from curation.review.models import Vote
from curation.review.services import Outcome, Submission, deal, submit
from tests.helpers import add_translations, make_member, run_jobs
from tests.review.crowd import accepted, card_for, propose, reply, statuses, work


def word(spelling, side="target"):
    return Word.objects.get(spelling=spelling, side=side).pk


def everything(pair):
    """All that an undo must put back."""
    return [
        list(pair.words.order_by("pk").values()),
        list(pair.translations.order_by("pk").values_list("source", "target", "status", "votes_for", "votes_against")),
        list(Origin.objects.order_by("pk").values()),
        list(Vote.objects.order_by("pk").values()),
    ]


@pytest.fixture
def quarrel(pair):
    """One speaker spells it aia, and another aie."""
    translations = propose(pair, [("air", "aia", 0.5), ("air", "aie", 0.5)])
    work(make_member(pair), {"air": ["aia"]})
    work(make_member(pair), {"air": ["aie"]})
    return translations


def test_a_dispute_is_shown_decided_for_a_dialect_and_undone(pair, desk, quarrel):
    aia = quarrel[0]
    assert [row["target"]["spelling"] for row in desk.get("disputed/")] == ["aia", "aie"]
    evidence = desk.get(f"words/{aia.source_id}/")["cases"]
    assert [sorted(vote["ticked"] for vote in case["votes"]) for case in evidence] == [[False, True]] * 2

    before, coast = everything(pair), Dialect.objects.create(pair=pair, name="coast")
    decision = desk.post(f"translations/{aia.pk}/decide/", decision="accepted", dialects=[coast.pk])
    assert (accepted(pair), list(aia.dialects.all())) == ({("air", "aia")}, [coast])
    overruled = desk.post(f"translations/{aia.pk}/decide/", decision="rejected")
    assert "later change" in desk.undo(decision, 400)["detail"]
    desk.undo(overruled)
    desk.undo(decision)
    desk.undo(decision, 400)
    assert everything(pair) == before
    assert not aia.dialects.exists()
    assert [event["is_undone"] for event in desk.get("history/")] == [None, None, True, True]


def test_merged_spellings_pool_their_votes_even_a_late_one(pair, desk, quarrel):
    late = make_member(pair)
    card, before = card_for(late, "air"), everything(pair)
    desk.undo(desk.post(f"words/{word('aie')}/merge/", into=word("aia")))
    assert everything(pair) == before

    desk.post(f"words/{word('aie')}/merge/", into=word("aia"))
    assert statuses(pair) == {("air", "aia"): "accepted", ("air", "aie"): "rejected"}
    desk.post(f"words/{word('aia')}/merge/", 400, into=word("aie"))
    desk.post(f"words/{word('aia')}/merge/", 400, into=word("air", "source"))
    submit(pair, late, reply(card, ["aie"]))
    assert Translation.objects.values_list("votes_for", "votes_against").get(pk=quarrel[0].pk) == (3, 0)


def test_editing_a_headword_into_another_merges_them_with_their_cards(pair, desk):
    propose(pair, [("aer", "aia", 0.7), ("aer", "aer", 0.3)])
    add_translations(pair, [("air", "banyu")])
    work(make_member(pair), {"aer": ["aia"]})
    late = make_member(pair)
    card, before = card_for(late, "aer"), everything(pair)
    desk.undo(desk.post(f"words/{word('aer', 'source')}/", method="patch", spelling="Air"))
    assert everything(pair) == before

    desk.post(f"words/{word('aer', 'source')}/", method="patch", spelling="Air")
    assert submit(pair, late, reply(card, ["aia"])).outcome == Outcome.SAVED
    assert accepted(pair) == {("air", "aia")}
    assert "aer" not in [card.headword for card in deal(pair, make_member(pair))]


def test_an_added_translation_is_accepted_and_leaves_no_trace_when_undone(pair, desk, quarrel):
    before = everything(pair)
    added = desk.post(f"words/{quarrel[0].source_id}/translations/", spelling="ayia")
    assert accepted(pair) == {("air", "ayia")}
    desk.undo(added)
    assert everything(pair) == before


@pytest.mark.parametrize("at_once", [400, 1])
def test_respelling_does_what_its_preview_showed(pair, desk, monkeypatch, at_once):
    monkeypatch.setattr("curation.moderation.previews.FEW_WORDS", at_once)
    add_translations(pair, [("ular", "Oela"), ("batu", "batoe"), ("batu", "batu"), ("toe", "ko"), ("kuku", "koekoe")])
    before = everything(pair)
    preview = desk.post("respell/", old="oe", new="u")
    shown = {(row["old"], row["new"], row["merges"]) for row in preview["effect"]["examples"]}
    assert shown == {("Oela", "Ula", False), ("batoe", "batu", True), ("koekoe", "kuku", False)}
    assert everything(pair) == before

    desk.apply(preview)
    desk.apply(preview, 400)
    run_jobs()
    known = {link for link, status in statuses(pair).items() if status == "imported"}
    assert known == {("ular", "Ula"), ("batu", "batu"), ("toe", "ko"), ("kuku", "kuku")}
    assert Word.objects.get(spelling="Ula").key == "ula"
    desk.undo(desk.get("history/")[0])
    assert everything(pair) == before


def test_respelling_copes_with_chains_places_and_stale_previews(pair, desk):
    add_translations(pair, [("satu", "ba"), ("dua", "baa"), ("tiga", "ada-ada")])
    desk.apply(desk.post("respell/", old="a", new="aa", place="end"))
    assert set(statuses(pair)) == {("satu", "baa"), ("dua", "baaa"), ("tiga", "adaa-adaa")}
    assert "empty" in desk.post("respell/", 400, old="baa", new="")["detail"]
    stale = desk.post("respell/", old="b", new="p", place="start")
    add_translations(pair, [("empat", "bo")])
    assert "have changed" in desk.apply(stale, 400)["detail"]


def test_reports_reach_moderators_who_keep_or_drop_the_word(pair, desk):
    (name,) = propose(pair, [("jakarta", "jakarta", 0.9)])
    for reason in ("A name", "A city"):
        member = make_member(pair)
        submit(pair, member, Submission("report", card_for(member, "jakarta").id, reason=reason))
    assert [report["reason"] for report in desk.get("reported/")[0]["reports"]] == ["A name", "A city"]
    dropped = desk.post(f"words/{name.source_id}/reports/", keep_asking=False)
    assert (desk.get("reported/"), deal(pair, make_member(pair))) == ([], [])
    desk.undo(dropped)
    desk.post(f"words/{name.source_id}/reports/", keep_asking=True)
    assert (desk.get("reported/"), len(deal(pair, make_member(pair)))) == ([], 1)


def test_restricting_a_word_takes_it_off_the_cards_and_survives_a_merge(pair, desk, quarrel):
    desk.post(f"words/{word('aie')}/restrict/", restricted=True)
    assert [row["spelling"] for row in desk.get("restricted/")] == ["aie"]
    assert card_for(make_member(pair), "air").options == ["aia"]
    desk.post(f"words/{word('aie')}/merge/", into=word("aia"))
    assert [row["spelling"] for row in desk.get("restricted/")] == ["aia", "aie"]


def test_imported_pairs_are_confirmed_only_by_speakers_who_were_asked(pair, desk):
    add_translations(pair, [("air", "aia"), ("apa", "siapo"), ("batu", "batu")])
    truth = {"air": ["aia"], "apa": ["apo"], "batu": ["batu"]}
    first = make_member(pair)
    assert deal(pair, first) == []
    desk.post("imports/")
    desk.post("imports/", 400)
    work(first, truth)
    assert [statuses(pair)[link] for link in [("air", "aia"), ("apa", "siapo")]] == ["imported", "imported"]
    work(make_member(pair), truth)
    assert accepted(pair) == {("air", "aia"), ("apa", "apo"), ("batu", "batu")}
    assert statuses(pair)["apa", "siapo"] == "rejected"
