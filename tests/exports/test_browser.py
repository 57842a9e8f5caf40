import hashlib
from dataclasses import replace

from playwright.sync_api import expect

from curation.exports.formats import FORMATS
from curation.pairs.models import Role
from tests.browser import PHONE, assert_accessible
from tests.exports.samples import add, make_import, table
from tests.helpers import make_member, run_jobs


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def test_an_administrator_exports_and_releases_and_a_stranger_downloads(browser, sample, monkeypatch):
    monkeypatch.setitem(FORMATS, "pdf", replace(FORMATS["pdf"], max_at_once=1))
    add(sample, "beras", "bareh", make_import(sample, licence=""))
    sample.is_public = True
    sample.save()
    page = browser.page(make_member(sample, Role.ADMIN))
    page.on("dialog", lambda dialog: dialog.accept())

    page.goto("/pairs/ind-min/export/")
    expect(page.get_by_role("status")).to_have_text("7 pairs of words")
    page.get_by_role("radio", name="CSV").check()
    page.get_by_text("Choose which pairs").click()
    page.get_by_role("group", name="Status").get_by_label("Imported").uncheck()
    expect(page.get_by_role("status")).to_have_text("2 pairs of words")
    assert_accessible(page)
    button = page.get_by_role("button", name="Download")
    assert [row["target"] for row in table(downloaded(page, button))] == ["aia", "ayia"]

    page.get_by_role("radio", name="PDF").check()
    button.click()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    run_jobs()
    assert downloaded(page, page.get_by_role("link", name=".pdf")).startswith(b"%PDF")

    page.get_by_role("link", name="See the releases").click()
    expect(page.get_by_text("1 pair will be left out")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Make the release").click()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    run_jobs()

    stranger = browser.page(device=PHONE)
    stranger.goto("/pairs/ind-min/releases/")
    stranger.get_by_role("link", name="Release 1").click()
    expect(stranger.get_by_text("1 pair was left out")).to_be_visible()
    data = downloaded(stranger, stranger.get_by_role("link", name="Download"))
    expect(stranger.get_by_text(hashlib.sha256(data).hexdigest())).to_be_visible()
    assert stranger.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(stranger)
