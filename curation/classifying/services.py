from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.classifying import jobs, tables
from curation.classifying.models import Labelling, Method, TrainedClassifier
from curation.imports.formats.plain import split_lines
from curation.jobs.models import UNFINISHED, Job
from curation.pairs.access import Access
from curation.pairs.languages import language_code
from curation.pairs.models import Pair
from curation.texts.uploads import bytes_of
from inference.classification.base import LONGEST_LINE
from inference.errors import InputError
from inference.frequencies import list_language
from inference.text import clean

MAX_CLASSIFIERS = 50
MAX_LINES = 100_000
MAX_FURTHER_LANGUAGES = 5
# For each person, across the site.
MAX_WAITING = 5
KEPT_FOR = timedelta(days=7)
# Longer work would hold up those who wait for a guess or a translation.
_QUICK_CHARACTERS = 50_000


def train(
    pair: Pair, *, by: User, file: UploadedFile, name: str = "", engine: str = Method.DEFAULT
) -> TrainedClassifier:
    if pair.classifiers.count() >= MAX_CLASSIFIERS:
        raise InputError(_("A pair may keep %(most)d classifiers. Delete one first.") % {"most": MAX_CLASSIFIERS})
    examples = tables.read_examples(bytes_of(file), file.name or "")
    with transaction.atomic():
        trained = pair.classifiers.create(
            name=(clean(name) or clean(file.name or ""))[:255],
            engine=engine,
            pending=examples.rows,
            size=len(examples.rows),
            skipped=examples.skipped,
            created_by=by,
        )
        trained.job = jobs.train_classifier.start(pair, by=by, classifier_id=trained.pk)
        trained.save(update_fields=["job"])
    return trained


def delete_classifier(access: Access, trained: TrainedClassifier, *, by: User) -> None:
    if not access.may_change(by, trained):
        raise PermissionDenied
    trained.delete()


def label(
    pair: Pair,
    classifier: TrainedClassifier | None,
    *,
    by: User,
    text: str = "",
    file: UploadedFile | None = None,
    translate_into: str = "",
    languages: Sequence[str] = (),
) -> Labelling:
    """With no classifier, each line's label is its language."""
    if classifier and not classifier.is_ready:
        raise InputError(_("This classifier has not been trained yet."))
    further, lines = _listed_languages(languages), _lines(text, file)
    name = clean(file.name or "") if file else next(filter(None, lines))
    with transaction.atomic():
        _require_room(by)
        labelling = pair.labellings.create(
            classifier=classifier,
            name=Truncator(name[:255]).chars(60),
            translate_into=translate_into,
            languages=further,
            pending=lines,
            size=len(lines),
            created_by=by,
        )
        kind = jobs.label_few if sum(map(len, lines)) <= _QUICK_CHARACTERS else jobs.label_many
        labelling.job = kind.start(pair, by=by, labelling_id=labelling.pk)
        labelling.save(update_fields=["job"])
    return labelling


def forget_old_labellings() -> None:
    Labelling.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).defer("pending").delete()


def _require_room(user: User) -> None:
    # Locked, so that requests sent together are counted one by one.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    waiting = Job.objects.filter(kind__in=[jobs.label_few.name, jobs.label_many.name], state__in=UNFINISHED)
    if waiting.filter(created_by=user).count() >= MAX_WAITING:
        message = _("You have %(most)d labellings waiting already. Try again when one has finished.")
        raise InputError(message % {"most": MAX_WAITING})


def _lines(text: str, file: UploadedFile | None) -> list[str]:
    if file and text.strip():
        raise InputError(_("Give either pasted lines or a file, not both."))
    lines = tables.read_unlabelled(bytes_of(file), file.name or "") if file else list(map(clean, split_lines(text)))
    if not any(lines):
        raise InputError(_("Paste some lines, or choose a file that has some."))
    if len(lines) > MAX_LINES or max(map(len, lines)) > LONGEST_LINE:
        message = _("At most %(lines)d lines of %(length)d characters can be labelled at once. Split the text.")
        raise InputError(message % {"lines": MAX_LINES, "length": LONGEST_LINE})
    return lines


def _listed_languages(names: Sequence[str]) -> list[str]:
    if len(names) > MAX_FURTHER_LANGUAGES:
        raise InputError(_("Name at most %(most)d further languages.") % {"most": MAX_FURTHER_LANGUAGES})
    codes = {language_code(name): name for name in names}
    for code, name in codes.items():
        if not list_language(code):
            message = _(
                "There is no frequency list for “%(name)s”. Train a classifier on some of its sentences instead."
            )
            raise InputError(message % {"name": name})
    return list(codes)
