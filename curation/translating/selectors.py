import hashlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from curation.dictionary.editions import edition_of
from curation.dictionary.models import KNOWN, Side, Status, Translation, Word
from curation.dictionary.selectors import known_translations
from curation.dictionary.services import chunks
from curation.grammar.selectors import has_grammar
from curation.jobs.models import Job
from curation.pairs.models import Pair
from curation.texts.selectors import corpora_of
from curation.translating.directions import directed
from curation.translating.engines import WORD_BY_WORD, translator_label
from curation.translating.models import TrainedTranslator
from inference.errors import InputError
from inference.lexicon.base import WordPair
from inference.sentences.translators import DEFAULT_TRANSLATOR, TRANSFER, TRANSLATOR_NAMES

# On fewer held-out sentences, a better score is as likely luck.
FEWEST_TO_COMPARE = 20
TRAINING_LOCK = "translator"
_SPELLINGS = ("source__spelling", "target__spelling")
# What speakers have accepted goes before what was only imported.
_BEST_FIRST = ("status", "id")


def dictionary_of(pair: Pair, into: str) -> list[WordPair]:
    return directed(known_translations(pair).order_by(*_BEST_FIRST).values_list(*_SPELLINGS), into)


def translations_of(
    pair: Pair, into: str, keys: Collection[str], statuses: Collection[Status] = KNOWN
) -> list[WordPair]:
    """The part of the dictionary that translates these words."""
    side = Side.TARGET if into == Side.SOURCE else Side.SOURCE
    unrestricted = Translation.objects.filter(status__in=statuses, source__restricted=False, target__restricted=False)
    rows: list[WordPair] = []
    for chunk in chunks(sorted(keys)):
        words = Word.objects.filter(pair=pair, side=side, key__in=chunk)
        rows += unrestricted.filter(**{f"{side.value}__in": words}).order_by(*_BEST_FIRST).values_list(*_SPELLINGS)
    return directed(rows, into)


class Version(NamedTuple):
    """Of what translators learn from. Uploads and restrictions are urgent; speakers' work comes a little at a time."""

    urgent: str
    gradual: str


def version_of(pair: Pair) -> Version:
    corpora = list(corpora_of(pair))
    uploads = [corpus.checksum for corpus in corpora if not corpus.is_corrections]
    corrections = [corpus.checksum for corpus in corpora if corpus.is_corrections]
    restricted = sorted(Word.objects.filter(pair=pair, restricted=True).values_list("key", flat=True))
    parts = [uploads, restricted], [edition_of(pair), corrections]
    return Version(*(hashlib.sha256(repr(part).encode()).hexdigest() for part in parts))


def engines_for(pair: Pair, into: str) -> list[str]:
    has_transfer = into == Side.TARGET and has_grammar(pair)
    return [engine for engine in TRANSLATOR_NAMES if has_transfer or engine != TRANSFER]


def yardstick(trained: Iterable[TrainedTranslator]) -> TrainedTranslator:
    """Only scores on this one's held-out sentences are compared. The default keeps up with the corpora by itself."""
    return max(trained, key=lambda each: (each.engine == DEFAULT_TRANSLATOR, each.trained_at))


def ready_engines(pair: Pair, into: str) -> list[str]:
    """The best first: by chrF, of those tested on enough of the same sentences. Word by word is always last."""
    trained = list(pair.translators.filter(into=into))

    def rank(each: TrainedTranslator) -> tuple[float, bool, bool]:
        counts = each.held_out >= FEWEST_TO_COMPARE and each.held_out_checksum == yardstick(trained).held_out_checksum
        chrf = (each.scores or {})["chrf"] if counts else -1
        return -chrf, each.engine != TRANSFER, each.engine != DEFAULT_TRANSLATOR

    ranked = sorted((each for each in trained if each.engine != WORD_BY_WORD), key=rank)
    return [*(each.engine for each in ranked), WORD_BY_WORD]


def engine_to_use(pair: Pair, into: str, engine: str | None) -> str:
    ready = ready_engines(pair, into)
    if engine and engine not in ready:
        raise InputError(
            _("No translator called “%(engine)s” is trained in this direction. Choose from: %(ready)s.")
            % {"engine": engine, "ready": ", ".join(ready)}
        )
    return engine or ready[0]


def training_lock(engine: str, into: str) -> str:
    return f"{TRAINING_LOCK} {engine} {into}"


@dataclass(frozen=True)
class TranslatorStatus:
    engine: str
    into: str
    trained: TrainedTranslator | None
    # The latest training, unless it ended well.
    job: Job | None
    is_ready: bool
    is_in_use: bool
    is_up_to_date: bool
    is_comparable: bool

    @property
    def label(self) -> str:
        return translator_label(self.engine)


def statuses_of(pair: Pair, into: str) -> list[TranslatorStatus]:
    trained = {each.engine: each for each in pair.translators.filter(into=into)}
    ready, version = ready_engines(pair, into), version_of(pair)
    statuses = []
    for engine in engines_for(pair, into):
        mine, job = trained.get(engine), pair.jobs.filter(lock=training_lock(engine, into)).first()
        statuses.append(
            TranslatorStatus(
                engine,
                into,
                trained=mine,
                job=job if job and job.state != Job.State.DONE else None,
                is_ready=engine in ready,
                is_in_use=engine == ready[0],
                is_up_to_date=bool(mine and (mine.urgent_version, mine.gradual_version) == version),
                is_comparable=bool(mine and mine.held_out_checksum == yardstick(trained.values()).held_out_checksum),
            )
        )
    return statuses
