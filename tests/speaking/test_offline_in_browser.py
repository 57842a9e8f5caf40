import gzip
import re

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from curation.pairs.models import Licence, Pair
from curation.review.models import Answer, Card
from curation.speaking.installation import ICON_SIZES
from tests.browser import PHONE
from tests.helpers import PASSWORD, make_member
from tests.review.crowd import propose
from tests.speaking.phone import (
    TRUTH,
    answer,
    check_url,
    expect_unsent,
    headword,
    leave_card,
    open_cards,
    stored_answers,
    wait_until_installed,
)

# What a browser takes away from a page that is served over plain HTTP on a local network.
WITHOUT_HTTPS = """
    delete Navigator.prototype.serviceWorker; delete Navigator.prototype.mediaDevices; delete Navigator.prototype.locks;
    delete Crypto.prototype.randomUUID; delete Crypto.prototype.subtle; delete window.caches;
"""
# A frozen tab hears nothing from the server or from other tabs, and goes on showing a card that they have answered.
FROZEN = """{
    window.BroadcastChannel = class { postMessage() {} };
    const [send, thawed] = [fetch, new Promise((resolve) => (window.thaw = resolve))];
    window.fetch = (...request) => thawed.then(() => send(...request));
}"""
EVERYTHING_BUT_THE_OUTBOX = """async () => {
    const finished = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const desks = (await finished(indexedDB.open("speaking"))).transaction("desks").objectStore("desks");
    const kept = [localStorage, await finished(desks.getAll()), document.body.innerHTML];
    for (const response of await (await caches.open("speaking-pages")).matchAll()) kept.push(await response.text());
    return JSON.stringify(kept);
}"""


