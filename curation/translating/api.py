from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.jobs.api import JobSerializer
from curation.pairs.access import Ability, PairAPIView
from curation.translating import live, selectors, serializers, services
from curation.translating.directions import BOTH
from curation.translating.models import TrainedTranslator


def reply_response(reply: live.Reply) -> Response:
    data = serializers.TranslatedTextSerializer(reply).data
    return Response(data) if reply.state == "ready" else Response(data, status=202, headers={"Retry-After": "1"})


class Translate(PairAPIView):
    reads = writes = Ability.VISIT
    serializer_class = serializers.TranslatedTextSerializer

    @extend_schema(request=serializers.TextToTranslateSerializer, responses=dict.fromkeys((200, 202), serializer_class))
    def post(self, request: Request, slug: str) -> Response:
        """Translate line by line. On a 202 the translator is still at work: send the same request again."""
        reply = live.translate_text(self.pair, **validated(serializers.TextToTranslateSerializer, request.data))
        return reply_response(reply)


class TranslatorList(PairAPIView):
    reads = Ability.RESEARCH
    serializer_class = serializers.TranslatorStatusSerializer
    pagination_class = None

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Each engine in each direction, with its latest training and held-out scores."""
        statuses = [status for into in BOTH for status in selectors.statuses_of(self.pair, into)]
        return Response(self.get_serializer(statuses, many=True).data)

    @extend_schema(request=serializers.TranslatorToTrainSerializer, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Train an engine in one direction. While that is under way, this returns its job."""
        wanted = validated(serializers.TranslatorToTrainSerializer, request.data)
        return Response(JobSerializer(services.start_training(self.pair, by=self.user, **wanted)).data, status=202)


class CancelTraining(PairAPIView):
    reads = Ability.RESEARCH

    @extend_schema(request=serializers.TranslatorToTrainSerializer, responses=JobSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Stop a training that is waiting or under way. The translator that was trained before it stays."""
        wanted = validated(serializers.TranslatorToTrainSerializer, request.data)
        return Response(JobSerializer(services.cancel_training(self.pair, by=self.user, **wanted)).data)


class TranslatorDetail(PairAPIView, generics.RetrieveDestroyAPIView):
    """One trained translator."""

    reads = Ability.RESEARCH
    serializer_class = serializers.TrainedTranslatorSerializer
    queryset = TrainedTranslator.objects.none()

    def get_queryset(self) -> QuerySet[TrainedTranslator]:
        return self.pair.translators.all()

    def perform_destroy(self, instance: TrainedTranslator) -> None:
        services.remove_translator(instance, by=self.user)


urlpatterns = [
    path("pairs/<slug:slug>/translate/", Translate.as_view()),
    path("pairs/<slug:slug>/translators/", TranslatorList.as_view()),
    path("pairs/<slug:slug>/translators/cancel/", CancelTraining.as_view()),
    path("pairs/<slug:slug>/translators/<int:pk>/", TranslatorDetail.as_view()),
]
