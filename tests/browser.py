"""Driving the system's Chromium."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.helpers import client_for

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
NO_BROWSER = (
    "needs Chromium: install it (on Debian or Ubuntu, `sudo apt install chromium`) "
    "or set LEXSPHERE_CHROMIUM to the path of Chrome, Chromium or Edge"
)
FLAGS = ["--disable-gpu", "--disable-quic", "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]

expect.set_options(timeout=30_000)


def find_chromium():
    names = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]
    return os.environ.get("LEXSPHERE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def chromium():
    if not find_chromium():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)


class Browser:
    """Opens pages, each with cookies of its own, and fails the test on a script error or a breach of the CSP."""

    def __init__(self, chromium, url):
        self.chromium, self.url = chromium, url
        self.contexts, self.errors = [], []

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for context in self.contexts:
            context.close()
        assert not self.errors, self.errors

    def page(self, who=None, device=LAPTOP, **options):
        """`who` is a user or a membership to sign in as."""
        context = self.chromium.new_context(base_url=self.url, **device, **options)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", self._note_policy_breach)
        self.contexts.append(context)
        if who:
            session = client_for(who).cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies([{"name": session.key, "value": session.value, "url": self.url}])
        return context.new_page()

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


def serious_violations(page):
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], [node["html"] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def assert_accessible(page):
    serious = serious_violations(page)
    assert not serious, f"{page.url}: {serious}"
