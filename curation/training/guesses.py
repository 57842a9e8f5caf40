"""Live guesses from the serving model, for words that the dictionary lacks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.jobs.models import UNFINISHED, Job
from curation.jobs.services import WAIT_SECONDS, Running, job, wait_while
from curation.lookup.privacy import restricted_in
from curation.pairs.models import Pair
from curation.training.models import Guess, ModelRun
from curation.training.restrictions import allowed
from curation.training.selectors import serving_run
from curation.training.serving import model_in_use
from inference.errors import InputError
from inference.lexicon.base import Proposal
from inference.text import MAX_WORD_LENGTH, clean

MAX_WORDS = 200
KEPT_FOR = timedelta(days=1)
GIVEN_UP_AFTER = timedelta(minutes=2)


@dataclass(frozen=True)
class Allowance:
    """New work is refused past these. Anonymous readers reach theirs first, which leaves room for members."""

    # Across the site.
    waiting_jobs: int
    # In one pair.
    new_words_a_minute: int


ANONYMOUS = Allowance(waiting_jobs=3, new_words_a_minute=1000)
SIGNED_IN = Allowance(waiting_jobs=20, new_words_a_minute=20_000)


@dataclass(frozen=True)
class Guesses:
    state: Literal["ready", "pending", "busy", "no_model"]
    # For each spelling as it was given, once its guess is made.
    by_word: dict[str, list[Proposal]] = field(default_factory=dict)


def guess(pair: Pair, spellings: Sequence[str], *, anonymous: bool, wait: float = WAIT_SECONDS) -> Guesses:
    """Waits up to `wait` seconds for the interactive worker. Asking again for a pending word queues nothing more."""
    if len(spellings) > MAX_WORDS:
        raise InputError(_("Ask for at most %(most)d words at once.") % {"most": MAX_WORDS})
    run = serving_run(pair)
    if run is None:
        return Guesses("no_model")
    words = {word for word in map(clean, spellings) if 0 < len(word) <= MAX_WORD_LENGTH}
    stored = run.guesses.filter(spelling__in=words).values_list("spelling", "proposals")
    found = dict(stored.all())
    new = sorted(words - found.keys())
    is_refused = bool(new) and not _ask(run, new, ANONYMOUS if anonymous else SIGNED_IN)
    if new and not is_refused:
        wait_while(stored.filter(proposals__isnull=True), wait)
        found = dict(stored.all())
    is_restricted = restricted_in(pair)
    by_word = {}
    for spelling in spellings:
        word = clean(spelling)
        proposals = found.get(word) if word in words else []
        if proposals is not None:
            by_word[spelling] = allowed(word, (Proposal(*proposal) for proposal in proposals), is_restricted)
    if len(by_word) == len(set(spellings)):
        return Guesses("ready", by_word)
    return Guesses("busy" if is_refused else "pending", by_word)


def warm_up(pair: Pair) -> None:
    """Have the interactive worker load a new model before the first reader needs it."""
    make_guesses.start(None, pair_id=pair.pk, words=[])


def forget_old_guesses() -> None:
    now = timezone.now()
    Guess.objects.filter(created_at__lt=now - KEPT_FOR).delete()
    Guess.objects.filter(created_at__lt=now - GIVEN_UP_AFTER, proposals__isnull=True).delete()
    Job.objects.filter(kind=make_guesses.name, finished_at__lt=now - GIVEN_UP_AFTER).delete()


def _ask(run: ModelRun, words: list[str], allowance: Allowance) -> bool:
    waiting = Job.objects.filter(kind=make_guesses.name, state__in=UNFINISHED)
    recent = run.guesses.filter(created_at__gt=timezone.now() - timedelta(minutes=1))
    if waiting.count() >= allowance.waiting_jobs or recent.count() + len(words) > allowance.new_words_a_minute:
        return False
    with transaction.atomic():
        Guess.objects.bulk_create([Guess(run=run, spelling=word) for word in words], ignore_conflicts=True)
        # It belongs to no pair, so that readers' look-ups stay out of the pair's list of work.
        make_guesses.start(None, pair_id=run.pair_id, words=words)
    return True


@job(gettext_lazy("Guessing translations"), queue="interactive")
def make_guesses(running: Running, pair_id: int, words: list[str]) -> None:
    pair = Pair.objects.filter(pk=pair_id).first()
    if not (pair and (in_use := model_in_use(pair)) and words):
        return
    run, model = in_use
    made = [
        Guess(run=run, spelling=word, proposals=[(proposal.target, proposal.probability) for proposal in proposals])
        for word, proposals in zip(words, model.propose(words), strict=True)
    ]
    Guess.objects.bulk_create(
        made, update_conflicts=True, update_fields=["proposals"], unique_fields=["run", "spelling"]
    )