def sign_in(page, member):
    page.locator("[name=login]").fill(member.user.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")


def test_the_page_is_light_and_opens_with_no_connection(browser, pair, speaker):
    page = browser.page(speaker, PHONE, locale="id")
    addresses = set()
    page.context.on("request", lambda request: request.method == "GET" and addresses.add(request.url))
    page.goto(check_url(speaker))
    page.locator("#skip-practice").tap()
    headword(page)
    wait_until_installed(page)

    extras = [f"{check_url(speaker)}{name}" for name in ("worker.js", "app.webmanifest")]
    extras += [f"/static/speaking/icon-{size}.png" for size in ICON_SIZES]
    replies = [page.request.get(url) for url in addresses | {browser.url + path for path in extras}]
    assert all(reply.ok for reply in replies)
    assert any("site.css" in reply.url for reply in replies)
    assert sum(len(gzip.compress(reply.body(), 6)) for reply in replies) <= 60_000
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert not manifest["errors"]
    assert manifest["manifest"]["startUrl"] == page.url

    page.context.set_offline(True)
    words = [answer(page), answer(page)]
    half_typed_for = headword(page)
    page.locator("#typed").fill("setenga")
    page.reload()
    expect(page.locator("#headword")).to_have_text(half_typed_for)
    expect(page.locator("#typed")).to_have_value("setenga")
    expect(page.locator("#offline b:visible")).to_have_text("2")
    assert stored_answers() == []

    page.context.set_offline(False)
    expect_unsent(page, 0)
    expect(page.locator("#offline")).to_be_hidden()
    assert stored_answers() == [(word, "answer") for word in words]


def test_over_plain_http_answers_arrive_once_though_receipts_are_lost(browser, speaker):
    page = browser.page(speaker, PHONE)
    page.add_init_script(WITHOUT_HTTPS)
    page.goto(check_url(speaker))
    page.locator("#skip-practice").tap()

    def lose_the_receipt(route):
        route.fetch()
        route.abort()

    page.route("**/answers/", lose_the_receipt)
    word = answer(page)
    expect(page.locator("#offline b:visible")).to_have_text("1")
    assert stored_answers() == [(word, "answer")]
    page.reload()
    page.locator("#undo").tap()
    expect(page.locator("#headword")).to_have_text(word)
    expect(page.locator(".option.ticked .record")).to_be_hidden()
    leave_card(page, page.locator("#send").tap)
    expect_unsent(page, 3)

    page.unroute_all(behavior="wait")
    page.reload()
    expect_unsent(page, 0)
    assert stored_answers() == [(word, "answer"), (word, "undo"), (word, "answer")]


def test_two_tabs_share_one_desk_and_never_claim_that_nothing_is_left(browser, pair):
    propose(pair, [(source, TRUTH[source], 0.6) for source in ("air", "beras")])
    member = make_member(pair)
    first = open_cards(browser, member)
    second = first.context.new_page()
    second.add_init_script(FROZEN)
    second.goto(check_url(member))
    assert headword(second) == headword(first)
    expect_unsent(second, 0)

    first.context.set_offline(True)
    expect(second.locator("#offline")).to_be_visible()
    word = answer(first)
    second.locator("#none").dispatch_event("click")
    expect(second.locator("#headword")).to_have_text(headword(first))
    second.evaluate("thaw()")
    other = answer(second)
    expect(second.locator("#rest[data-mode=stranded]")).to_be_visible()

    first.context.set_offline(False)
    for tab in first, second:
        expect(tab.locator("#rest[data-mode=finished]")).to_be_visible()
    assert stored_answers() == [(word, "answer"), (other, "answer")]

    third = first.context.new_page()
    third.goto(check_url(member))
    third.get_by_role("button", name="Undo the last answer").tap()
    expect(first.locator("#headword:visible")).to_have_text(other)


def test_answers_outlive_a_login_and_wait_for_their_own_account(browser, pair):
    propose(pair, [(source, target, 0.6) for source, target in TRUTH.items()])
    owner, borrower = make_member(pair, name="the owner"), make_member(pair, name="the borrower")
    page = open_cards(browser, owner)
    wait_until_installed(page)
    page.context.set_offline(True)
    page.locator("#typed").fill("rahasio")
    word = leave_card(page, page.locator("#send").tap)
    page.locator("#typed").fill("setenga")
    Session.objects.all().delete()
    page.context.set_offline(False)

    page.get_by_role("link", name="Sign in").tap()
    sign_in(page, borrower)
    page.locator("#skip-practice").tap()
    theirs = answer(page)
    expect_unsent(page, 0)
    assert stored_answers("card__voter") == [(theirs, "answer", borrower.pk)]
    assert not re.search("rahasio|setenga|the owner", page.evaluate(EVERYTHING_BUT_THE_OUTBOX))

    # Once its account has signed out, the stored page shows nothing, even with no connection.
    page.goto("/account/")
    page.get_by_role("button", name="Sign out").tap()
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    page.context.set_offline(True)
    page.goto(check_url(owner))
    expect(page.get_by_role("heading")).to_have_text("Please sign in again")
    assert "the borrower" not in page.locator("body").inner_html()

    page.context.set_offline(False)
    page.get_by_role("link", name="Sign in").tap()
    sign_in(page, owner)
    expect_unsent(page, 0)
    assert stored_answers("card__voter", "typed")[1:] == [(word, "answer", owner.pk, ["rahasio"])]


def test_answers_wait_while_consent_is_asked_again(browser, pair, speaker):
    page = open_cards(browser, speaker)
    Pair.objects.update(licence=Licence.CC0)
    word = answer(page)
    page.locator("#undo").tap()
    expect(page.locator("#headword")).to_have_text(word)
    page.get_by_role("link", name="Open the page again").tap()
    assert stored_answers() == []
    page.locator("[name=agreed]").check()
    page.get_by_role("button", name="Save and continue").tap()
    expect_unsent(page, 0)
    assert stored_answers() == [(word, "answer"), (word, "undo")]


def test_a_phone_recovers_when_the_site_is_restored_from_before_its_cards(browser, pair):
    propose(pair, [(source, TRUTH[source], 0.6) for source in ("air", "beras", "besar")])
    page = open_cards(browser, make_member(pair))
    kept_card = answer(page)
    expect_unsent(page, 0)
    Answer.objects.all().delete()
    Card.objects.exclude(task__word__spelling=kept_card).delete()
    Card.objects.update(state="", turns=0)

    answer(page)
    expect(page.locator("#problem")).to_have_text("There is no such card.")
    while not page.locator("#rest[data-mode=finished]").is_visible():
        answer(page)
        expect(page.locator("#card:visible, #rest[data-mode=finished]:visible")).to_be_visible()
    assert sorted(stored_answers()) == [("air", "answer"), ("beras", "answer"), ("besar", "answer")]
