from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.jobs.api import JobSerializer
from curation.pairs.access import Ability, PairAPIView
from curation.pairs.people import membership_of
from curation.rating import moderating, queueing, selectors, serializers
from curation.rating.answering import Submission, submit
from curation.rating.dealing import deal
from curation.rating.downloads import ratings_response
from curation.rating.models import Correction, Item
from curation.rating.report import report_of
from curation.speaking.selectors import speakers_of


class SentenceCards(PairAPIView):
    reads = writes = Ability.ANSWER
    pagination_class = None

    @extend_schema(request=serializers.SentenceDealSerializer, responses=serializers.SentenceCardSerializer(many=True))
    def post(self, request: Request, slug: str) -> Response:
        """Deal sentence cards, unanswered ones first. Fewer than `count` means that there are no more."""
        asked = validated(serializers.SentenceDealSerializer, request.data)
        own = membership_of(self.access, self.user)
        speaker = get_object_or_404(speakers_of(self.pair, self.user), pk=asked.get("speaker", own.pk))
        return Response(serializers.SentenceCardSerializer(deal(self.pair, speaker, asked["count"]), many=True).data)


class SentenceAnswers(PairAPIView):
    reads = writes = Ability.ANSWER

    @extend_schema(request=serializers.SentenceAnswerSerializer, responses=serializers.SentenceReceiptSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Answer a card, skip it, or undo either. An answer that ticks no option says that none is right."""
        submission = Submission(**validated(serializers.SentenceAnswerSerializer, request.data))
        is_saved = submit(self.pair, membership_of(self.access, self.user), submission)
        return Response({"outcome": "saved" if is_saved else "duplicate"})


class SendText(PairAPIView):
    reads = writes = Ability.VISIT

    @extend_schema(request=serializers.SentTextSerializer, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Have speakers rate and correct the translation of these sentences."""
        job = queueing.send_text(self.access, self.user, **validated(serializers.SentTextSerializer, request.data))
        return Response(JobSerializer(job).data, status=202)


class AskWord(PairAPIView):
    reads = writes = Ability.VISIT

    @extend_schema(request=serializers.AskedWordSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Ask speakers for a word that the translator did not know."""
        queueing.ask_word(self.access, **validated(serializers.AskedWordSerializer, request.data))
        return Response(status=204)


class Results(PairAPIView):
    reads = Ability.RESEARCH
    writes = Ability.RESEARCH


class SentenceReport(Results):
    serializer_class = serializers.SentenceReportSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Each translator's BLEU and chrF on held-out sentences, and speakers' ratings with their agreement."""
        return Response(self.get_serializer(report_of(self.pair)).data)


class Ratings(Results):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """Every rating that counts, as CSV."""
        return ratings_response(self.pair)


class Queue(Results):
    writes = Ability.MODERATE


class QueuedSentences(Queue, generics.ListAPIView):
    serializer_class = serializers.QueuedSentenceSerializer
    queryset = Item.objects.none()

    def get_queryset(self) -> QuerySet[Item]:
        return selectors.items_of(self.pair, only_disputed="disputed" in self.request.query_params)

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        return selectors.readable(self.pair, super().paginate_queryset(queryset) or [])

    @extend_schema(parameters=[OpenApiParameter("disputed", str, description="If given, only disputed ones.")])
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The sentences put before speakers, newest first, with their ratings and corrections."""
        return super().get(request, *args, **kwargs)

    @extend_schema(request=serializers.SentencesToQueueSerializer, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Translate sentences and put them before the speakers."""
        wanted = validated(serializers.SentencesToQueueSerializer, request.data)
        return Response(JobSerializer(queueing.queue_sentences(self.pair, by=self.user, **wanted)).data, status=202)


class QueuedSentence(Queue):
    serializer_class = serializers.SentenceWithdrawalSerializer

    def put(self, request: Request, slug: str, pk: int) -> Response:
        """Withdraw a sentence, with its ratings and corrections, or give it back."""
        item = get_object_or_404(self.pair.rating_items, pk=pk)
        moderating.withdraw(item, self.user, **validated(self.serializer_class, request.data))
        return Response(self.get_serializer(item).data)


class CorrectionDecision(Queue):
    serializer_class = serializers.CorrectionDecisionSerializer

    def put(self, request: Request, slug: str, pk: int) -> Response:
        """Decide on a correction that someone else wrote."""
        correction = get_object_or_404(Correction, item__pair=self.pair, pk=pk)
        moderating.decide(correction, self.user, **validated(self.serializer_class, request.data))
        return Response(self.get_serializer(correction).data)


urlpatterns = [
    path("pairs/<slug:slug>/sentence-cards/", SentenceCards.as_view()),
    path("pairs/<slug:slug>/sentence-answers/", SentenceAnswers.as_view()),
    path("pairs/<slug:slug>/translate/send/", SendText.as_view()),
    path("pairs/<slug:slug>/translate/ask/", AskWord.as_view()),
    path("pairs/<slug:slug>/sentence-report/", SentenceReport.as_view()),
    path("pairs/<slug:slug>/sentence-report/ratings.csv", Ratings.as_view()),
    path("pairs/<slug:slug>/sentence-report/queue/", QueuedSentences.as_view()),
    path("pairs/<slug:slug>/sentence-report/queue/<int:pk>/", QueuedSentence.as_view()),
    path("pairs/<slug:slug>/sentence-report/queue/corrections/<int:pk>/", CorrectionDecision.as_view()),
]
