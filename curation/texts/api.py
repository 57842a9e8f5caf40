from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.pairs.access import PairAPIView
from curation.texts import services, uploads
from curation.texts.models import Corpus, Sentence
from curation.texts.selectors import corpora_of


class CorpusSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(help_text="parallel, text or counts.")

    class Meta:
        model = Corpus
        fields = ["id", "name", "kind", "size", "skipped", "licence", "credit", "created_at"]


class CorpusUploadSerializer(serializers.Serializer):
    kind = serializers.RegexField("^(parallel|text)$", help_text="`text` is running text or a word, count table.")
    file = serializers.FileField(help_text="For `parallel`: a two-column table, or the source sentences.")
    translations = serializers.FileField(required=False, help_text="The target sentences, line for line with `file`.")
    licence = serializers.CharField(max_length=200, required=False, allow_blank=True)
    credit = serializers.CharField(max_length=1000, required=False, allow_blank=True)


class CorpusSentenceSerializer(serializers.ModelSerializer):
    class Meta:
        model = Sentence
        fields = ["id", "source", "target"]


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


class SentenceList(PairAPIView, generics.ListAPIView):
    """A text's sentences, in order."""

    serializer_class = CorpusSentenceSerializer
    queryset = Sentence.objects.none()

    def get_queryset(self) -> QuerySet[Sentence]:
        return get_object_or_404(corpora_of(self.pair), pk=self.kwargs["pk"]).sentences.all()


urlpatterns = [
    path("pairs/<slug:slug>/texts/", CorpusList.as_view()),
    path("pairs/<slug:slug>/texts/<int:pk>/", CorpusDetail.as_view()),
    path("pairs/<slug:slug>/texts/<int:pk>/sentences/", SentenceList.as_view()),
]
