"""The workers' side: scikit-learn is imported only here, and only once a job runs."""

import threading
from collections import Counter
from dataclasses import asdict
from functools import lru_cache
from typing import TYPE_CHECKING

from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.classifying import evidence
from curation.classifying.models import Labelling, Line, TrainedClassifier
from curation.dictionary.bulk import insert_rows
from curation.dictionary.editions import edition_of
from curation.jobs.services import Running, job
from curation.pairs.models import Pair
from curation.texts.selectors import corpora_of
from curation.training import model_files
from curation.translating import serving
from inference.errors import InputError

if TYPE_CHECKING:
    from inference.classification.classifier import Classifier

_learning = threading.Lock()


@job(gettext_lazy("Training a classifier"), queue="train")
def train_classifier(running: Running, classifier_id: int) -> None:
    from inference.classification.classifier import Classifier

    row = TrainedClassifier.objects.filter(pk=classifier_id, archive="")
    if not (trained := row.first()):
        return
    examples = [(text, label) for text, label in trained.pending or ()]
    classifier = Classifier.train(examples, trained.engine, measure=True, progress=running.progress)
    assert classifier.held_out
    name, checksum = model_files.store(classifier.save)
    kept = 0
    try:
        kept = row.update(archive=name, archive_checksum=checksum, held_out=asdict(classifier.held_out), pending=None)
    finally:
        # It has been deleted meanwhile, or its pair has, which makes the query raise.
        if not kept:
            default_storage.delete(name)


@job(gettext_lazy("Labelling lines"), queue="interactive")
def label_few(running: Running, labelling_id: int) -> None:
    _label(running, labelling_id)


@job(gettext_lazy("Labelling lines"), queue="train")
def label_many(running: Running, labelling_id: int) -> None:
    _label(running, labelling_id)


def _label(running: Running, labelling_id: int) -> None:
    row = Labelling.objects.filter(pk=labelling_id, counts__isnull=True)
    if not (labelling := row.first()):
        return
    lines = read = labelling.pending or []
    classifier = (
        _stored(labelling.classifier) if labelling.classifier else _identifier(running.pair, labelling.languages)
    )
    translations = [""] * len(lines)
    if into := labelling.translate_into:
        running.stage(_("Translating"))
        translated = serving.translate(running.pair, lines, into=into, progress=running.progress)
        translations = read = [line.text for line in translated]
        running.stage("")
    verdicts = classifier.classify(read, progress=running.progress)
    sure = Counter(verdict.label for verdict in verdicts if not verdict.doubt)
    counts = {label: sure[label] for label in classifier.labels}
    rows = (
        (number, text, translation, verdict.label, verdict.probability, verdict.doubt.value)
        for number, (text, translation, verdict) in enumerate(zip(lines, translations, verdicts, strict=True), 1)
    )
    with transaction.atomic():
        if row.update(pending=None, counts=counts, unsure=sum(bool(each.label and each.doubt) for each in verdicts)):
            names = ("number", "text", "translation", "label", "probability", "doubt")
            insert_rows(Line, names, rows, labelling=labelling_id)


def _stored(trained: TrainedClassifier) -> "Classifier":
    from inference.classification.classifier import Classifier

    try:
        return model_files.load(str(trained.archive), trained.archive_checksum, Classifier.load)
    except model_files.Damaged:
        raise InputError(_("This classifier's file is damaged. Delete the classifier and train it again.")) from None


def _identifier(pair: Pair, further: list[str]) -> "Classifier":
    """Learned anew when a dictionary or a text has changed, or a sibling has stopped lending."""
    dictionaries = [(each.pk, each.created_at, edition_of(each)) for each in (pair, *evidence.siblings_of(pair))]
    texts = corpora_of(pair).values_list("checksum", "checked_at")
    with _learning:
        return _learn(pair, tuple(further), (*dictionaries, *texts))


@lru_cache(maxsize=3)
def _learn(pair: Pair, further: tuple[str, ...], _version: object) -> "Classifier":
    from inference.classification.classifier import Classifier

    return Classifier.of_languages(evidence.gather(pair, further))
