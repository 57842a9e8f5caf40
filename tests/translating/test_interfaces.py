import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from curation.jobs.execution import execute
from curation.jobs.models import Job
from curation.pairs.models import Role
from curation.texts.services import add_sentences
from curation.translating import live
from curation.translating.services import nudge
from curation.translating.templatetags.sentences import text_direction
from tests.browser import PHONE, assert_accessible
from tests.helpers import add_translations, api_for, client_for, make_member, run_jobs
from tests.jobs.test_jobs import as_a_worker
from tests.servers import wait_for
from tests.translating import toy

TRANSLATE = "/api/v1/pairs/ind-min/translate/"
TRANSLATORS = "/api/v1/pairs/ind-min/translators/"


def requests():
    return Job.objects.filter(kind=live.translate_lines.name)


def test_the_api_gives_each_words_choices_and_keeps_nothing(pair, quick, worker):
    add_translations(pair, [("saya", "ambo"), ("saya", "den")])
    toy.trained(pair)
    requests().delete()
    reply = api_for(make_member(pair)).post(TRANSLATE, {"text": "Saya lari.\r\n\r\nsaya"})
    assert reply.status_code == 200
    assert (reply.data["engine"], reply.data["text"]) == ("default", "Ambo larix.\n\nambo")
    first, second, stop = reply.json()["lines"][0]["pieces"]
    assert first["options"] == [{"text": text, "probability": 0.5, "basis": "dictionary"} for text in ("Ambo", "Den")]
    assert (second["options"][0]["basis"], stop["options"][0]["basis"]) == ("guess", "kept")
    assert not requests().exists()


def test_word_by_word_stands_in_until_the_worker_answers(pair, quick, monkeypatch):
    toy.trained(pair)
    requests().delete()
    monkeypatch.setattr(live, "WAIT_SECONDS", 0)
    monkeypatch.setattr(live, "MOST_WAITING", 1)
    speaker = make_member(pair)

    def ask(text):
        reply = api_for(speaker).post(TRANSLATE, {"text": text})
        return reply.status_code, reply.data["state"], reply.data["engine"], reply.data["text"]

    assert ask("lari") == ask("lari") == (202, "pending", "word-by-word", "lari")
    assert ask("pagi")[:2] == (202, "busy")
    page = client_for(speaker).post("/pairs/ind-min/translate/", {"text": "lari"}).text
    assert "getting ready" in page
    assert (
        "not answering" in client_for(speaker).post("/pairs/ind-min/translate/", {"text": "lari", "tries": "60"}).text
    )
    run_jobs()
    assert ask("lari") == (200, "ready", "default", "larix")
    ask("pagi")
    requests().update(created_at=timezone.now() - timedelta(minutes=3))
    live.forget_old_requests()
    assert not requests().exists()


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"text": "a" * 5001}, "at most 5000 characters"),
        ({"text": "a\n" * 101}, "100 lines"),
        ({"text": "\u200b"}, "Type something"),
        ({"text": "a", "engine": "lstm"}, "Choose from: word-by-word"),
    ],
)
def test_refusals_name_their_cause(pair, asked, cause):
    speaker = make_member(pair)
    reply = api_for(speaker).post(TRANSLATE, asked)
    assert (reply.status_code, cause in reply.data["detail"]) == (400, True)
    assert cause in client_for(speaker).post("/pairs/ind-min/translate/", asked).text


def test_an_administrator_trains_and_removes_translators(pair, quick):
    admin = make_member(pair, Role.ADMIN)
    api, pages = api_for(admin), client_for(admin)
    assert "nothing to learn from" in api.post(TRANSLATORS, {}).data["detail"]
    add_translations(pair, [("kuda", "kudo")])
    assert "no such translator" in api.post(TRANSLATORS, {"engine": "transfer"}).data["detail"]
    assert api.post(TRANSLATORS, {}).data["id"] == api.post(TRANSLATORS, {}).data["id"]
    pages.post("/pairs/ind-min/translators/", {"engine": "default", "into": "source"})
    run_jobs()
    in_use = [status for status in api.get(TRANSLATORS).json() if status["is_in_use"]]
    assert [(each["engine"], each["into"], each["trained"]["word_pairs"]) for each in in_use] == [
        ("default", "target", 1),
        ("default", "source", 1),
    ]
    assert "Learned from 0 sentences and 1 word pairs" in pages.get("/pairs/ind-min/translators/").text
    assert api.delete(f"{TRANSLATORS}{in_use[0]['trained']['id']}/").status_code == 204
    pages.post(f"/pairs/ind-min/translators/{in_use[1]['trained']['id']}/remove/")
    assert not pair.translators.exists()


