import csv
import io
from uuid import uuid4
from zipfile import ZipFile

from playwright.sync_api import expect

from curation.moderation.services import restrict
from curation.pairs.models import Role
from curation.rating import queueing
from curation.rating.models import Answer, Correction
from curation.texts.models import Sentence
from tests.browser import PHONE, assert_accessible
from tests.helpers import add_translations, api_for, client_for, make_member, run_jobs
from tests.rating.community import work

API = "/api/v1/pairs/ind-min/"


def table(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_whole_loop_through_the_api(pair):
    admin, writer, checker = api_for(make_member(pair, Role.ADMIN)), make_member(pair), make_member(pair)
    assert admin.post(API + "sentence-report/queue/", {"text": "=Saya lari."}).status_code == 202
    run_jobs()
    (card,) = api_for(writer).post(API + "sentence-cards/", {}).json()
    assert card == {"id": card["id"], "task": "rate", "into": "target", "options": []} | dict.fromkeys(
        ("given", "output"), "=Saya lari."
    )
    said = {"id": uuid4(), "card": card["id"], "adequacy": 4, "fluency": 1, "typed": "Ambo balari."}
    outcomes = [api_for(writer).post(API + "sentence-answers/", said).data["outcome"] for _twice in range(2)]
    assert outcomes == ["saved", "duplicate"]
    work(checker, {"=Saya lari.": "Ambo balari."}, rating=2)

    report = admin.get(API + "sentence-report/").json()
    assert (report["ratings"], report["corrections_accepted"], report["sentences_waiting"]) == (2, 1, 0)
    assert report["directions"][0]["rated"][0]["adequacy"] == {
        "mean": 3,
        "margin": None,
        "alpha": 0,
        "counts": [0, 1, 0, 1, 0],
    }
    rows = table(admin.get(API + "sentence-report/ratings.csv").getvalue())
    assert [(row["given"], row["adequacy"]) for row in rows] == [("'=Saya lari.", "4"), ("'=Saya lari.", "2")]
    own = ZipFile(io.BytesIO(client_for(writer).get("/pairs/ind-min/my-words/download/").getvalue()))
    assert [row["typed"] for row in table(own.read("sentences.csv"))] == ["Ambo balari."]

    (item,) = admin.get(API + "sentence-report/queue/").json()["results"]
    assert (len(item["ratings"]), item["corrections"][0]["status"]) == (2, "accepted")
    admin.put(f"{API}sentence-report/queue/corrections/{item['corrections'][0]['id']}/", {"decision": "rejected"})
    assert not Sentence.objects.exists()
    admin.put(f"{API}sentence-report/queue/{item['id']}/", {"is_withdrawn": True})
    assert admin.get(API + "sentence-report/").data["ratings"] == 0


def test_no_list_quotes_a_restricted_word(pair):
    admin = make_member(pair, Role.ADMIN)
    (secret,) = add_translations(pair, [("harimau", "inyiak")])
    queueing.queue_sentences(pair, origin="pasted", text="harimau tidur\nkakek tidur")
    run_jobs()
    work(make_member(pair), {"harimau tidur": "inyiak lalok", "kakek tidur": "inyiak takalok"})
    addresses = [
        f"{root}sentence-report/{end}" for root in (API, "/pairs/ind-min/") for end in ("queue/", "ratings.csv")
    ]
    addresses.append("/pairs/ind-min/rate/")

    def quoting():
        replies = [(api_for if "api" in address else client_for)(admin).get(address) for address in addresses]
        return [b"inyiak" in reply.getvalue() for reply in replies]

    assert all(quoting())
    restrict(secret.target, admin.user, restricted=True)
    assert not any(quoting())


def test_members_send_a_limited_number_of_sentences_and_words(pair, monkeypatch):
    monkeypatch.setattr(queueing, "SENT_A_DAY", 2)
    member = api_for(make_member(pair, Role.RESEARCHER))
    assert "at most 500" in member.post(API + "translate/send/", {"text": "a" * 501}).data["detail"]
    assert member.post(API + "translate/ask/", {"word": "litak", "into": "source"}).status_code == 204
    assert "2 sentences a day" in member.post(API + "translate/send/", {"text": "satu\ndua"}).data["detail"]
    for _speaker in range(2):
        work(make_member(pair), {"litak": "lapar"})
    assert list(Sentence.objects.values_list("source", "target")) == [("lapar", "litak")]
    assert member.get(API + "sentence-report/").data["ratings"] == 0


def test_sentences_that_wait_for_the_worker_count_towards_the_limit(pair, monkeypatch):
    monkeypatch.setattr(queueing, "SENT_A_DAY", 2)
    eager, other = api_for(make_member(pair)), api_for(make_member(pair))
    sent = [(eager, "satu\ndua"), (eager, "tiga"), (other, "tiga")]
    assert [who.post(API + "translate/send/", {"text": text}).status_code for who, text in sent] == [202, 400, 202]


def test_a_moderator_queues_decides_and_withdraws_on_the_page(pair):
    pages, queue = client_for(make_member(pair, Role.MODERATOR)), "/pairs/ind-min/sentence-report/queue/"
    form = {"origin": "pasted", "count": 20, "into": "target"}
    assert "Give at least one sentence" in pages.post(queue, form).text
    pages.post(queue, form | {"text": "saya lari"})
    run_jobs()
    work(make_member(pair), {"saya lari": "ambo balari"})
    correction = Correction.objects.get()
    assert (
        "ambo balari" in pages.post(f"{queue}corrections/{correction.pk}/", {"decision": "accepted"}, follow=True).text
    )
    assert Sentence.objects.count() == 1
    assert "Word by word" in pages.get("/pairs/ind-min/sentence-report/").text
    pages.post(f"{queue}{correction.item_id}/", {"withdraw": ""})
    assert not Sentence.objects.exists()


def test_consent_comes_before_cards(pair):
    speaker = make_member(pair, consented_licence="")
    assert client_for(speaker).get("/pairs/ind-min/rate/").url.startswith("/pairs/ind-min/me/")
    assert "Agree" in api_for(speaker).post(API + "sentence-cards/", {}).data["detail"]


def test_one_speaker_corrects_on_a_phone_and_another_accepts_by_keyboard(pair, browser):
    queueing.queue_sentences(pair, origin="pasted", text="Saya lari.")
    run_jobs()
    page = browser.page(make_member(pair), PHONE)
    page.goto("/pairs/ind-min/rate/")
    page.get_by_role("button", name="Skip").tap()
    page.get_by_role("button", name="Undo").tap()
    page.locator("[name=adequacy][value='4']").tap()
    page.locator("[name=fluency][value='2']").tap()
    page.get_by_text("Correct the translation").tap()
    page.fill("#typed", "Ambo balari.")
    assert_accessible(page)
    page.context.set_offline(True)
    page.tap("#send")
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(False)
    page.tap("#send")
    expect(page.get_by_text("No sentences left")).to_be_visible()

    page = browser.page(make_member(pair))
    page.goto("/pairs/ind-min/rate/")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Tick what is right")).to_be_visible()
    options = [text.strip() for text in page.locator(".option").all_inner_texts()]
    page.keyboard.press(str(options.index("Ambo balari.") + 1))
    page.keyboard.press("Enter")
    expect(page.locator("#card:not(.htmx-settling) .scale")).to_have_count(2)
    page.keyboard.type("51\n")
    expect(page.get_by_text("No sentences left")).to_be_visible()
    assert list(Answer.objects.exclude(adequacy=None).values_list("adequacy", "fluency")) == [(4, 2), (5, 1)]
    assert list(Sentence.objects.values_list("source", "target")) == [("Saya lari.", "Ambo balari.")]
