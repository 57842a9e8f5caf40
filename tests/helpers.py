"""Building blocks for tests and benchmarks."""

from itertools import count

from django.test import Client
from django.utils import timezone
from knox.models import AuthToken
from rest_framework.test import APIClient

from curation.accounts.models import User
from curation.dictionary.models import Origin, Side, Status, Translation, Word
from curation.dictionary.services import WordSpec, ensure_translations, ensure_words
from curation.imports.models import Import
from curation.jobs.execution import execute
from curation.jobs.models import Job
from curation.pairs.models import Membership, Role

PASSWORD = "rumah gadang 9"
_numbers = count(1)


def make_user(name=None, **fields):
    user = User(username=name or f"person {next(_numbers)}", **fields)
    user.set_password(PASSWORD)
    user.save()
    return user


def make_member(pair, role=Role.SPEAKER, name=None, **fields):
    """A member who has consented to the pair's licence."""
    fields = {"consented_licence": pair.licence, "consented_at": timezone.now()} | fields
    return Membership.objects.create(pair=pair, user=make_user(name), role=role, **fields)


def client_for(who):
    """A signed-in test client, for a user or a membership."""
    client = Client()
    client.force_login(getattr(who, "user", who))
    return client


def api_for(who):
    client = APIClient()
    client.default_format = "json"
    client.credentials(HTTP_AUTHORIZATION=f"Token {AuthToken.objects.create(getattr(who, 'user', who))[1]}")
    return client


def add_translations(pair, spellings, status=Status.IMPORTED, **fields):
    """Translations for (source, target) spellings, in order. Imported ones get an import as their origin."""
    sources = ensure_words(pair, Side.SOURCE, [WordSpec(source) for source, _ in spellings])
    targets = ensure_words(pair, Side.TARGET, [WordSpec(target) for _, target in spellings])
    ids = ensure_translations(pair, list(zip(sources, targets, strict=True)), status)
    if fields:
        Translation.objects.filter(pk__in=ids).update(**fields)
    if status == Status.IMPORTED:
        batch = Import.objects.create(pair=pair, name="seed.csv", licence="CC0 1.0")
        Origin.objects.bulk_create(Origin(translation_id=pk, kind=Origin.Kind.IMPORT, batch=batch) for pk in set(ids))
    if status == Status.PROPOSED:
        Word.objects.filter(pk__in=sources).update(wanted=True)
    found = Translation.objects.select_related("source", "target").in_bulk(ids)
    return [found[pk] for pk in ids]


def run_jobs(allow_failure=False):
    """Do in this process what the workers would, until no job waits."""
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("id").first():
        execute(job.pk)
        job.refresh_from_db()
        assert allow_failure or job.state == Job.State.DONE, job.error
