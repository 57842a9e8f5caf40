"""Driving the system's Chromium."""

import os
import shutil
import threading
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect, sync_playwright

from tests.helpers import client_for
from tests.servers import wait_for

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
NO_BROWSER = (
    "needs Chromium: install it (on Debian or Ubuntu, `sudo apt install chromium`) "
    "or set LEXSPHERE_CHROMIUM to the path of Chrome, Chromium or Edge"
)
FLAGS = ["--disable-gpu", "--disable-quic", "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
# Playwright acts on what it can see, and would otherwise act before the page's styles and deferred scripts arrive.
HIDDEN_UNTIL_READY = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { visibility: hidden !important }");
    document.adoptedStyleSheets = [sheet];
    document.addEventListener("DOMContentLoaded", () => (document.adoptedStyleSheets = []));
}"""
# Longer than any pause that a page makes before it tries again.
PATIENCE_MS = 90_000

expect.set_options(timeout=PATIENCE_MS)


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
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(HIDDEN_UNTIL_READY)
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


@contextmanager
def requests_ended():
    """The server goes on with a closed page's requests, which must not write into the next test's database."""
    serving = set()

    def started(**_):
        serving.add(threading.current_thread())

    def finished(**_):
        serving.discard(threading.current_thread())

    request_started.connect(started)
    request_finished.connect(finished)
    try:
        yield
    finally:
        wait_for(lambda: serving <= {threading.current_thread()}, "the server's requests to end")
        request_started.disconnect(started)
        request_finished.disconnect(finished)


def expect_no_jobs(page, timeout=PATIENCE_MS):
    """A page reloads as each of its jobs ends, and only after the last does it hold still."""
    expect(page.locator("body:not(:has(.job))")).to_be_visible(timeout=timeout)


def serious_violations(page):
    page.wait_for_load_state()
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], [node["html"] for node in violation["nodes"][:3]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def assert_accessible(page):
    serious = serious_violations(page)
    assert not serious, f"{page.url}: {serious}"
