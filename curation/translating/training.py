"""Training one translator: fit, store, score on the held-out sentences, and replace the one before."""

import hashlib
import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.grammar.selectors import with_rules
from curation.jobs.services import Running, job
from curation.pairs.services import lock_pair
from curation.training import model_files
from curation.translating import live, serving
from curation.translating.engines import WORD_BY_WORD
from curation.translating.material import gather
from curation.translating.selectors import version_of
from inference.lexicon.base import Progress, part_of
from inference.sentences.base import Translator
from inference.sentences.translators import translator_class


@job(gettext_lazy("Training a translator"), queue="train")
def train(running: Running, engine: str, into: str) -> None:
    pair, started = running.pair, time.perf_counter()
    running.stage(_("Reading the data"))
    # Taken first, so that what changes during the reading counts as new.
    version = version_of(pair)
    material = gather(pair, into)
    resources = material.resources

    running.stage(_("Learning"))
    translator = translator_class(engine)()
    translator.fit(resources, progress=part_of(running.progress, 0, 0.9))
    running.stage(_("Testing on held-out sentences"))
    fields = _tested(with_rules(translator, pair), material.references, part_of(running.progress, 0.9, 1))

    def write(folder: Path) -> None:
        serving.Loaded.write(folder, translator, resources.dictionary, material.affixes)
        # A translator that does not load must never take a working one's place.
        serving.Loaded.read(folder, engine)

    if engine != WORD_BY_WORD:
        fields["archive"], fields["archive_checksum"] = model_files.store(write)
    fields |= {
        "word_pairs": len(resources.dictionary),
        "sentences": sum(map(len, resources.parallel)),
        "urgent_version": version.urgent,
        "gradual_version": version.gradual,
        "seconds": time.perf_counter() - started,
        "trained_at": timezone.now(),
    }
    with model_files.removed_on_failure(fields.get("archive", "")), transaction.atomic():
        lock_pair(pair)
        pair.translators.update_or_create(engine=engine, into=into, defaults=fields)
        live.warm_up(pair, into)


def _tested(translator: Translator, references: Mapping[str, list[str]], progress: Progress) -> dict[str, Any]:
    # Only here, so that the web process need not load sacreBLEU.
    from inference.sentences.scores import score

    if not references:
        return {"held_out": 0, "held_out_checksum": "", "scores": None, "copy_scores": None}
    sentences, answers = list(references), list(references.values())
    outputs = [line.text for line in translator.translate(sentences, progress=progress)]
    return {
        "held_out": len(sentences),
        "held_out_checksum": hashlib.sha256(json.dumps(references).encode()).hexdigest(),
        "scores": score(outputs, answers)._asdict(),
        "copy_scores": score(sentences, answers)._asdict(),
    }
