"""Starts a whole site on one computer."""

import http.client
import ipaddress
import os
import signal
import socket
import sys
import threading
from contextlib import closing
from datetime import timedelta

import django
import psutil
from django.conf import settings
from filelock import FileLock, Timeout

from lexsphere.home import home, make_home
from lexsphere.supervisor import Part, stop


def serve(port: int, *, lan: bool) -> None:
    host = "0.0.0.0" if lan else "127.0.0.1"
    if not os.environ.get("LEXSPHERE_PUBLIC_URL"):
        os.environ["LEXSPHERE_PUBLIC_URL"] = f"http://{_lan_address() if lan else host}:{port}"
    make_home()
    try:
        with FileLock(home() / "running.lock", timeout=0):
            _require_free_port(host, port)
            _prepare()
            _supervise(host, port)
    except Timeout:
        sys.exit(f"LexSphere is already running from {home()}.")


def _lan_address() -> str:
    links = psutil.net_if_stats()
    addresses = [
        ipaddress.IPv4Address(address.address)
        for name, found in psutil.net_if_addrs().items()
        for address in found
        if address.family == socket.AF_INET and name in links and links[name].isup and not _is_virtual(name)
    ]
    usable = [address for address in addresses if not (address.is_loopback or address.is_link_local)]
    if not usable:
        sys.exit("This computer is on no network. Join the phones' Wi-Fi or hotspot first.")
    # Home routers and hotspots hand out 192.168 addresses, which sort last among the private ones.
    return str(max(usable, key=lambda address: (address.is_private, address)))


def _is_virtual(interface: str) -> bool:
    return interface.lower().startswith(("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware"))


def _require_free_port(host: str, port: int) -> None:
    """The web server shares its port among its processes, and would silently share it with another site too."""
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError):
        sys.exit(f"Port {port} is in use or not allowed. Choose another with --port.")


def _prepare() -> None:
    django.setup()
    from django.db import connection
    from kombu import Queue

    from curation.jobs.execution import recover
    from lexsphere.celery import app
    from lexsphere.database import prepare_database

    prepare_database()
    if not settings.REDIS_URL:
        # The embedded broker keeps every message for ever. Its workers are all ours, so it can start afresh.
        (home() / "broker.sqlite3").unlink(missing_ok=True)
        with app.connection_for_write() as broker:
            for name in ("train", "interactive"):
                Queue(name, channel=broker.default_channel).queue_declare()
        recover(silence=timedelta(0), resend_after=timedelta(0))
    connection.close()


def _supervise(host: str, port: int) -> None:
    stopping = threading.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: stopping.set())
    parts = [
        Part("web", "--host", host, "--port", str(port)),
        Part("worker", "train"),
        Part("worker", "interactive"),
        Part("scheduler"),
    ]
    try:
        announced = False
        while not stopping.wait(1 if announced else 0.2):
            if not announced and any(part.process.poll() is not None for part in parts):
                sys.exit("LexSphere could not start; the reason is above.")
            for part in parts:
                part.watch()
            if not announced and _answers(port):
                announced = True
                _announce()
    finally:
        stop(parts)


def _answers(port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as server:
            server.request("GET", "/health/")
            return server.getresponse().status == 200
    except OSError:
        return False


def _announce() -> None:
    from curation.accounts.services import setup_link

    lines = [f"LexSphere is running at {settings.PUBLIC_URL}/ and keeps its data in {home()}", "Ctrl-C stops it."]
    if link := setup_link():
        lines += ["", "Open this link to create the first administrator. It works once.", link]
    print("\n".join(lines), flush=True)
