"""Putting sentences before the speakers: those that someone chose, and those of the pair's corpora."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.models import Side
from curation.jobs.models import UNFINISHED, Job
from curation.jobs.selectors import is_idle
from curation.jobs.services import Running, job
from curation.lookup.privacy import restricted_in
from curation.lookup.services import ask_speakers
from curation.pairs.access import Access
from curation.pairs.models import Pair
from curation.rating.models import MAX_CORRECTION_LENGTH, MAX_SENTENCE_LENGTH, Item
from curation.rating.selectors import waiting_items
from curation.texts.models import Corpus, Sentence
from curation.texts.selectors import corpora_of
from curation.translating import serving
from curation.translating.directions import directed
from curation.translating.engines import WORD_BY_WORD
from curation.translating.material import split_sentences
from curation.translating.selectors import engine_to_use
from inference.aligning.splitting import paragraphs_of
from inference.errors import InputError
from inference.text import clean

MOST_AT_ONCE = 200
MOST_WAITING = 2000
SENT_A_DAY = 30
TOP_UP = 10
QUEUEING_LOCK = "queueing sentences"


def queue_sentences(
    pair: Pair,
    *,
    origin: str,
    into: str = Side.TARGET,
    engines: Sequence[str] = (),
    text: str = "",
    count: int = 20,
    by: User | None = None,
) -> Job:
    """With no `engines`, the one in use. `text` is for pasted sentences, and `count` for those of the corpora."""
    # Plain texts are in the community's language.
    into = Side.SOURCE if origin == Item.Origin.TEXT else into
    lines = _sentences(text) if origin == Item.Origin.PASTED else []
    if not 0 < (len(lines) or count) <= MOST_AT_ONCE:
        raise InputError(_("Queue 1 to %(most)d sentences at once.") % {"most": MOST_AT_ONCE})
    _require_room(pair)
    chosen = [engine_to_use(pair, into, engine) for engine in dict.fromkeys(engines) or [""]]
    return make_items.start(pair, by=by, origin=origin, into=into, engines=chosen, lines=lines, count=count)


def send_text(access: Access, by: User, text: str, *, into: str, engine: str | None = None) -> Job:
    """What a member chose to send from the Translate page. It is translated again, so that ratings name the engine."""
    pair, lines = access.pair, _sentences(text)
    _require_allowance(access, len(lines))
    engines, sender = [engine_to_use(pair, into, engine)], access.membership and access.membership.pk
    return make_items.start(
        pair, by=by, origin=Item.Origin.SENT, into=into, engines=engines, lines=lines, sender=sender
    )


def ask_word(access: Access, word: str, *, into: str) -> None:
    """Word cards start from the source language, so the community's own word goes on a sentence card."""
    if into == Side.TARGET:
        ask_speakers(access, word, address="")
        return
    given = _checked([clean(word)])[0]
    _require_allowance(access, 1)
    if not restricted_in(access.pair)(given):
        _add(access.pair, into, given, "", [], origin=Item.Origin.SENT, sent_by=access.membership)


def top_up(pair: Pair) -> None:
    """When nothing waits, queue held-out sentences by the translator in use and by the baseline, to compare them."""
    engine = engine_to_use(pair, Side.TARGET, None)
    trained = pair.translators.filter(engine=engine, into=Side.TARGET, held_out__gt=0).first()
    if engine == WORD_BY_WORD or trained is None or waiting_items(pair).exists():
        return
    lock = f"{QUEUEING_LOCK} {trained.held_out_checksum}"
    last = pair.jobs.filter(lock=lock).first()
    has_run_out = last is not None and last.result == {"sentences": 0}
    if not has_run_out and is_idle(pair, lock):
        engines = [engine, WORD_BY_WORD]
        make_items.start(pair, lock=lock, origin=Item.Origin.HELD_OUT, into=Side.TARGET, engines=engines, count=TOP_UP)


