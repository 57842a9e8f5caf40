"""A whole site in processes of its own: real web server, workers, scheduler and broker."""

import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.servers import Postgres, Redis, free_port, scratch_postgres, wait_for

ROOT = Path(__file__).resolve().parents[1]
LEXSPHERE = [sys.executable, "-P", "-m", "lexsphere"]
NOT_INHERITED = ("DJANGO_", "LEXSPHERE_", "AWS_")
needs_servers = pytest.mark.skipif(
    not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")),
    reason="needs PostgreSQL and Redis: set DATABASE_URL and REDIS_URL",
)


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
