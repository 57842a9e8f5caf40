"""How long a sentence takes to appear on the Translate page: a whole site, its default translator, and Chromium."""

import argparse
import os
import statistics
import time
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.load import own_site
from tests.servers import wait_for
from tests.shared import SHARED

DATA = SHARED / "data"


def seconds_until_shown(page: Any, sentence: str) -> float:
    """From the press of the button until the default translator's words, and not a stand-in, are on the page."""
    page.fill("#text", sentence)
    page.evaluate("document.getElementById('result').replaceChildren()")
    started = time.perf_counter()
    page.dispatch_event("#translate .primary", "click")
    page.wait_for_function("() => document.querySelector('#output-title .badge')?.textContent === 'Default'")
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite", help="postgres brings Redis")
    parser.add_argument("--corpus", default="nusax", choices=["nusax", "nusatranslation", "minangnlp"])
    parser.add_argument("--sentences", type=int, default=50)
    options = parser.parse_args()
    # Playwright keeps an event loop running in this thread, which Django takes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    folder = DATA / "sentences" / options.corpus / "min"

    with own_site(options.database) as site, sync_playwright() as playwright:
        from django.conf import settings

        from curation.imports.files import read_pairs, read_sentence_pairs
        from curation.pairs.services import create_pair
        from curation.texts.services import add_sentences
        from curation.training.services import configure
        from curation.translating.services import start_training
        from tests.browser import PHONE, Browser, find_chromium
        from tests.helpers import add_translations, make_member

        settings.ALLOWED_HOSTS.append("testserver")
        pair = create_pair("ind", "min")
        # The quickest word model, since the translators wait behind it.
        configure(pair, by=None, engine="copy")
        add_translations(pair, read_pairs(DATA / "lexicon/min.tsv"))
        add_sentences(pair, read_sentence_pairs(folder / "train.tsv"), name=options.corpus)
        start_training(pair, "default", "target")
        site.start()
        trained = wait_for(pair.translators.filter(engine="default", into="target").first, "training", seconds=900)
        print(f"Trained on {trained.sentences:,} sentences and {trained.word_pairs:,} word pairs", end=" ")
        print(f"in {trained.seconds:.0f} s. The other direction trains while the page is timed.")

        with Browser(playwright.chromium.launch(executable_path=find_chromium()), site.url) as browser:
            page = browser.page(make_member(pair), PHONE)
            page.goto(f"/pairs/{pair.slug}/translate/")
            sentences = [given for given, _answer in read_sentence_pairs(folder / "test.tsv")][: options.sentences + 1]
            first, *rest = (seconds_until_shown(page, sentence) for sentence in sentences)
    print(f"The first sentence, sent as the worker loads the translator: {first:.2f} s")
    words = statistics.fmean(len(sentence.split()) for sentence in sentences[1:])
    print(f"{len(rest)} more, of {words:.0f} words: median {statistics.median(rest):.2f} s, slowest {max(rest):.2f} s")


if __name__ == "__main__":
    main()
