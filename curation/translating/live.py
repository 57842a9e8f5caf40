"""Translating while someone waits: the web process asks the interactive worker, and keeps nothing."""

import hashlib
import json
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any, Literal

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.dictionary.editions import edition_of
from curation.dictionary.models import Side
from curation.grammar.selectors import rules_of
from curation.jobs.models import UNFINISHED, Job
from curation.jobs.services import WAIT_SECONDS, Running, job, wait_while
from curation.pairs.models import Pair
from curation.translating import serving
from curation.translating.engines import WORD_BY_WORD
from curation.translating.selectors import engine_to_use
from inference.errors import InputError
from inference.sentences.base import Basis, Option, Piece, Translated
from inference.text import clean

MAX_CHARACTERS = 5000
MAX_LINES = 100
# Across the site.
MOST_WAITING = 8
KEPT_FOR = timedelta(minutes=2)


@dataclass(frozen=True)
class Reply:
    """Until it is ready, word by word stands in. Asking again gets the real thing, and queues nothing more."""

    state: Literal["ready", "pending", "busy"]
    engine: str
    lines: list[Translated]

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)


def lines_of(text: str) -> list[str]:
    lines = text.strip().splitlines()
    if len(lines) > MAX_LINES or sum(map(len, lines)) > MAX_CHARACTERS:
        raise InputError(
            _("Give at most %(characters)d characters and %(lines)d lines at once.")
            % {"characters": MAX_CHARACTERS, "lines": MAX_LINES}
        )
    lines = [clean(line) for line in lines]
    if not any(lines):
        raise InputError(_("Type something to translate."))
    return lines


def translate_text(
    pair: Pair,
    text: str,
    *,
    into: str = Side.TARGET,
    engine: str | None = None,
    romanised: bool = False,
    rules: str | None = None,
) -> Reply:
    lines, engine = lines_of(text), engine_to_use(pair, into, engine)
    if engine == WORD_BY_WORD:
        return Reply("ready", engine, serving.translate(pair, lines, into=into, engine=engine))
    jobs, is_new = _ask(pair, lines=lines, into=into, engine=engine, romanised=romanised, rules=rules)
    if is_new:
        wait_while(jobs.filter(state__in=UNFINISHED), WAIT_SECONDS)
    asked = jobs.first()
    if not (asked and asked.is_finished):
        stand_in = serving.translate(pair, lines, into=into, engine=WORD_BY_WORD)
        return Reply("pending" if asked else "busy", WORD_BY_WORD, stand_in)
    jobs.delete()
    if asked.state == Job.State.FAILED:
        raise InputError(asked.error)
    return Reply("ready", engine, [_from_json(**line) for line in asked.result or ()])


def warm_up(pair: Pair, into: str) -> None:
    """Have the worker load the best translator before anyone waits for it."""
    if (engine := engine_to_use(pair, into, None)) != WORD_BY_WORD:
        _ask(pair, lines=["warm"], into=into, engine=engine)


def forget_old_requests() -> None:
    _requests().filter(created_at__lt=timezone.now() - KEPT_FOR).exclude(state=Job.State.RUNNING).delete()


def _requests() -> QuerySet[Job]:
    # They belong to no pair, so that what people type stays out of the pair's list of work.
    return Job.objects.filter(pair=None, kind=translate_lines.name)


def _ask(pair: Pair, **request: Any) -> tuple[QuerySet[Job], bool]:
    """The job for this request, if there was room for one, and whether this call queued it."""
    trained = pair.translators.filter(engine=request["engine"], into=request["into"])
    same = [pair.pk, request, edition_of(pair), rules_of(pair), *trained.values_list("archive")]
    lock = hashlib.sha256(json.dumps(same).encode()).hexdigest()
    jobs = _requests().filter(lock=lock)
    if jobs.exists() or _requests().filter(state__in=UNFINISHED).count() >= MOST_WAITING:
        return jobs, False
    translate_lines.start(None, lock=lock, pair_id=pair.pk, **request)
    return jobs, True


@job(gettext_lazy("Translating"), queue="interactive")
def translate_lines(running: Running, pair_id: int, lines: list[str], **choices: Any) -> list[dict[str, Any]]:
    pair = Pair.objects.filter(pk=pair_id).first()
    return [asdict(line) for line in serving.translate(pair, lines, **choices)] if pair else []


def _from_json(pieces: list[dict[str, Any]], **rest: Any) -> Translated:
    def option(basis: str, **fields: Any) -> Option:
        return Option(basis=Basis(basis), **fields)

    def piece(options: list[dict[str, Any]], **fields: Any) -> Piece:
        return Piece(options=tuple(option(**each) for each in options), **fields)

    return Translated(tuple(piece(**each) for each in pieces), **rest)
