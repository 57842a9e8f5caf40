"""The three kinds of process that make up a site: web server, worker and scheduler."""

import argparse
import os
import sys
import threading
import warnings
from contextlib import suppress

import psutil

from lexsphere.home import make_home

# Imports, guesses and downloads share the interactive worker, so that none waits for another.
INTERACTIVE_THREADS = 4
WEB_THREADS = 8
# Speakers' pages come before training. Not the lowest: a starved worker would sit on SQLite's write lock.
TRAINING_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS if sys.platform == "win32" else 7


def main(program: str) -> None:
    parser = argparse.ArgumentParser(prog=program)
    parts = parser.add_subparsers(dest="part", required=True)
    web = parts.add_parser("web", description="Serve pages and the API.")
    web.add_argument("--host", default="127.0.0.1")
    web.add_argument("--port", type=int, default=8000)
    web.add_argument("--processes", type=int, default=1 if os.name == "nt" else 2)
    parts.add_parser("worker", description="Do a queue's jobs.").add_argument("queue", choices=["train", "interactive"])
    parts.add_parser("scheduler", description="Start what is due. Run one for each site.")
    options = parser.parse_args()

    make_home()
    if os.environ.pop("LEXSPHERE_SUPERVISED", None):
        threading.Thread(target=_die_with_launcher, daemon=True).start()
    if options.part == "web":
        _web(options.host, options.port, options.processes)
    elif options.part == "worker":
        _worker(options.queue)
    else:
        # The schedule is not stored: each task looks in the database for what is due.
        _celery("scheduler", "beat", "--scheduler=celery.beat:Scheduler", "--max-interval=5")


def _die_with_launcher() -> None:
    """The launcher holds this process's input open, so its end shows even when it was killed outright."""
    os.read(sys.stdin.fileno(), 1)
    for process in [*psutil.Process().children(recursive=True), psutil.Process()]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def _web(host: str, port: int, processes: int) -> None:
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    Granian(
        "lexsphere.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=WEB_THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        websockets=False,
        log_level=LogLevels.error,
    ).serve()


def _worker(queue: str) -> None:
    from kombu.transport.sqlalchemy import Transport

    # Not an option of the embedded broker, which hands all of those to SQLAlchemy.
    Transport.polling_interval = 0.5 if queue == "train" else 0.1
    # Neither pool forks, which Windows cannot do and torch does not survive.
    pool = ["--pool=threads", f"--concurrency={INTERACTIVE_THREADS}", "--prefetch-multiplier=16"]
    if queue == "train":
        pool = ["--pool=solo", "--concurrency=1"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    _celery(queue, "worker", f"--queues={queue}", f"--hostname={queue}-{os.getpid()}@%h", *pool, *alone)


def _celery(role: str, *arguments: str) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    import django
    from celery.exceptions import SecurityWarning

    from lexsphere.celery import app

    django.setup()
    from curation.operations.pulse import keep_pulse

    keep_pulse(role)
    if role == "train":
        # Only now, so that a busy computer does not hold up its start or its pulse.
        lower_priority()
        load_the_engine()
    # Celery's advice against running as root names an option that this command does not have.
    warnings.filterwarnings("ignore", "You're running the worker with superuser", SecurityWarning)
    app.start(["--quiet", *arguments])


def lower_priority() -> None:
    """A site that was started under `nice` may be lower already, and only root could raise it."""
    process = psutil.Process()
    process.nice(TRAINING_PRIORITY if sys.platform == "win32" else max(TRAINING_PRIORITY, process.nice()))


def load_the_engine() -> None:
    """Ahead of the first job, which would wait seconds for torch. Not in a thread, where both could import at once."""
    from inference.lexicon.engines import DEFAULT_ENGINE, create_engine

    # If torch is broken, the job that needs it tells the administrator.
    with suppress(ImportError, OSError):
        create_engine(DEFAULT_ENGINE)
