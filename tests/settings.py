"""The product's settings, with a throw-away home and cheap password hashes."""

import atexit
import os
import shutil
import tempfile

from django.conf import global_settings

os.environ["LEXSPHERE_HOME"] = tempfile.mkdtemp(prefix="lexsphere-test-")
atexit.register(shutil.rmtree, os.environ["LEXSPHERE_HOME"], ignore_errors=True)

from lexsphere.home import make_home  # noqa: E402

make_home()

from lexsphere.settings import *  # noqa: E402, F403
from lexsphere.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *global_settings.PASSWORD_HASHERS]

# In-process tests call run_jobs; those that start a whole site use its real broker.
CELERY_BROKER_URL = "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {}

database = DATABASES["default"]
database["CONN_MAX_AGE"] = 0
if database["ENGINE"].endswith("sqlite3"):
    # A file, as in use, so that threads get connections of their own.
    database["TEST"] = {"NAME": HOME / "test.sqlite3"}
    database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    database["TEST"] = {"NAME": f"test_lexsphere_{os.getpid()}"}
    database["OPTIONS"]["options"] += " -c synchronous_commit=off"
