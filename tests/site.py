"""A whole site in processes of its own: real web server, workers, scheduler and broker."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest
import redis

from benchmarks.site import scratch_postgres

ROOT = Path(__file__).resolve().parents[1]
LEXSPHERE = [sys.executable, "-P", "-m", "lexsphere"]
NOT_INHERITED = ("DJANGO_", "LEXSPHERE_", "AWS_")
needs_servers = pytest.mark.skipif(
    not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")),
    reason="needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL",
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(condition, what="the condition", seconds=180):
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, f"gave up waiting for {what}"
        # Ever less often, or asking would take the processor from what is awaited.
        time.sleep(min(0.05 + waited / 5, 1))
    return value


class Server:
    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Redis(Server):
    """A Redis of the test's own, which it may stop and which no other site's workers listen to."""

    def __init__(self, folder):
        self.port, self.folder = free_port(), folder
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", "", "--dir", self.folder]
        self.process = subprocess.Popen([shutil.which("redis-server"), *options], stdout=subprocess.DEVNULL)
        wait_for(self.answers, "Redis")

    def answers(self):
        with suppress(redis.ConnectionError):
            return redis.from_url(self.url).ping()

    def stop(self):
        self.process.kill()
        self.process.wait()


class Postgres(Server):
    """A cluster of the test's own, which it may crash. Its folder is not pytest's, which only its owner can enter."""

    def __init__(self):
        self.port, self.folder = free_port(), tempfile.mkdtemp(prefix="lexsphere-postgres-")
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        # Debian keeps the server's programs off the path.
        self.programs = Path(shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))).parent
        self.how = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self.folder, "nobody")
            self.how["user"] = "nobody"
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([self.programs / "initdb", *options, self.folder], check=True, **self.how)

    def start(self):
        options = ["-D", self.folder, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = psutil.Popen([self.programs / "postgres", *options], **self.how)
        wait_for(self.answers, "PostgreSQL")

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True

    def stop(self):
        """As `pg_ctl stop -m immediate` does: with no checkpoint, so the next start recovers from the log."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class Site:
    def __init__(self, home, command=None, **environment):
        self.home, self.port, self.command = Path(home), free_port(), command or LEXSPHERE
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.home.with_suffix(".log")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)},
            "LEXSPHERE_HOME": str(home),
            "PYTHONPATH": "" if command else str(ROOT),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            **environment,
        }
        self.folder = self.home.parent
        self.process = None

    def run(self, *arguments, check=True):
        command = [*self.command, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done

    def spawn(self, *arguments, **environment):
        with self.log.open("a") as log:
            options = {"env": self.environment | environment, "cwd": self.folder, "stdout": log, "stderr": log}
            return psutil.Popen([*self.command, *map(str, arguments)], **options)

    @contextmanager
    def running(self, *arguments, **environment):
        """One part by itself, with no launcher."""
        process = self.spawn(*arguments, **environment)
        try:
            yield process
        finally:
            for each in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
            process.wait()

    def start(self):
        self.log.write_text("")
        self.process = self.spawn("--port", self.port)
        wait_for(lambda: "is running" in self.output or self.process.poll() is not None, "the site")
        assert self.process.poll() is None, self.output

    @property
    def output(self):
        return self.log.read_text()

    @property
    def setup_link(self):
        return re.search(r"http\S+/setup/\S+", self.output)[0]

    def part(self, *arguments):
        """The process that the launcher started with these arguments."""
        return next(child for child in self.process.children() if set(arguments) <= set(child.cmdline()))

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            self.process.wait(60)


@contextmanager
def prepared_site(folder, *, own_postgres=False, **options):
    """Not yet started. On PostgreSQL and Redis when the test run is, and embedded otherwise."""
    with ExitStack() as stack:
        site = Site(folder / "home", **options)
        if (server := os.environ.get("DATABASE_URL")) and own_postgres:
            site.postgres = stack.enter_context(Postgres())
            site.environment["DATABASE_URL"] = site.postgres.url
        elif server:
            site.environment["DATABASE_URL"] = stack.enter_context(scratch_postgres(server))
        if os.environ.get("REDIS_URL"):
            site.redis = stack.enter_context(Redis(folder))
            site.environment["REDIS_URL"] = site.redis.url
        stack.callback(lambda: print(site.output if site.log.exists() else ""))
        stack.callback(site.stop)
        yield site
