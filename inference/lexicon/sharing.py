"""Shares a long list of words among processes, each with its own copy of a trained engine."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from inference.lexicon.base import Engine, Progress, no_progress
from inference.lexicon.engines import load_engine

WORDS_AT_ONCE = 1000
# For fewer words than this, a process takes longer to load the engine than it saves.
WORDS_A_PROCESS = 10_000
# Enough to keep a helper busy while the first process works on a chunk of its own.
CHUNKS_AHEAD = 3

# Each word's translations with their probabilities, best first.
Guesses = dict[str, list[tuple[str, float]]]


def collect_seldom() -> None:
    """Engines make millions of small tuples and few cycles: the collector need not walk them over and over."""
    gc.set_threshold(1_000_000)


def guess_all(
    name: str, engine: Engine, words: Sequence[str], top: int, processes: int, progress: Progress = no_progress
) -> Guesses:
    """`name` is the engine's, and `processes` the most to use. Their number makes no difference to the result."""
    # Words of like length are searched together. The longest go first, so that all processes finish together.
    ordered = sorted(set(words), key=lambda word: (-len(word), word))
    chunks = deque(ordered[start : start + WORDS_AT_ONCE] for start in range(0, len(ordered), WORDS_AT_ONCE))
    helpers = min(processes, len(ordered) // WORDS_A_PROCESS) - 1
    results = _shared(name, engine, chunks, top, helpers) if helpers > 0 else (_guess(engine, c, top) for c in chunks)
    found: Guesses = {}
    for result in results:
        found |= result
        progress(len(found) / len(ordered))
    return found


def _shared(name: str, engine: Engine, chunks: deque[list[str]], top: int, helpers: int) -> Iterator[Guesses]:
    # A forked process could not use the GPU.
    context = multiprocessing.get_context("spawn")
    with TemporaryDirectory() as folder, ProcessPoolExecutor(helpers, context, _start_helper) as pool:
        engine.save(Path(folder))
        given: deque[Future[Guesses]] = deque()
        while chunks or given:
            if given and (given[0].done() or not chunks):
                yield given.popleft().result()
            elif len(given) < CHUNKS_AHEAD * helpers:
                given.append(pool.submit(_guess_from, name, folder, chunks.popleft(), top))
            else:
                yield _guess(engine, chunks.popleft(), top)


def _guess(engine: Engine, words: Sequence[str], top: int) -> Guesses:
    proposed = zip(words, engine.propose(words, top), strict=True)
    return {word: [(each.target, each.probability) for each in proposals] for word, proposals in proposed}


def _start_helper() -> None:
    # Ctrl-C reaches every process, and is the first one's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_seldom()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _guess_from(name: str, folder: str, words: Sequence[str], top: int) -> Guesses:
    return _guess(_loaded(name, folder), words, top)


@lru_cache(maxsize=1)
def _loaded(name: str, folder: str) -> Engine:
    return load_engine(name, Path(folder))
