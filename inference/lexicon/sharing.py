"""Shares a long list of words among processes, each with its own copy of a trained engine."""

import gc
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from loky import ProcessPoolExecutor

from inference.lexicon.base import Engine, Progress, no_progress
from inference.lexicon.engines import load_engine

WORDS_AT_ONCE = 1000
# For fewer words than this, a process takes longer to load the engine than it saves.
WORDS_A_PROCESS = 10_000
# So that a helper does not outlive a command that was killed.
IDLE_SECONDS = 20

# A word's translations with their probabilities, best first.
Guesses = list[tuple[str, float]]


def collect_seldom() -> None:
    """Engines make millions of small tuples and few cycles: the collector need not walk them over and over."""
    gc.set_threshold(1_000_000)


def guess_all(
    name: str, engine: Engine, words: Sequence[str], top: int, processes: int, progress: Progress = no_progress
) -> dict[str, Guesses]:
    """`name` is the engine's, and `processes` the most to use. Their number makes no difference to the result."""
    # Words of like length are searched together.
    ordered = sorted(set(words), key=lambda word: (len(word), word))
    chunks = [ordered[start : start + WORDS_AT_ONCE] for start in range(0, len(ordered), WORDS_AT_ONCE)]
    found: dict[str, Guesses] = {}
    with _offered(name, engine, chunks, top, min(processes, len(ordered) // WORDS_A_PROCESS) - 1) as offers:
        # The helpers work from the front. This process takes chunks back from the other end, until they meet.
        for chunk, offer in zip(reversed(chunks), reversed(offers), strict=True):
            found |= _guess(engine, chunk, top) if offer.cancel() else offer.result()
            progress(sum(each.done() for each in offers) / len(offers))
    return found


@contextmanager
def _offered(name: str, engine: Engine, chunks: list[list[str]], top: int, helpers: int) -> Iterator[list[Future]]:
    if helpers < 1:
        yield [Future() for _ in chunks]
        return
    with TemporaryDirectory() as folder:
        engine.save(Path(folder))
        pool = ProcessPoolExecutor(helpers, timeout=IDLE_SECONDS, initializer=_start_helper)
        try:
            yield [pool.submit(_guess_from, name, folder, chunk, top) for chunk in chunks]
        finally:
            pool.shutdown(kill_workers=True)


def _start_helper() -> None:
    # Ctrl-C reaches every process, and is the first one's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()


def _guess(engine: Engine, words: Sequence[str], top: int) -> dict[str, Guesses]:
    proposed = zip(words, engine.propose(words, top), strict=True)
    return {word: [(each.target, each.probability) for each in proposals] for word, proposals in proposed}


def _guess_from(name: str, folder: str, words: Sequence[str], top: int) -> dict[str, Guesses]:
    return _guess(_loaded(name, folder), words, top)


@lru_cache(maxsize=1)
def _loaded(name: str, folder: str) -> Engine:
    return load_engine(name, Path(folder))
