"""The product's settings, and a gate at which a test can hold any process just before a chosen SQL statement."""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from django.db.backends.signals import connection_created

from lexsphere import parts
from lexsphere.settings import *  # noqa: F403

GATE = Path(os.environ["FAULTS_FOLDER"], "gate")
# Only to save time: the scheduler looks more often, a busy machine does not starve training, and nothing loads torch.
CELERY_BEAT_SCHEDULE = {"often": {"task": "curation.jobs.tasks.recover_jobs", "schedule": 1}}
parts.TRAINING_PRIORITY = psutil.Process().nice()
parts.load_the_engine = lambda: None


def wait_at_gate(run, statement, *rest):
    with suppress(FileNotFoundError):
        part, awaited = json.loads(GATE.read_text())
        if part in sys.argv and awaited in statement:
            # Only one process can rename it.
            held = GATE.rename(GATE.with_suffix(f".{os.getpid()}"))
            while held.exists():
                time.sleep(0.05)
    return run(statement, *rest)


def add_gate(connection, **_):
    if wait_at_gate not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, wait_at_gate)


connection_created.connect(add_gate)