@job(gettext_lazy("Translating sentences for speakers"), queue="interactive")
def make_items(
    running: Running,
    origin: str,
    into: str,
    engines: list[str],
    lines: Sequence[str] = (),
    count: int = 0,
    sender: int | None = None,
) -> dict[str, int]:
    pair = running.pair
    is_restricted = restricted_in(pair)
    lines = lines or _from_corpora(running, origin, into, engines, count)
    lines = [line for line in lines if not is_restricted(line)]
    outputs = {engine: serving.translate(pair, lines, into=into, engine=engine) for engine in engines}
    for number, line in enumerate(lines):
        by_output: dict[str, list[str]] = {}
        for engine in engines:
            by_output.setdefault(clean(outputs[engine][number].text)[:MAX_CORRECTION_LENGTH], []).append(engine)
        # By their digests, so that no engine always comes first.
        for output in sorted(by_output, key=lambda output: _digest(into, line, output)):
            _add(pair, into, line, output, by_output[output], origin=origin, sent_by_id=sender)
    return {"sentences": len(lines)}


def _from_corpora(running: Running, origin: str, into: str, engines: Sequence[str], count: int) -> list[str]:
    """The next that these engines have not all had rated. What this job has queued before a crash stays its own."""
    pair, done = running.pair, dict[str, set[str]]()
    earlier = pair.rating_items.filter(into=into, created_at__lt=running.job.created_at)
    for given, its_engines in earlier.values_list("given", "engines"):
        done.setdefault(given, set()).update(its_engines)
    if origin == Item.Origin.HELD_OUT:
        lines: Iterable[str] = (given for given, _answer in directed(split_sentences(pair).held_out, into))
    else:
        texts = Sentence.objects.filter(corpus__in=corpora_of(pair).filter(kind=Corpus.Kind.TEXT))
        lines = (each for line in texts.values_list("target", flat=True).iterator() for each in _cut(line))
    is_restricted = restricted_in(pair)
    fitting = (line for line in lines if len(line) <= MAX_SENTENCE_LENGTH and any(map(str.isalpha, line)))
    new = (line for line in fitting if not (done.get(line, set()) >= set(engines) or is_restricted(line)))
    found = list(dict.fromkeys(islice(new, count)))
    if not found and running.job.created_by:
        raise InputError(_("The corpora have no more sentences of that kind. Add a text, or paste sentences in."))
    return found


@transaction.atomic
def _add(pair: Pair, into: str, given: str, output: str, engines: Sequence[str], **fields: object) -> None:
    fields |= {"into": into, "given": given, "output": output}
    item, _is_new = Item.objects.select_for_update(no_key=True).get_or_create(
        pair=pair, digest=_digest(into, given, output), defaults=fields
    )
    item.engines = sorted({*item.engines, *engines})
    item.save(update_fields=["engines"])


def _digest(into: str, given: str, output: str) -> str:
    return hashlib.sha256(f"{into}\n{given}\n{output}".encode()).hexdigest()


def _sentences(text: str) -> list[str]:
    """A line is a sentence, unless it is too long for a card."""
    lines = map(clean, text.splitlines())
    return _checked(each for line in lines for each in (_cut(line) if len(line) > MAX_SENTENCE_LENGTH else [line]))


def _cut(line: str) -> list[str]:
    return [sentence for paragraph in paragraphs_of([line]) for sentence in paragraph]


def _checked(lines: Iterable[str]) -> list[str]:
    sentences = [line for line in dict.fromkeys(lines) if any(map(str.isalpha, line))]
    if not sentences:
        raise InputError(_("Give at least one sentence."))
    if max(map(len, sentences)) > MAX_SENTENCE_LENGTH:
        raise InputError(_("A sentence may have at most %(most)d characters.") % {"most": MAX_SENTENCE_LENGTH})
    return sentences


def _require_room(pair: Pair) -> None:
    if waiting_items(pair).count() >= MOST_WAITING:
        raise InputError(_("%(most)d sentences are waiting for speakers already.") % {"most": MOST_WAITING})


def _require_allowance(access: Access, count: int) -> None:
    _require_room(access.pair)
    since = timezone.now() - timedelta(days=1)
    sent = access.pair.rating_items.filter(origin=Item.Origin.SENT, sent_by=access.membership, created_at__gt=since)
    # Sentences become items only once they are translated.
    on_the_way = access.pair.jobs.filter(kind=make_items.name, state__in=UNFINISHED, arguments__origin=Item.Origin.SENT)
    sender = access.membership and access.membership.pk
    count += sum(len(each.arguments["lines"]) for each in on_the_way if each.arguments["sender"] == sender)
    if sent.count() + count > SENT_A_DAY:
        raise InputError(_("You may send the speakers %(most)d sentences a day.") % {"most": SENT_A_DAY})
