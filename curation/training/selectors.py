from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from curation.dictionary.history import describe
from curation.dictionary.models import Event, Origin, Side, Translation, Word
from curation.dictionary.selectors import known_translations, waiting_words
from curation.jobs.models import UNFINISHED, Job
from curation.jobs.selectors import jobs_of
from curation.pairs.models import Pair
from curation.training import events, lending
from curation.training.models import Loan, ModelRun, TrainingSettings
from inference.text import word_key

# With fewer, a model's proposals cost speakers more time than typing does.
ENOUGH_PAIRS = 30
MACHINES = (Origin.Kind.MODEL, Origin.Kind.PIVOT)
TRAINING_LOCK = "training"
PROPOSING_LOCK = "proposing"
ALERTS_SHOWN_FOR = timedelta(days=7)


def settings_of(pair: Pair) -> TrainingSettings:
    """Unsaved defaults where the pair has none."""
    return TrainingSettings.objects.filter(pair=pair).first() or TrainingSettings(pair=pair)


def chosen_siblings(pair: Pair) -> QuerySet[Pair]:
    chosen = TrainingSettings.objects.filter(pair=pair).values("siblings")
    return lending.possible_siblings(pair).filter(pk__in=chosen)


def is_usable(run: ModelRun) -> bool:
    return run.state == ModelRun.State.READY and not lending.ended(Loan.objects.filter(run=run))


def serving_run(pair: Pair) -> ModelRun | None:
    """None from the moment that a lender takes its words back, before any worker has cleared up."""
    run = pair.runs.filter(is_serving=True).first()
    return run if run and is_usable(run) else None


def open_words(pair: Pair, among: Sequence[int] | None = None) -> QuerySet[Word]:
    """The waiting words for which models may propose."""
    return waiting_words(pair, among).filter(restricted=False)


def awaiting_proposals(run: ModelRun, among: Sequence[int] | None = None) -> QuerySet[Word]:
    return open_words(run.pair, among).exclude(proposed_by__run=run)


def changes_since(run: ModelRun) -> int:
    """How many known pairs have come or, as when an import is undone, gone."""
    is_new = Q(accepted_at__gt=run.created_at) | Q(created_at__gt=run.created_at)
    counts = known_translations(run.pair, with_restricted=True).aggregate(
        all=Count("*"), new=Count("pk", filter=is_new)
    )
    return max(counts["new"], abs(counts["all"] - run.pairs_known))


@dataclass(frozen=True)
class TrainingStatus:
    serving: ModelRun | None
    known_pairs: int
    # The latest training, unless it ended well.
    training: Job | None
    # The latest proposing, if it failed.
    failed_proposing: Job | None
    open_words: int
    words_proposed: int
    is_proposing: bool
    alerts: list[str]
    enough_pairs: int = ENOUGH_PAIRS


def status_of(pair: Pair) -> TrainingStatus:
    run = serving_run(pair)
    training = jobs_of(pair, TRAINING_LOCK).first()
    proposing = jobs_of(pair, PROPOSING_LOCK)
    wanted = open_words(pair).count()
    waiting = awaiting_proposals(run).count() if run else wanted
    is_proposing = proposing.filter(state__in=UNFINISHED).exists()
    failures = proposing.filter(state=Job.State.FAILED)
    failed = failures.filter(created_at__gte=run.served_at).first() if run and run.served_at and waiting else None
    alerts = Event.objects.filter(
        pair=pair,
        kind__in=[events.DAMAGED.name, events.WITHDRAWN.name],
        created_at__gt=timezone.now() - ALERTS_SHOWN_FOR,
    )
    return TrainingStatus(
        serving=run,
        known_pairs=known_translations(pair).count(),
        training=training if training and training.state != Job.State.DONE else None,
        failed_proposing=None if is_proposing else failed,
        open_words=wanted,
        words_proposed=wanted - waiting,
        is_proposing=is_proposing,
        alerts=[describe(event) for event in alerts[:3]],
    )


def words_with_proposals(pair: Pair, spelling: str = "") -> QuerySet[Word]:
    """Commonest first, each with `machine_translations`: likeliest first, and those with `machine_origins`."""
    origins = Origin.objects.filter(kind__in=MACHINES)
    translations = Translation.objects.filter(Exists(origins.filter(translation=OuterRef("pk"))))
    words = Word.objects.filter(Exists(translations.filter(source=OuterRef("pk"))), pair=pair)
    words = words.filter(side=Side.SOURCE, key=word_key(spelling)) if spelling else words.filter(wanted=True)
    with_origins = translations.select_related("target").prefetch_related(
        Prefetch("origins", origins.select_related("run"), to_attr="machine_origins")
    )
    ranked = with_origins.order_by(F("probability").desc(nulls_last=True), "id")
    return words.order_by("-commonness", "id").prefetch_related(
        Prefetch("as_source", ranked, to_attr="machine_translations")
    )
