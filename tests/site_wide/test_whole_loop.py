"""From an empty site to an exported file, in a browser, against the real server, workers and broker."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE, Browser, expect_no_jobs
from tests.helpers import PASSWORD
from tests.shared import SHARED, needs_shared
from tests.site import prepared_site
from tests.speaking.phone import answer, expect_unsent, option

# Headwords that the published dictionary lacks. The Minangkabau is model-written.
NEW_WORDS = {"keringkanlah": "kariangkanlah", "sepatunya": "sipatunyo", "gayungnya": "timbonyo", "cabainya": "ladonyo"}
TRAINING = 420_000


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def go(page, name):
    page.locator("#menu").get_by_role("link", name=name, exact=True).click()


def sign_up(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Choose a password").fill(PASSWORD)


@needs_shared
@pytest.mark.timeout(1800)
def test_the_whole_loop_on_a_published_dictionary(chromium, tmp_path):
    with prepared_site(tmp_path) as site, Browser(chromium, site.url) as browser:
        site.start()
        admin = browser.page()
        sign_up(admin, site.setup_link, "Administrator")
        press(admin, "Create account")
        admin.get_by_role("link", name="New language pair").click()
        admin.get_by_label("From the language").fill("Indonesian")
        admin.get_by_label("Into the community's language").fill("min")
        press(admin, "Create pair")

        # The quicker engine: the default one trains this network several times over.
        admin.goto("/pairs/ind-min/models/settings/")
        admin.locator("#id_engine").select_option("seq2seq")
        press(admin, "Save")

        go(admin, "Import")
        admin.locator("#id_file").set_input_files(SHARED / "data/published/minangnlp/kamus_minang_id.dic")
        press(admin, "Preview")
        press(admin, re.compile("^Import 11,905"))
        expect(admin.locator(".notice.success").first).to_be_visible(timeout=TRAINING)

        go(admin, "Words to translate")
        admin.locator("#id_text").fill("\n".join(NEW_WORDS))
        press(admin, "Preview these words")
        press(admin, "Add the ticked words")
        go(admin, "Models")
        expect(admin.get_by_role("heading", name="Model 1 is in use")).to_be_visible(timeout=TRAINING)
        expect_no_jobs(admin, TRAINING)

        go(admin, "People")
        press(admin, "Make a link")
        invitation = admin.locator("#copy-field").input_value()
        for name in ("First speaker", "Second speaker"):
            phone = browser.page(device=PHONE)
            sign_up(phone, invitation, name)
            phone.get_by_label("I give my words").check()
            press(phone, "Join")
            phone.locator("#skip-practice").click()
            check_everything(phone)

        go(admin, "Models")
        press(admin, "Retrain")
        expect(admin.get_by_role("heading", name="Model 2 is in use")).to_be_visible(timeout=TRAINING)
        expect_no_jobs(admin, TRAINING)
        go(admin, "Report")
        expect_no_jobs(admin, TRAINING)
        expect(admin.locator(".figure").first).to_contain_text(re.compile(r"[89]\d(\.\d)?%"))

        go(admin, "Export")
        admin.locator("[name=format][value=tsv]").check()
        with admin.expect_download() as download:
            press(admin, "Download")
        with download.value.path().open(encoding="utf-8", newline="") as file:
            rows = {(row["source"], row["target"]): row for row in csv.DictReader(file, delimiter="\t")}

        accepted = {link: row for link, row in rows.items() if row["status"] == "accepted"}
        assert accepted.keys() >= set(NEW_WORDS.items())
        assert {accepted[link]["votes_for"] for link in NEW_WORDS.items()} == {"2"}
        assert (
            "model" in accepted["sepatunya", "sipatunyo"]["origin"]
            or "model" in accepted["keringkanlah", "kariangkanlah"]["origin"]
        )
        assert "speaker" in accepted["cabainya", "ladonyo"]["origin"]
        assert len(rows) == 11_905 + len(NEW_WORDS)
        assert ("yang", "nan") in rows
        assert "Traceback" not in site.output


def check_everything(phone):
    """Control cards show words of the seed, which these speakers know too."""
    lines = (SHARED / "data/lexicon/koto.tsv").read_text(encoding="utf-8").splitlines()[1:]
    known = {}
    for source, target in (line.split("\t") for line in lines):
        known.setdefault(source, []).append(target)
    while True:
        expect(
            phone.locator("#card[data-mode=review]:visible, #again:visible, #rest[data-mode=finished]:visible").first
        ).to_be_visible()
        if phone.locator("#rest[data-mode=finished]").is_visible():
            return expect_unsent(phone, 0)
        if phone.locator("#again").is_visible():
            phone.locator("#again").click()
            expect(phone.locator("#again")).to_be_hidden()
            continue
        word = phone.locator("#headword").inner_text()
        rights = [NEW_WORDS[word]] if word in NEW_WORDS else known[word]
        offered = [right for right in rights if option(phone, right).count()]
        for right in offered[1:]:
            option(phone, right).get_by_role("checkbox").check()
        answer(phone, {word: (offered or rights)[0]})
