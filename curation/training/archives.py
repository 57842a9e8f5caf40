"""What a run's stored file holds: its engine, and the pairs that it learned from."""

import json
import threading
from collections.abc import Sequence
from dataclasses import astuple, dataclass, field
from pathlib import Path

from curation.training import model_files
from curation.training.models import ModelRun
from inference.lexicon.base import Engine, Evidence, Proposal, WordPair
from inference.lexicon.engines import load_engine
from inference.lexicon.storage import write_json

TOP = 5


@dataclass(frozen=True)
class LoadedModel:
    engine: Engine
    # The interactive worker's threads share a model, and engines promise nothing about threads.
    lock: threading.Lock = field(default_factory=threading.Lock)

    def propose(self, words: Sequence[str]) -> list[list[Proposal]]:
        with self.lock:
            return self.engine.propose(words, TOP)


def store(engine: Engine, evidence: Evidence) -> tuple[str, str]:
    def write(folder: Path) -> None:
        (folder / "model").mkdir()
        engine.save(folder / "model")
        rules = [astuple(rule) for rule in evidence.rules]
        write_json(folder / "data.json", {"pairs": evidence.pairs, "rejected": evidence.rejected, "rules": rules})

    return model_files.store(write)


def verify(run: ModelRun) -> None:
    with model_files.opened(str(run.archive), run.archive_checksum):
        pass


def pairs_learned(run: ModelRun) -> list[WordPair]:
    with model_files.opened(str(run.archive), run.archive_checksum) as archive:
        return [(source, target) for source, target in json.loads(archive.read("data.json"))["pairs"]]


def load(run: ModelRun) -> LoadedModel:
    """For workers only: an engine may import torch."""
    return model_files.load(
        str(run.archive), run.archive_checksum, lambda folder: LoadedModel(load_engine(run.engine, folder / "model"))
    )
