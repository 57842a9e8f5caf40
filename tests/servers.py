"""Servers and databases of a test's or a benchmark's own, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg
import redis


def free_port():
    """Left in TIME_WAIT: a server can take it, but for a minute the system hands it to no other test."""
    with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()):
        server.accept()[0].close()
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


@contextmanager
def scratch_postgres(server):
    """The address of a new, empty database on this server."""
    name = f"lexsphere_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=name).geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
