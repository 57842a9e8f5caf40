"""What moderators look at: their queues, the evidence on a word, and each speaker's record."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, F, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from curation.dictionary.keys import search_key
from curation.dictionary.models import Event, Origin, Side, Status, Translation, Word
from curation.jobs.models import UNFINISHED, Job
from curation.pairs.models import Pair
from curation.review import evidence
from curation.review.derivation import find
from curation.review.jobs import refresh_in_background
from curation.review.models import Answer, Assessment, Card, Kind, Report, Vote, Voter
from curation.review.settling import policy_of
from inference.text import word_key

MOST_TRANSLATIONS = 100
_STATUS_ORDER = [Status.DISPUTED, Status.ACCEPTED, Status.IMPORTED, Status.PROPOSED, Status.REJECTED]


def _translations(pair: Pair) -> QuerySet[Translation]:
    return Translation.objects.filter(pair=pair).select_related("source", "target")


def disputed(pair: Pair) -> QuerySet[Translation]:
    return _translations(pair).filter(status=Status.DISPUTED).order_by("-source__commonness", "source", "pk")


def short_of_certain(pair: Pair) -> QuerySet[Translation]:
    """Enough speakers are for it and yet it is not accepted: in a small community, nobody may be left to ask."""
    liked = _translations(pair).filter(status=Status.PROPOSED, votes_for__gte=policy_of(pair).min_speakers)
    return liked.order_by("-source__commonness", "source", "pk")


def _open_reports() -> QuerySet[Report]:
    return Report.objects.filter(is_open=True).select_related("answer__card__voter__member__user").order_by("pk")


def reported(pair: Pair) -> QuerySet[Word]:
    words = Word.objects.filter(pair=pair, pk__in=Report.objects.filter(is_open=True).values("word"))
    return words.prefetch_related(Prefetch("reports", _open_reports(), "open_reports")).order_by("-commonness", "pk")


def untranslatable(pair: Pair) -> QuerySet[Word]:
    return Word.objects.filter(task__pair=pair, task__is_given_up=True, wanted=True).order_by("-commonness", "pk")


def restricted(pair: Pair) -> QuerySet[Word]:
    return Word.objects.filter(pair=pair, restricted=True).order_by("side", "sort_key", "pk")


def words_starting(pair: Pair, text: str) -> QuerySet[Word]:
    """In either language and of any status, which the dictionary's own search does not offer."""
    start = search_key(word_key(text))
    words = Word.objects.filter(pair=pair, side__in=Side.values, search_key__gte=start, search_key__lt=start + b"\xff")
    return words.order_by("search_key", "pk")


def history(pair: Pair, word: Word | None = None) -> QuerySet[Event]:
    events = Event.objects.filter(pair=pair).select_related("actor", "word")
    events = events.annotate(is_undone=F("change__is_undone"))
    if word is None:
        return events
    near = Translation.objects.filter(source=word).values("target")
    return events.filter(pk__in=Event.objects.filter(Q(word=word) | Q(word__in=near)).values("pk"))


def recomputation(pair: Pair) -> Job | None:
    asked_for = Job.objects.filter(pair=pair, kind=refresh_in_background.name, created_by__isnull=False)
    return asked_for.filter(state__in=UNFINISHED).first()


@dataclass
class Case:
    """One translation with all that bears on it."""

    translation: Translation
    assessment: Assessment | None
    certainty: float
    votes: list[Vote]
    origins: list[Origin]

    @property
    def dialects(self) -> list[int]:
        return [dialect.pk for dialect in self.translation.dialects.all()]

    @property
    def labels(self) -> list[int]:
        return [label.pk for label in self.translation.labels.all()]


def cases(word: Word) -> list[Case]:
    own = Q(source=word) if word.side == Side.SOURCE else Q(target=word)
    chosen = _translations(word.pair).filter(own).order_by("-votes_for", "pk")[:MOST_TRANSLATIONS]
    origins = Origin.objects.select_related("batch", "run", "member__user").order_by("pk")
    translations = list(chosen.prefetch_related("dialects", "labels", Prefetch("origins", origins)))
    ids = [translation.pk for translation in translations]
    candidates = evidence.load_candidates(pk__in=ids)
    evidence.attach_ballots(candidates)
    evidence.attach_imports(candidates, translation__in=ids)
    policy = policy_of(word.pair)
    certainty = {candidate.id: find(candidate, policy).verdict.probability for candidate in candidates}
    assessments = Assessment.objects.select_related("merged_into__source", "merged_into__target").in_bulk(ids)
    votes = defaultdict(list)
    standing = Vote.objects.filter(translation__in=ids, is_undone=False).order_by("pk")
    for vote in standing.select_related("voter__member__user", "voter__dialect", "answer__typist__user", "label"):
        votes[vote.translation_id].append(vote)
    found = [Case(t, assessments.get(t.pk), certainty[t.pk], votes[t.pk], list(t.origins.all())) for t in translations]
    return sorted(found, key=lambda case: (_STATUS_ORDER.index(Status(case.translation.status)), -case.certainty))


def reports_on(word: Word) -> QuerySet[Report]:
    return _open_reports().filter(word=word)


def without_a_word(word: Word) -> QuerySet[Card]:
    return Card.objects.filter(task=word.pk, state=Kind.NO_WORD).select_related("voter__member__user")


def speakers(pair: Pair) -> QuerySet[Voter]:
    unanswered = Card.objects.filter(voter=OuterRef("pk"), state="").values("voter").annotate(n=Count("*")).values("n")
    voters = Voter.objects.filter(member__pair=pair)
    same_phone = voters.filter(device=OuterRef("device")).exclude(device="").exclude(pk=OuterRef("pk"))
    return (
        voters.select_related("member__user", "member__facilitator__user", "dialect")
        .annotate(answered=F("cards_dealt") - Coalesce(Subquery(unanswered), 0), shares_phone=Exists(same_phone))
        .order_by("-answered", "pk")
    )


def on_the_same_phone(voter: Voter) -> QuerySet[Voter]:
    others = Voter.objects.filter(member__pair=voter.member.pair_id, device=voter.device).exclude(device="")
    return others.exclude(pk=voter.pk).select_related("member__user")


def answers_of(voter: Voter) -> QuerySet[Answer]:
    answers = Answer.objects.filter(card__voter=voter).select_related("card__task__word", "typist__user")
    return answers.order_by("-card__number", "-turn")
