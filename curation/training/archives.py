"""A run's files: one zip in Django's storage, checked against its checksum whenever it is read."""

import hashlib
import json
import shutil
import threading
import uuid
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass, field
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage

from curation.training.models import ModelRun
from inference.lexicon.base import Engine, Evidence, Proposal, WordPair
from inference.lexicon.engines import load_engine
from inference.lexicon.storage import write_json

TOP = 5
MODELS_KEPT_LOADED = 3
_loading = threading.Lock()


class DamagedArchive(Exception):
    """The file is gone, or is not the one that was written."""


@dataclass(frozen=True)
class LoadedModel:
    engine: Engine
    # The interactive worker's threads share a model, and engines promise nothing about threads.
    lock: threading.Lock = field(default_factory=threading.Lock)

    def propose(self, words: Sequence[str]) -> list[list[Proposal]]:
        with self.lock:
            return self.engine.propose(words, TOP)


def store(engine: Engine, evidence: Evidence) -> tuple[str, str]:
    """The stored file's name and checksum. A write that fails leaves nothing behind."""
    name = f"models/{uuid.uuid4().hex}.zip"
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "run")
        (folder / "model").mkdir(parents=True)
        engine.save(folder / "model")
        rules = [astuple(rule) for rule in evidence.rules]
        write_json(folder / "data.json", {"pairs": evidence.pairs, "rejected": evidence.rejected, "rules": rules})
        with Path(shutil.make_archive(str(folder), "zip", folder)).open("rb") as packed:
            checksum = _checksum(packed)
            try:
                name = default_storage.save(name, File(packed))
                with _opened(name, checksum):
                    return name, checksum
            except BaseException:
                with suppress(OSError):
                    default_storage.delete(name)
                raise


def verify(run: ModelRun) -> None:
    with _opened(str(run.archive), run.archive_checksum):
        pass


def pairs_learned(run: ModelRun) -> list[WordPair]:
    with _opened(str(run.archive), run.archive_checksum) as archive:
        return [(source, target) for source, target in json.loads(archive.read("data.json"))["pairs"]]


def load(run: ModelRun) -> LoadedModel:
    """For workers only: an engine may import torch."""
    with _loading:
        return _load(run.engine, str(run.archive), run.archive_checksum)


@lru_cache(maxsize=MODELS_KEPT_LOADED)
def _load(engine: str, name: str, checksum: str) -> LoadedModel:
    with _opened(name, checksum) as archive, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        archive.extractall(scratch)
        return LoadedModel(load_engine(engine, Path(scratch, "model")))


@contextmanager
def _opened(name: str, checksum: str) -> Iterator[zipfile.ZipFile]:
    with TemporaryFile() as copy:
        try:
            with default_storage.open(name) as stored:
                shutil.copyfileobj(stored, copy)
        except FileNotFoundError as error:
            raise DamagedArchive(name) from error
        if _checksum(copy) != checksum:
            raise DamagedArchive(name)
        with zipfile.ZipFile(copy) as archive:
            yield archive


def _checksum(file: IO[bytes]) -> str:
    file.seek(0)
    return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
