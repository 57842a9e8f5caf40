from playwright.sync_api import expect

from curation.exports.releases.services import start_release
from curation.pairs.models import Role
from tests.helpers import add_translations, make_member, run_jobs


def test_a_job_that_ends_does_not_cancel_a_slow_link(browser, pair):
    add_translations(pair, [("air", "aia")])
    start_release(pair, by=None)
    page, home, held = browser.page(make_member(pair, Role.ADMIN)), f"{browser.url}/", []
    page.clock.set_fixed_time(0)
    page.route(home, lambda route: held.append(route))
    page.goto("/pairs/ind-min/releases/")
    page.locator(".brand").click(no_wait_after=True)
    run_jobs()

    # A page that had reloaded would not ask a second time.
    for _poll in range(2):
        page.wait_for_event("response", lambda response: "hx-refresh" in response.headers)
    held[0].continue_()
    expect(page).to_have_url(home)
