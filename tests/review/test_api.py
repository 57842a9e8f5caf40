from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.pairs.people import add_guest
from curation.review.models import Answer, Card, Voter
from tests.helpers import add_translations, api_for, make_member
from tests.review.crowd import accepted, propose


@pytest.fixture
def words(pair):
    propose(pair, [("air", "aia", 0.6), ("air", "ayir", 0.3), ("apa", "apo", 0.9)])


class Phone:
    def __init__(self, member):
        self.api, self.url = api_for(member), f"/api/v1/pairs/{member.pair.slug}/"

    def deal(self, **asked):
        return self.api.post(self.url + "cards/", asked).json()

    def tick(self, headword, spelling, **asked):
        card = next(card for card in self.deal(**asked)["cards"] if card["headword"] == headword)
        return {"id": str(uuid4()), "card": card["id"], "ticked": [{"option": card["options"].index(spelling)}]}

    def send(self, *answers):
        results = self.api.post(self.url + "answers/", {"answers": answers}).json()["results"]
        return [result["outcome"] for result in results]


def test_retries_second_tabs_and_undos_each_count_once(pair, words):
    phone = Phone(make_member(pair))
    answer = phone.tick("air", "aia")
    other_tab, again = answer | {"id": str(uuid4())}, answer | {"id": str(uuid4())}
    undo = {"id": str(uuid4()), "kind": "undo", "undoes": answer["id"]}
    add = {"id": str(uuid4()), "kind": "add", "source": "ibu", "typed": [{"spelling": "mande"}]}

    assert phone.send(answer, answer, other_tab) == ["saved", "duplicate", "duplicate"]
    assert phone.send(undo, answer, undo, again, undo) == ["saved", "duplicate", "duplicate", "saved", "duplicate"]
    assert phone.send(add, add) == ["saved", "duplicate"]
    assert list(Answer.objects.order_by("id").values_list("kind", flat=True)) == ["answer", "undo", "answer", "add"]
    assert pair.translations.get(target__spelling="aia").votes_for == 1
    assert accepted(pair) == set()


@pytest.mark.parametrize(
    "fault",
    [
        {"id": "not a uuid"},
        {"card": 2**62},
        {"card": None},
        {"headword": "apa"},
        {"options": ["apo"]},
        {"kind": "shrug"},
        {"kind": "report"},
        {"kind": "skip"},
        {"kind": "undo"},
        {"kind": "add", "ticked": [], "source": "\u200b", "typed": [{"spelling": "mande"}]},
        {"ticked": [{"option": 40}]},
        {"typed": [{"spelling": "\u200b"}]},
        {"typed": [{"spelling": "a" * 201}]},
        {"typed": [{"spelling": "a\x00"}]},
    ],
)
def test_a_bad_answer_is_refused_alone(pair, words, fault):
    phone = Phone(make_member(pair))
    good = phone.tick("air", "aia")
    assert phone.send(good | {"id": str(uuid4())} | fault, None, good) == ["refused", "refused", "saved"]
    assert Answer.objects.count() == 1


def test_answers_wait_for_the_right_account_and_for_consent(pair, words):
    owner = make_member(pair)
    phone, borrowed = Phone(owner), Phone(make_member(pair))
    answer = phone.tick("air", "aia")
    add = {"id": str(uuid4()), "kind": "add", "speaker": owner.pk, "source": "ibu", "typed": [{"spelling": "mande"}]}
    assert borrowed.send(answer, add) == ["wrong_account"] * 2
    assert borrowed.send(answer | {"speaker": borrowed.deal()["speaker"]}) == ["refused"]
    assert borrowed.api.post(borrowed.url + "cards/", {"speaker": owner.pk}).status_code == 403

    pair.memberships.update(consented_licence="")
    assert phone.send(answer, add) == ["needs_consent"] * 2
    pair.memberships.update(consented_licence=pair.licence)
    assert phone.send(answer, add) == ["saved"] * 2
    assert borrowed.send({"id": str(uuid4()), "kind": "undo", "undoes": answer["id"]}) == ["wrong_account"]


def test_an_answer_records_who_said_it_and_who_typed_it(pair, words):
    facilitator = make_member(pair)
    elder = add_guest(facilitator, "elder", None)
    phone = Phone(facilitator)
    assert phone.send(phone.tick("air", "aia", speaker=elder.pk) | {"speaker": elder.pk}) == ["saved"]
    assert Answer.objects.values_list("card__voter", "typist").get() == (elder.pk, facilitator.pk)


def test_a_control_card_looks_like_any_other(pair):
    add_translations(pair, [(f"lama{n}", f"lamo{n}") for n in range(5)])
    propose(pair, [(f"baru{n}", f"baruh{n}", 0.9) for n in range(5)])
    cards = Phone(make_member(pair)).deal()["cards"]
    controls = set(Card.objects.filter(is_control=True).values_list("pk", flat=True))
    assert 0 < len(controls) < len(cards)
    blank = {"part_of_speech": "", "gender": "", "sense": "", "example": ""}
    for card in cards:
        assert card == {"id": card["id"], "headword": card["headword"], "options": card["options"], **blank}
        assert [type(option) for option in card["options"]] == [str, str]


def test_queries_do_not_grow_with_cards_or_words(pair):
    def counts(size):
        propose(pair, [(f"kata{size}x{n}", f"kato{size}x{n}", 0.9) for n in range(size)])
        member = make_member(pair)
        phone = Phone(member)
        first = phone.deal(count=8)["cards"]
        Voter.objects.filter(pk=member.pk).update(standing="trusted", cards_dealt=1000)
        with CaptureQueriesContext(connection) as dealing:
            card = phone.deal(count=size // 3, have=[card["id"] for card in first])["cards"][0]
        with CaptureQueriesContext(connection) as answering:
            assert phone.send({"id": str(uuid4()), "card": card["id"], "ticked": [{"option": 0}]}) == ["saved"]
        return len(dealing), len(answering)

    counts(12)
    small, large = counts(15), counts(54)
    assert large[1] == small[1] <= 16
    assert large[0] <= small[0] + 1  # one more where a word is audited