def test_an_administrator_cancels_a_training_under_way_and_the_last_one_stays(
    transactional_db, pair, quick, monkeypatch
):
    toy.trained(pair)
    before, admin = pair.translators.get(engine="default", into="target").archive, make_member(pair, Role.ADMIN)
    api, pages, is_learning, outlived = api_for(admin), client_for(admin), threading.Event(), threading.Event()

    def fit_for_hours(self, resources, progress):
        is_learning.set()
        with suppress(AssertionError, TimeoutError):
            wait_for(lambda: progress(0.5), "the training to be stopped", seconds=20)
        outlived.set()

    monkeypatch.setattr(toy.Quick, "fit", fit_for_hours)
    add_sentences(pair, toy.sentences(5, seed=3), name="more")
    started = api.post(TRANSLATORS, {}).data["id"]
    with ThreadPoolExecutor() as worker:
        worker.submit(as_a_worker, started)
        assert is_learning.wait(60)
        assert "Cancel training" in pages.get("/pairs/ind-min/translators/").text
        pages.post("/pairs/ind-min/translators/cancel/", {"engine": "default", "into": "target"})
    assert (outlived.is_set(), Job.objects.get(pk=started).state) == (False, "cancelled")
    assert pair.translators.get(engine="default", into="target").archive == before
    nudge(pair)
    assert not pair.jobs.filter(lock="translator default target", state="queued").exists()


def test_a_cancelled_training_that_was_waiting_never_starts(pair):
    add_translations(pair, [("kuda", "kudo")])
    api, asked = api_for(make_member(pair, Role.ADMIN)), {"engine": "lstm"}
    started = api.post(TRANSLATORS, asked).data["id"]
    assert api.post(TRANSLATORS + "cancel/", asked).data["state"] == "cancelled"
    execute(started)
    assert Job.objects.values_list("state", "attempts").get(pk=started) == ("cancelled", 0)
    assert "not being trained" in api.post(TRANSLATORS + "cancel/", asked).data["detail"]
    assert api.post(TRANSLATORS, asked).data["id"] != started


def test_a_sentence_runs_the_way_that_most_of_its_letters_do():
    assert [text_direction(text) for text in ("Tom گھر جاتا ہے۔", "वह घर जाता है।", "He said الله to us", "")] == [
        "rtl",
        *["ltr"] * 3,
    ]


def test_on_a_phone_a_word_is_swapped_and_an_unknown_one_sent(pair, quick, worker, browser):
    add_translations(pair, [("saya", "ambo"), ("saya", "den")])
    toy.trained(pair)
    page = browser.page(make_member(pair), PHONE, permissions=["clipboard-read"])
    with page.expect_response("**/prepare/*"):
        page.goto("/pairs/ind-min/translate/")
    page.fill("#text", "Saya lari <b>!")
    page.get_by_role("button", name="Translate").tap()
    expect(page.locator("#output")).to_have_text("Ambo larix <bx>!")
    expect(page.locator("#output .guess").first).to_have_text("larix")

    page.locator("#output .piece").first.tap()
    assert_accessible(page)
    page.get_by_role("button", name="Den in the dictionary 50%").tap()
    page.tap("#copy-output")
    expect(page.locator("#copy-output")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "Den larix <bx>!"

    page.get_by_role("button", name="lari", exact=True).tap()
    expect(page.get_by_text("lari: sent")).to_be_visible()
    assert list(pair.words.filter(wanted=True).values_list("spelling", flat=True)) == ["lari"]
    assert not pair.rating_items.exists()
    page.get_by_role("button", name="Send for speakers to check").tap()
    expect(page.get_by_text("Speakers will rate")).to_be_visible()
    run_jobs()
    assert list(pair.rating_items.values_list("given", "engines")) == [("Saya lari <b>!", ["default"])]
