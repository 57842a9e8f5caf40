import socket
import subprocess
import sys
from contextlib import suppress

import httpx
import psutil

from tests.servers import wait_for
from tests.site import ROOT, Site, prepared_site


def all_ended(processes):
    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(ended, processes))


def addresses_listened_on(processes):
    found = set()
    for process in processes:
        with suppress(psutil.NoSuchProcess):  # a library may run a short command as it loads
            found |= {link.laddr.ip for link in process.net_connections() if link.status == "LISTEN"}
    return found


def test_the_launcher_starts_safely_and_leaves_nothing_behind(tmp_path):
    with prepared_site(tmp_path) as site, httpx.Client(base_url=site.url, timeout=120, trust_env=False) as web:
        web.headers["Connection"] = "close"  # or the server would wait for it as it stops
        site.start()
        assert web.get(site.setup_link).status_code == 200
        assert web.get("/ready/").json() == {"database": True, "broker": True}
        assert "Traceback" not in web.get("/nowhere/").text
        assert (site.home / "secret-key").stat().st_mode & 0o077 == 0
        parts, processes = site.process.children(), site.process.children(recursive=True)
        assert addresses_listened_on(processes) == {"127.0.0.1"}
        assert "already running" in site.run(check=False).stderr

        site.stop()
        assert site.process.returncode == 0
        assert all_ended(parts)
        wait_for(lambda: all_ended(processes), "the parts' own children, which were killed, to go")
        assert "Traceback" not in site.output
        assert "worker" not in site.output

        site.start()
        processes = site.process.children(recursive=True)
        site.process.kill()
        wait_for(lambda: all_ended(processes), "the parts to follow their launcher")


def test_a_training_worker_keeps_a_priority_that_is_lower_already():
    script = "import os, lexsphere.parts as parts; os.nice(19); parts.lower_priority(); print(os.nice(0))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "19"


def test_mistakes_get_one_line(tmp_path):
    site = Site(tmp_path / "home")
    with socket.create_server(("127.0.0.1", site.port)):
        assert site.run("--port", site.port, check=False).stderr.splitlines() == [
            f"Port {site.port} is in use or not allowed. Choose another with --port."
        ]
    assert site.run("imprt", check=False).stderr.startswith("There is no command 'imprt'.")
