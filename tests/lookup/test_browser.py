from playwright.sync_api import expect

from curation.dictionary.models import Status
from curation.dictionary.selectors import waiting_words
from curation.training.services import configure, start_training
from tests.browser import PHONE, assert_accessible
from tests.helpers import add_translations, run_jobs
from tests.servers import wait_for


def test_a_stranger_searches_reads_gets_a_guess_and_asks(browser, pair):
    pair.is_public = True
    pair.save()
    add_translations(pair, [(f"{a}a{b}a", f"{a}a{b}o") for a in "bdmnrs" for b in "gkmnpt"])
    add_translations(pair, [("air", "aia")], Status.ACCEPTED, votes_for=2)
    configure(pair, by=None, engine="rules")
    start_training(pair, by=None)
    run_jobs()

    page = browser.page(device=PHONE)
    page.goto(f"/pairs/{pair.slug}/dictionary/")
    page.get_by_role("link", name="s", exact=True).click()
    expect(page.locator(".headword").first).to_have_text("sago")
    page.get_by_role("searchbox").click()
    page.keyboard.type("AÍRR")
    page.locator(".found.typo").get_by_role("link", name="air").click()
    expect(page.get_by_role("article")).to_contain_text("Confirmed by 2 speakers")
    assert_accessible(page)
    page.go_back()
    expect(page.get_by_role("heading", name="Minangkabau–Indonesian dictionary")).to_be_visible()

    page.get_by_role("searchbox").fill("kaca")
    wait_for(lambda: run_jobs() or page.locator(".guess", has_text="“kaca”").count(), "the guess")
    expect(page.locator(".guess")).to_contain_text("Machine guess kaco")
    assert_accessible(page)
    page.get_by_role("button", name="Ask the speakers").click()
    expect(page.get_by_text("We have your request")).to_be_visible()
    assert [word.spelling for word in waiting_words(pair)] == ["kaca"]
