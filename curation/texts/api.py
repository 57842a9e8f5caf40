from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.exports.api import Download
from curation.jobs.api import JobSerializer
from curation.pairs.access import PairAPIView
from curation.texts import checking, downloads, services, uploads
from curation.texts.models import Corpus, Sentence
from curation.texts.selectors import corpora_of, suspects_of
from curation.texts.writing import FORMATS

FORMAT = OpenApiParameter("format", enum=list(FORMATS), default="tsv", description="`lines` is a zip of two files.")
SENTENCE_FILES = {(200, kind.content_type): OpenApiTypes.BINARY for kind in FORMATS.values()}


class CorpusSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(help_text="parallel, text or counts.")

    class Meta:
        model = Corpus
        fields = [
            *("id", "name", "kind", "size", "skipped", "licence", "credit", "is_corrections", "created_at"),
            *("checked_at", "suspects"),
        ]


class CorpusUploadSerializer(serializers.Serializer):
    kind = serializers.RegexField("^(parallel|text)$", help_text="`text` is running text or a word, count table.")
    file = serializers.FileField(help_text="For `parallel`: a table, TMX, a zip of two files, or the source lines.")
    translations = serializers.FileField(required=False, help_text="The target sentences, line for line with `file`.")
    licence = serializers.CharField(max_length=200, required=False, allow_blank=True)
    credit = serializers.CharField(max_length=1000, required=False, allow_blank=True)


class CorpusSentenceSerializer(serializers.ModelSerializer):
    class Meta:
        model = Sentence
        fields = ["id", "source", "target"]


class SuspectSerializer(serializers.ModelSerializer):
    finding = serializers.CharField(help_text="`source` or `target`, for the side in the wrong language, or `swapped`.")
    looks_like = serializers.CharField(help_text="A language's code, or empty for one that the pair does not know.")

    class Meta:
        model = Sentence
        fields = ["id", "source", "target", "finding", "looks_like"]


class RemedySerializer(serializers.Serializer):
    remedy = serializers.ChoiceField(checking.REMEDIES)
    ids = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        help_text="Without them, all suspects, except that `remove` spares the swapped ones.",
    )


class Corpora(PairAPIView):
    serializer_class = CorpusSerializer
    queryset = Corpus.objects.none()

    def get_queryset(self) -> QuerySet[Corpus]:
        return corpora_of(self.pair)


class CorpusList(Corpora, generics.ListAPIView):
    """The texts that this pair's models learn from."""

    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=CorpusUploadSerializer, responses={201: CorpusSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a text. Sending the same one again returns the first."""
        corpus = uploads.add_upload(self.pair, by=self.user, **validated(CorpusUploadSerializer, request.data))
        return Response(self.get_serializer(corpus).data, status=201)


class CorpusDetail(Corpora, generics.RetrieveDestroyAPIView):
    """One text. Models that are trained after its deletion do without it."""

    def perform_destroy(self, instance: Corpus) -> None:
        services.remove_corpus(instance, by=self.user)


class CorpusFile(Download, Corpora):
    """The whole text as a file. `format` applies to translated sentences."""

    @extend_schema(parameters=[FORMAT], responses=SENTENCE_FILES | {(200, "text/plain"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, pk: int) -> HttpResponseBase:
        return downloads.corpus_response(self.get_object(), request.query_params.get("format", "tsv"))


class SentenceList(PairAPIView, generics.ListAPIView):
    """A text's sentences, in order."""

    serializer_class = CorpusSentenceSerializer
    queryset = Sentence.objects.none()

    def get_queryset(self) -> QuerySet[Sentence]:
        return get_object_or_404(corpora_of(self.pair), pk=self.kwargs["pk"]).sentences.all()


class CorpusCheck(Corpora):
    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Check the language of its lines again. An upload is checked without being asked."""
        return Response(JobSerializer(checking.start_check(self.get_object(), by=self.user)).data, 202)


class SuspectList(PairAPIView, generics.ListAPIView):
    """The lines that seem to be in the wrong language. They stay in the text until they are removed."""

    serializer_class = SuspectSerializer
    queryset = Sentence.objects.none()

    def get_queryset(self) -> QuerySet[Sentence]:
        return suspects_of(get_object_or_404(corpora_of(self.pair), pk=self.kwargs["pk"]))

    @extend_schema(request=RemedySerializer, responses=CorpusSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Remove suspects, turn swapped ones round, or keep them as they are."""
        corpus = get_object_or_404(corpora_of(self.pair), pk=pk)
        checking.settle(corpus, by=self.user, **validated(RemedySerializer, request.data))
        return Response(CorpusSerializer(corpus).data)


urlpatterns = [
    path("pairs/<slug:slug>/texts/", CorpusList.as_view()),
    path("pairs/<slug:slug>/texts/<int:pk>/", CorpusDetail.as_view()),
    path("pairs/<slug:slug>/texts/<int:pk>/file/", CorpusFile.as_view()),
    path("pairs/<slug:slug>/texts/<int:pk>/sentences/", SentenceList.as_view()),
    path("pairs/<slug:slug>/texts/<int:pk>/check/", CorpusCheck.as_view()),
    path("pairs/<slug:slug>/texts/<int:pk>/suspects/", SuspectList.as_view()),
]
