from typing import Any

from django.db.models import QuerySet
from django.forms import model_to_dict
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.dictionary.models import Word
from curation.jobs.api import JobSerializer
from curation.pairs.access import Ability, PairAPIView
from curation.pairs.models import Pair
from curation.training import lending, selectors, serializers, services, triangulation
from curation.training.models import ModelRun


class Runs(PairAPIView):
    reads = Ability.RESEARCH
    serializer_class = serializers.ModelRunSerializer
    queryset = ModelRun.objects.none()
    lookup_field = "number"

    def get_queryset(self) -> QuerySet[ModelRun]:
        return self.pair.runs.all()


class RunList(Runs, generics.ListAPIView):
    """Trained models with their held-out scores, newest first."""

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Train a model. While a run is under way, this returns its job."""
        return Response(JobSerializer(services.start_training(self.pair, by=self.user)).data, status=202)


class RunDetail(Runs, generics.RetrieveAPIView):
    """One trained model."""


class UseRun(Runs):
    @extend_schema(request=None)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Put this model into use: a rollback, if it is an earlier one."""
        run = self.get_object()
        services.use_run(run, by=self.user)
        return Response(self.get_serializer(run).data)


class Status(PairAPIView):
    reads = Ability.RESEARCH
    serializer_class = serializers.TrainingStatusSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Which model serves, and how far training and proposing have got."""
        return Response(self.get_serializer(selectors.status_of(self.pair)).data)


class Settings(PairAPIView):
    serializer_class = serializers.TrainingSettingsSerializer

    def get(self, request: Request, slug: str) -> Response:
        """The engine, when it retrains, and which other dictionaries it learns from."""
        settings = model_to_dict(selectors.settings_of(self.pair), exclude=["siblings"]) | {
            "siblings": selectors.chosen_siblings(self.pair).values_list("slug", flat=True),
            "possible_siblings": lending.possible_siblings(self.pair).values_list("slug", flat=True),
        }
        return Response(self.get_serializer(settings).data)

    def patch(self, request: Request, slug: str) -> Response:
        """They apply from the next run."""
        services.configure(self.pair, by=self.user, **validated(self.serializer_class, request.data))
        return self.get(request, slug)


@extend_schema(parameters=[OpenApiParameter("word", str, description="Only the headwords of this spelling.")])
class Proposals(PairAPIView, generics.ListAPIView):
    """Words with what machines proposed for them and why, commonest first."""

    reads = Ability.MODERATE
    serializer_class = serializers.WordWithProposalsSerializer
    queryset = Word.objects.none()

    def get_queryset(self) -> QuerySet[Word]:
        return selectors.words_with_proposals(self.pair, self.request.query_params.get("word", ""))


class Triangulations(PairAPIView, generics.ListAPIView):
    """The couples of other dictionaries from which this one can be proposed."""

    serializer_class = serializers.TriangulationRouteSerializer
    queryset = Pair.objects.none()

    def get_queryset(self) -> Any:
        return triangulation.routes_to(self.pair)

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Propose word pairs for review, through the language that two other dictionaries share."""
        route = validated(self.serializer_class, request.data)
        job = triangulation.start_triangulation(
            self.pair, route["first"]["slug"], route["second"]["slug"], by=self.user
        )
        return Response(JobSerializer(job).data, status=202)


urlpatterns = [
    path("pairs/<slug:slug>/models/", RunList.as_view()),
    path("pairs/<slug:slug>/models/<int:number>/", RunDetail.as_view()),
    path("pairs/<slug:slug>/models/<int:number>/use/", UseRun.as_view()),
    path("pairs/<slug:slug>/training/", Status.as_view()),
    path("pairs/<slug:slug>/training/settings/", Settings.as_view()),
    path("pairs/<slug:slug>/proposals/", Proposals.as_view()),
    path("pairs/<slug:slug>/triangulations/", Triangulations.as_view()),
]
