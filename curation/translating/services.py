from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.history import event_kind
from curation.dictionary.models import Side
from curation.dictionary.selectors import known_translations
from curation.grammar.selectors import has_grammar
from curation.jobs.models import Job
from curation.jobs.selectors import is_idle
from curation.jobs.services import cancel
from curation.pairs.models import Pair
from curation.texts.models import Corpus
from curation.texts.selectors import corpora_of
from curation.training.selectors import ENOUGH_PAIRS
from curation.translating import live
from curation.translating.directions import BOTH
from curation.translating.engines import WORD_BY_WORD
from curation.translating.models import TrainedTranslator
from curation.translating.selectors import Version, engines_for, training_lock, version_of
from curation.translating.training import train
from inference.errors import InputError
from inference.sentences.transfer.parser import missing
from inference.sentences.translators import DEFAULT_TRANSLATOR, TRANSFER

# Speakers change something every few seconds. A translator rests this many times as long as it took to train.
REST = 50
SHORTEST_REST = timedelta(minutes=2)

REMOVED = event_kind("translating.removed", gettext_lazy("Removed the translator “%(engine)s”"))
CANCELLED = event_kind("translating.cancelled", gettext_lazy("Cancelled the training of the translator “%(engine)s”"))


def start_training(pair: Pair, engine: str, into: str, *, by: User | None = None) -> Job:
    """While this translator is waiting or under way, this returns its job."""
    if into not in BOTH or engine not in engines_for(pair, into):
        raise InputError(
            _("There is no such translator in this direction. Choose from: %(engines)s.")
            % {"engines": ", ".join(engines_for(pair, into))}
        )
    if not (_has_sentences(pair) or known_translations(pair).exists()):
        raise InputError(_("There is nothing to learn from yet. Import a dictionary, or add translated sentences."))
    return train.start(pair, by=by, lock=training_lock(engine, into), engine=engine, into=into)


@transaction.atomic
def cancel_training(pair: Pair, engine: str, into: str, *, by: User | None) -> Job:
    """The translator that was trained before it stays."""
    is_known = into in BOTH and engine in engines_for(pair, into)
    job = pair.jobs.filter(lock=training_lock(engine, into)).first() if is_known else None
    if not (job and cancel(job)):
        raise InputError(_("This translator is not being trained."))
    CANCELLED.log(pair, by, engine=engine)
    return job


@transaction.atomic
def remove_translator(trained: TrainedTranslator, *, by: User | None) -> None:
    REMOVED.log(trained.pair, by, engine=trained.engine)
    trained.delete()


def prepare(pair: Pair, into: str) -> None:
    """Someone is about to translate."""
    nudge(pair, is_wanted=True)
    live.warm_up(pair, into)


def nudge(pair: Pair, *, is_wanted: bool = False) -> None:
    """Start whatever training is due. Neural engines take long, so they train only when asked."""
    trained = {(each.engine, each.into): each for each in pair.translators.all()}
    has_sentences, words = _has_sentences(pair), known_translations(pair)[:ENOUGH_PAIRS].count()
    if not (has_sentences or words):
        # All that they learned from has been taken away, and they would go on repeating it.
        pair.translators.all().delete()
        return
    wanted = [(TRANSFER, Side.TARGET)] if words and has_grammar(pair) and not missing() else []
    # With a dictionary alone the default only adds guesses, so it waits until somebody translates.
    can_guess = is_wanted and words >= ENOUGH_PAIRS
    for engine, is_worth_it in (WORD_BY_WORD, has_sentences), (DEFAULT_TRANSLATOR, has_sentences or can_guess):
        wanted += [(engine, into) for into in BOTH if is_worth_it or (engine, into) in trained]
    if wanted:
        version = version_of(pair)
        for engine, into in wanted:
            if _is_due(trained.get((engine, into)), version) and is_idle(pair, training_lock(engine, into)):
                start_training(pair, engine, into)


def _has_sentences(pair: Pair) -> bool:
    return corpora_of(pair).filter(kind=Corpus.Kind.PARALLEL).exists()


def _is_due(trained: TrainedTranslator | None, version: Version) -> bool:
    if trained is None or trained.urgent_version != version.urgent:
        return True
    rest = max(SHORTEST_REST, timedelta(seconds=REST * trained.seconds))
    return trained.gradual_version != version.gradual and timezone.now() - trained.trained_at >= rest
