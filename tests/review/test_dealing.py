import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from curation.dictionary.models import Example, Word
from curation.pairs.models import Dialect
from curation.review.models import Answer, Card, Task, Vote
from curation.review.services import Outcome, Submission, Tick, Typed, deal, refresh, submit
from curation.wordlists.services import want_words
from tests.helpers import add_translations, make_member
from tests.review.crowd import accepted, card_for, propose, reply, statuses, work


def headwords(cards):
    return [card.headword for card in cards]


def propose_ranked(pair, count):
    translations = propose(pair, [(f"kata{n}", f"kato{n}", 0.8) for n in range(count)])
    for rank, translation in enumerate(translations):
        Word.objects.filter(pk=translation.source_id).update(commonness=6 - rank / 5)
    refresh(pair, [translation.source_id for translation in translations])
    return {f"kata{n}": [f"kato{n}"] for n in range(count)}


def test_common_words_go_first_and_nearly_settled_ones_before_them(pair):
    propose_ranked(pair, 6)
    first, second, third = (make_member(pair) for _ in range(3))
    assert headwords(deal(pair, first, 2)) == ["kata0", "kata1"]
    cards = deal(pair, second, 2)
    assert headwords(cards) == ["kata2", "kata3"]
    submit(pair, second, reply(cards[1], ["kato3"]))
    Task.objects.update(leased_until=timezone.now())
    assert headwords(deal(pair, third, 2)) == ["kata3", "kata0"]


def test_nothing_left_is_true_for_this_person_and_an_old_card_stays_answerable(pair):
    truth = propose_ranked(pair, 3)
    offline, online = make_member(pair), make_member(pair)
    held = deal(pair, offline, 10)
    assert len(work(online, truth)) == 3
    assert deal(pair, online) == []

    Card.objects.update(dealt_at=timezone.now() - timedelta(days=30))
    assert deal(pair, offline) == held
    assert deal(pair, offline, have=[card.id for card in held]) == []
    assert {submit(pair, offline, reply(card, truth[card.headword])).outcome for card in held} == {Outcome.SAVED}
    assert len(accepted(pair)) == 3


def test_a_word_comes_back_only_with_what_is_new(pair):
    propose(pair, [("air", "aia", 0.6), ("air", "ayir", 0.4)])
    first, second = make_member(pair), make_member(pair)
    submit(pair, first, Submission("none", card_for(first, "air").id))
    assert deal(pair, first) == []
    submit(pair, second, Submission(card=card_for(second, "air").id, typed=[Typed("aie")]))
    assert deal(pair, second) == []
    assert [card.options for card in deal(pair, first)] == [["aie"]]


def test_a_card_has_its_sense_an_example_and_shuffled_options(pair):
    translations = propose(pair, [("bisa", word, 0.3) for word in ("biso", "bisa", "racun")])
    Word.objects.filter(pk=translations[0].source_id).update(sense="venom")
    Example.objects.create(word=translations[0].source, text="Ular itu punya bisa.", translation="Ula tu punyo biso.")
    cards = [deal(pair, make_member(pair), chance=random.Random(seed))[0] for seed in range(4)]
    assert {(card.sense, card.example) for card in cards} == {("venom", "Ular itu punya bisa.")}
    assert len({tuple(card.options) for card in cards}) > 1


def test_restricted_words_are_on_no_card_not_even_one_dealt_before(pair):
    add_translations(pair, [("harimau", "inyiak")])
    secret, taboo, *_ = propose(pair, [("mantra", "manto", 0.9), ("air", "pantang", 0.5), ("air", "aia", 0.5)])
    Example.objects.create(word=taboo.source, text="Air untuk mantra.")
    early = make_member(pair)
    assert "pantang" in card_for(early, "air").options
    Word.objects.filter(key__in=["mantra", "pantang", "inyiak"]).update(restricted=True)
    refresh(pair, [secret.source_id, taboo.source_id])
    for member in (early, make_member(pair)):
        cards = deal(pair, member)
        assert headwords(cards) == ["air"]
        assert not {"pantang", "inyiak"} & set(cards[0].options)
        assert cards[0].example == ""


@pytest.mark.parametrize("said", [{"kind": "no_word"}, {"kind": "report", "reason": "A name"}])
def test_two_speakers_take_a_word_out_of_the_queue_and_an_undo_returns_it(pair, said):
    want_words(pair, ["salju"])
    for _ in range(2):
        member = make_member(pair)
        answer = Submission(card=card_for(member, "salju").id, **said)
        submit(pair, member, answer)
    assert deal(pair, make_member(pair)) == []
    submit(pair, member, Submission("undo", undoes=answer.id))
    assert headwords(deal(pair, make_member(pair))) == ["salju"]


def test_a_skip_is_no_vote(pair):
    propose_ranked(pair, 1)
    member = make_member(pair)
    submit(pair, member, Submission("skip", card_for(member, "kata0").id))
    assert deal(pair, member) == []
    assert not Vote.objects.exists()


def test_deleting_a_pair_takes_its_answers_along(pair):
    work(make_member(pair), propose_ranked(pair, 2))
    pair.delete()
    assert not Answer.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_many_tabs_at_once_lose_nothing_and_count_nothing_twice(pair):
    truth = propose_ranked(pair, 8)
    members = [make_member(pair) for _ in range(3)]

    def tab(member):
        outcomes = []
        while cards := deal(pair, member, 4):
            for card in cards:
                ticked = [Tick(place) for place, word in enumerate(card.options) if word in truth[card.headword]]
                typed = [Typed("samo"), Typed("sarupo")][:: 1 if member.pk % 2 else -1]
                outcomes.append(submit(pair, member, Submission(card=card.id, ticked=ticked, typed=typed)).outcome)
        connection.close()
        return outcomes

    with ThreadPoolExecutor(6) as pool:
        outcomes = [outcome for said in pool.map(tab, members * 2) for outcome in said]
    assert set(outcomes) <= {Outcome.SAVED, Outcome.DUPLICATE}
    assert outcomes.count(Outcome.SAVED) == Answer.objects.count() == Card.objects.filter(turns=1).count()
    assert {(word, right[0]) for word, right in truth.items()} <= accepted(pair)
    live = statuses(pair)
    refresh(pair, Word.objects.values_list("pk", flat=True))
    assert statuses(pair) == live


def test_a_new_dialect_has_cards_before_the_worker_has_planned_for_it(pair, monkeypatch):
    monkeypatch.setattr("curation.review.jobs.FEW_WORDS", 1)
    propose_ranked(pair, 3)
    for name in ("north", "south"):
        member = make_member(pair, dialect=Dialect.objects.create(pair=pair, name=name))
        assert len(deal(pair, member)) == 3
    assert pair.jobs.filter(state="queued").exists()
