"""A speaker at the page, for browser tests."""

from playwright.sync_api import expect

from curation.review.models import Answer
from tests.browser import PHONE

TRUTH = {
    "air": "aia",
    "beras": "bareh",
    "besar": "gadang",
    "hidup": "iduik",
    "kecil": "ketek",
    "kelapa": "karambia",
    "lapar": "lapa",
    "panas": "angek",
    "pergi": "pai",
    "putih": "putiah",
    "telur": "talua",
    "tidur": "lalok",
}


def check_url(member):
    return f"/pairs/{member.pair.slug}/check/"


def open_cards(browser, member, device=PHONE, **options):
    """A new speaker's page, past the practice."""
    page = browser.page(member, device, **options)
    page.goto(check_url(member))
    page.locator("#skip-practice").click()
    expect(page.locator("#card[data-mode=review]:visible, #rest:visible")).to_be_visible()
    return page


def headword(page):
    expect(page.locator("#card[data-mode=review]")).to_be_visible()
    return page.locator("#headword").inner_text()


def option(page, spelling):
    return page.locator(".option").filter(has=page.get_by_text(spelling, exact=True))


def leave_card(page, act):
    """Does `act`, and waits for whatever follows the card. Returns the card's headword."""
    word = headword(page)
    act()
    expect(page.locator("#headword:visible").get_by_text(word, exact=True)).to_have_count(0)
    return word


def answer(page, truth=TRUTH):
    """Ticks the right word for the card on the screen, or types it where it is not offered."""
    right = truth[headword(page)]
    if option(page, right).count():
        option(page, right).get_by_role("checkbox").check()
    else:
        page.locator("#typed").fill(right)
    return leave_card(page, page.locator("#send").click)


def expect_unsent(page, count):
    expect(page.locator("#main")).to_have_attribute("data-unsent", str(count))


def wait_until_installed(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def stored_answers(*fields):
    """(headword, kind, *fields) for each answer that the server holds, oldest first."""
    return list(Answer.objects.order_by("id").values_list("card__task__word__spelling", "kind", *fields))
