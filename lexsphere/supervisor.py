"""Keeps the parts of a site running, and ends them together."""

import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil

RESTART_PAUSE = 5


class Part:
    def __init__(self, *arguments: str) -> None:
        self.arguments = arguments
        self.start()

    def start(self) -> None:
        self.started = time.monotonic()
        self.descendants: list[psutil.Process] = []
        # In a group of its own, so that Ctrl-C reaches the launcher alone. Not in a session of its own:
        # Linux shares the processor evenly among sessions, whatever their priority.
        self.process = psutil.Popen(
            [sys.executable, "-P", "-m", "lexsphere", *self.arguments],
            stdin=subprocess.PIPE,
            env=os.environ | {"LEXSPHERE_SUPERVISED": "1"},
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def watch(self) -> None:
        if self.process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                self.descendants = self.process.children(recursive=True)
        elif time.monotonic() - self.started > RESTART_PAUSE:
            self.kill()
            print(f"`{' '.join(self.arguments)}` stopped, and is being started again.", file=sys.stderr, flush=True)
            self.start()

    def kill(self) -> None:
        for process in [self.process, *self.descendants]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.communicate()


def stop(parts: list[Part], patience: float = 3) -> None:
    """Requests in flight may finish. A job that is cut off starts again with the site."""
    for part in parts:
        with suppress(psutil.NoSuchProcess):
            part.descendants = part.process.children(recursive=True)
            # Celery, asked politely, waits for its job, and prints a traceback if it is still starting.
            (part.process.terminate if part.arguments[0] == "web" else part.process.kill)()
    psutil.wait_procs([part.process for part in parts], timeout=patience)
    for part in parts:
        part.kill()
