"""The folder that holds the embedded database, the secret key, models and uploads."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_dir


def home() -> Path:
    return Path(os.environ.get("LEXSPHERE_HOME") or user_data_dir("lexsphere", appauthor=False)).expanduser().resolve()


def stored_secret_key() -> str:
    """Empty until the home is made, so that commands that work on files alone leave nothing behind."""
    path = home() / "secret-key"
    return path.read_text() if path.exists() else ""


def make_home() -> None:
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(home() / "setup.lock"):
        if not stored_secret_key():
            draft = home() / "secret-key.new"
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            draft.replace(home() / "secret-key")
