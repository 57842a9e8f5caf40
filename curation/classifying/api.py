from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.classifying import services
from curation.classifying.downloads import labels_response
from curation.classifying.models import Labelling, Line, Method, TrainedClassifier
from curation.classifying.selectors import classifiers_of, labellings_of, lines_of
from curation.core.api import validated
from curation.exports.api import Download
from curation.jobs.api import JobSerializer
from curation.pairs.access import Ability, PairAPIView


class LabelScoreSerializer(serializers.Serializer):
    label = serializers.CharField()  # type: ignore[assignment]
    examples = serializers.IntegerField()
    precision = serializers.FloatField()
    recall = serializers.FloatField()
    f1 = serializers.FloatField()


class ClassifierScoreSerializer(serializers.Serializer):
    tested = serializers.IntegerField()
    accuracy = serializers.FloatField()
    baseline = serializers.FloatField(help_text="The accuracy of always giving the commonest label.")
    labels = LabelScoreSerializer(many=True)


class ClassifierSerializer(serializers.ModelSerializer):
    engine = serializers.CharField()
    is_ready = serializers.BooleanField()
    held_out = ClassifierScoreSerializer(allow_null=True)
    job = JobSerializer(allow_null=True)

    class Meta:
        model = TrainedClassifier
        fields = ["id", "name", "engine", "size", "skipped", "is_ready", "held_out", "job", "created_at"]


class ClassifierUploadSerializer(serializers.Serializer):
    file = serializers.FileField(help_text="A table with a header: the text first, its label last.")
    name = serializers.CharField(max_length=255, required=False, allow_blank=True)
    engine = serializers.RegexField(
        rf"^({'|'.join(Method.values)})$", required=False, help_text=", ".join(Method.values)
    )


class UnlabelledSerializer(serializers.Serializer):
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Each line gets a label.")
    file = serializers.FileField(required=False, help_text="Instead of `text`: lines, or a table's first column.")


class IdentifySerializer(UnlabelledSerializer):
    languages = serializers.ListField(
        child=serializers.CharField(max_length=100), required=False, help_text="Further languages that wordfreq lists."
    )


class ClassifySerializer(UnlabelledSerializer):
    translate_into = serializers.RegexField(
        "^(source|target)$", required=False, help_text="Translate each line into this side's language first."
    )


class LabellingSerializer(serializers.ModelSerializer):
    translate_into = serializers.CharField()
    is_ready = serializers.BooleanField()
    counts = serializers.DictField(
        child=serializers.IntegerField(), allow_null=True, help_text="For each label, the lines that surely have it."
    )
    job = JobSerializer(allow_null=True)

    class Meta:
        model = Labelling
        fields = ["id", "classifier", "name", "translate_into", "size", "is_ready", "counts", "unsure", "job"]


class LabelledLineSerializer(serializers.ModelSerializer):
    doubt = serializers.CharField(help_text="Empty when sure; otherwise short, unfamiliar, close or scant.")

    class Meta:
        model = Line
        fields = ["number", "text", "translation", "label", "probability", "doubt"]


class Research(PairAPIView):
    reads = Ability.RESEARCH
    writes = Ability.RESEARCH


class Classifiers(Research):
    serializer_class = ClassifierSerializer
    queryset = TrainedClassifier.objects.none()

    def get_queryset(self) -> QuerySet[TrainedClassifier]:
        return classifiers_of(self.pair)


class ClassifierList(Classifiers, generics.ListAPIView):
    """The pair's classifiers, newest first."""

    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=ClassifierUploadSerializer, responses={202: ClassifierSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Train a classifier on a table of examples."""
        trained = services.train(self.pair, by=self.user, **validated(ClassifierUploadSerializer, request.data))
        return Response(self.get_serializer(trained).data, 202)


class ClassifierDetail(Classifiers, generics.RetrieveDestroyAPIView):
    """A classifier and its held-out score. Whoever trained it may delete it, and so may an administrator."""

    def perform_destroy(self, instance: TrainedClassifier) -> None:
        services.delete_classifier(self.access, instance, by=self.user)


class Classify(Classifiers):
    @extend_schema(request=ClassifySerializer, responses={202: LabellingSerializer})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Label lines. Poll `identify/results/{id}/` until it is ready."""
        trained = self.get_object()
        labelling = services.label(self.pair, trained, by=self.user, **validated(ClassifySerializer, request.data))
        return Response(LabellingSerializer(labelling).data, 202)


class Labellings(Research):
    serializer_class = LabellingSerializer
    queryset = Labelling.objects.none()

    def get_queryset(self) -> QuerySet[Labelling]:
        return labellings_of(self.pair, self.user)


class Identify(Labellings):
    @extend_schema(request=IdentifySerializer, responses={202: LabellingSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Label lines with their language's code. Poll `identify/results/{id}/` until it is ready."""
        labelling = services.label(self.pair, None, by=self.user, **validated(IdentifySerializer, request.data))
        return Response(self.get_serializer(labelling).data, 202)


class LabellingDetail(Labellings, generics.RetrieveDestroyAPIView):
    """Lines that you gave to the identifier or to a classifier. They are kept for a week."""


class LabellingFile(Download, Labellings):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, pk: int) -> HttpResponseBase:
        """All lines with their labels, as CSV."""
        return labels_response(self.get_object())


@extend_schema(parameters=[OpenApiParameter("unsure", bool, description="Only the lines with a doubt.")])
class LineList(Research, generics.ListAPIView):
    """The lines with their labels, in order."""

    serializer_class = LabelledLineSerializer
    queryset = Line.objects.none()

    def get_queryset(self) -> QuerySet[Line]:
        labelling = get_object_or_404(labellings_of(self.pair, self.user), pk=self.kwargs["pk"])
        return lines_of(
            labelling, only_unsure=self.request.query_params.get("unsure") in serializers.BooleanField.TRUE_VALUES
        )


urlpatterns = [
    path("pairs/<slug:slug>/identify/", Identify.as_view()),
    path("pairs/<slug:slug>/identify/results/<int:pk>/", LabellingDetail.as_view()),
    path("pairs/<slug:slug>/identify/results/<int:pk>/lines/", LineList.as_view()),
    path("pairs/<slug:slug>/identify/results/<int:pk>/file/", LabellingFile.as_view()),
    path("pairs/<slug:slug>/classifiers/", ClassifierList.as_view()),
    path("pairs/<slug:slug>/classifiers/<int:pk>/", ClassifierDetail.as_view()),
    path("pairs/<slug:slug>/classifiers/<int:pk>/label/", Classify.as_view()),
]
