"""The card page on a slow phone and a slow line: its weight, and the wait for the next card.

    python -m benchmarks.phone

The baseline is what a page that asks the server for each card cannot avoid: one small request on the same line.
"""

import statistics
from typing import Any

from benchmarks.site import scratch_site

CARDS = 9
LINE = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
CPU_SLOWDOWN = 4

NEXT_CARD = """() => new Promise((resolve) => {
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => resolve(performance.now() - start));
    new MutationObserver(painted).observe(document.querySelector("#headword"), { childList: true });
    document.querySelector("#none").click();
})"""
ONE_REQUEST = """async () => {
    const start = performance.now();
    await (await fetch("/static/speaking/mine.css", { cache: "no-store" })).text();
    return performance.now() - start;
}"""
TRANSFERRED = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
    .reduce((bytes, entry) => bytes + entry.encodedBodySize, 0)"""


def measure(page: Any, address: str) -> None:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", LINE)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.goto(address)
    page.locator("#skip-practice").click()
    page.locator("#card[data-mode=review]").wait_for()
    print(f"first visit, with 30 cards: {page.evaluate(TRANSFERRED) / 1000:.1f} KB")
    waits = [(page.evaluate(NEXT_CARD), page.evaluate(ONE_REQUEST)) for _ in range(CARDS)]
    ours, baseline = map(statistics.median, zip(*waits, strict=True))
    print(f"next card: {ours:.0f} ms; one request: {baseline:.0f} ms; {baseline / ours:.1f} times as fast")


def main() -> None:
    with scratch_site():
        from django.test.testcases import LiveServerThread
        from playwright.sync_api import sync_playwright

        from curation.dictionary.models import Status
        from curation.pairs.services import create_pair
        from curation.review.services import refresh
        from tests.browser import FLAGS, PHONE, find_chromium
        from tests.filling import fill
        from tests.helpers import client_for, make_member

        pair = create_pair("ind", "min")
        fill(pair, 1000, status=Status.PROPOSED)
        refresh(pair, pair.words.filter(wanted=True).values_list("pk", flat=True))
        cookies = client_for(make_member(pair)).cookies
        server = LiveServerThread("localhost", lambda application: application)
        server.daemon = True
        server.start()
        server.is_ready.wait()
        site = f"http://localhost:{server.port}"
        with sync_playwright() as playwright:
            chromium = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
            # A service worker's requests would escape the throttling.
            context = chromium.new_context(**PHONE, locale="id", service_workers="block")
            context.add_cookies([{"name": name, "value": item.value, "url": site} for name, item in cookies.items()])
            context.set_default_timeout(120_000)
            measure(context.new_page(), f"{site}/pairs/{pair.slug}/check/")
        server.terminate()


if __name__ == "__main__":
    main()
