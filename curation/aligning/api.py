from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.aligning import selectors, services
from curation.aligning.downloads import chosen_response
from curation.aligning.forms import MAX_CAP
from curation.aligning.jobs import MAX_SENTENCES
from curation.aligning.models import Alignment, Match
from curation.core.api import validated
from curation.core.forms import MAX_ID
from curation.exports.api import Download
from curation.jobs.api import JobSerializer
from curation.pairs.access import Ability, PairAPIView
from curation.texts.api import FORMAT, SENTENCE_FILES, CorpusSerializer

_FILE = "A text, Word or HTML file, or a zip of them."


class AlignmentStartSerializer(serializers.Serializer):
    source_text = serializers.CharField(required=False, max_length=services.MAX_PASTED)
    target_text = serializers.CharField(required=False, max_length=services.MAX_PASTED)
    source_file = serializers.FileField(required=False, help_text=_FILE)
    target_file = serializers.FileField(required=False, help_text=_FILE)
    lines = serializers.BooleanField(required=False, help_text="Each line is one sentence.")
    engine = serializers.RegexField(f"^({'|'.join(Alignment.Engine.values)})\\Z", required=False)
    trigram_cap = serializers.IntegerField(required=False, min_value=0, max_value=MAX_CAP, help_text="0 is no cap.")


class AlignmentSerializer(serializers.ModelSerializer):
    engine = serializers.CharField()
    unmatched = serializers.ListField(child=serializers.CharField(), help_text="Documents with no counterpart.")
    job = JobSerializer(allow_null=True)

    class Meta:
        model = Alignment
        fields = [
            *("id", "name", "created_at", "engine", "lines", "trigram_cap", "is_done", "job"),
            *("source_sentences", "target_sentences", "unmatched", "corpus"),
        ]


class AlignedPairSerializer(serializers.ModelSerializer):
    class Meta:
        model = Match
        fields = ["id", "source", "target", "score", "source_document", "target_document", "is_chosen"]


def _ids() -> serializers.ListField:
    child = serializers.IntegerField(min_value=0, max_value=MAX_ID)
    return serializers.ListField(child=child, required=False, max_length=MAX_SENTENCES)


class AlignmentChoiceSerializer(serializers.Serializer):
    min_score = serializers.FloatField(required=False, min_value=0, max_value=1)
    keep, drop = _ids(), _ids()


class AlignmentCountsSerializer(serializers.Serializer):
    found = serializers.IntegerField()
    chosen = serializers.IntegerField()
    doubtful = serializers.IntegerField()


class AlignmentKeepSerializer(serializers.Serializer):
    licence = serializers.CharField(max_length=200, required=False, allow_blank=True)
    credit = serializers.CharField(max_length=1000, required=False, allow_blank=True)


class Alignments(PairAPIView):
    reads = writes = Ability.RESEARCH
    serializer_class = AlignmentSerializer
    queryset = Alignment.objects.none()

    def get_queryset(self) -> QuerySet[Alignment]:
        return selectors.alignments_of(self.pair)


class AlignmentList(Alignments, generics.ListAPIView):
    """Alignments, newest first."""

    parser_classes = [parsers.MultiPartParser, parsers.JSONParser]

    @extend_schema(request=AlignmentStartSerializer, responses={202: AlignmentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start aligning a text or a file in each language. The pairs are there once `is_done`."""
        asked = validated(AlignmentStartSerializer, request.data)
        return Response(self.get_serializer(services.start_alignment(self.pair, by=self.user, **asked)).data, 202)


class AlignmentDetail(Alignments, generics.RetrieveAPIView):
    """One alignment."""

    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """It must be yours, unless you are an administrator."""
        services.delete_alignment(self.access, self.get_object(), by=self.user)
        return Response(status=204)


class MatchList(PairAPIView, generics.ListAPIView):
    """The sentence pairs, in the order of the source. Those with a score from 0.5 start out chosen."""

    reads = writes = Ability.RESEARCH
    serializer_class = AlignedPairSerializer
    queryset = Match.objects.none()

    def get_queryset(self) -> QuerySet[Match]:
        return selectors.matches_of(get_object_or_404(selectors.alignments_of(self.pair), pk=self.kwargs["pk"]))


class Choose(Alignments):
    @extend_schema(request=AlignmentChoiceSerializer, responses=AlignmentCountsSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Choose just the pairs from `min_score` up, if it is given; then `keep` and `drop` pairs by id."""
        alignment = self.get_object()
        services.choose(self.access, alignment, by=self.user, **validated(AlignmentChoiceSerializer, request.data))
        return Response(selectors.counts_of(alignment))


class AlignmentFile(Download, Alignments):
    """The chosen pairs as a file."""

    @extend_schema(parameters=[FORMAT], responses=SENTENCE_FILES)
    def get(self, request: Request, slug: str, pk: int) -> HttpResponseBase:
        return chosen_response(self.get_object(), request.query_params.get("format", "tsv"))


class Keep(Alignments):
    reads = writes = Ability.MANAGE

    @extend_schema(request=AlignmentKeepSerializer, responses={201: CorpusSerializer})
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Make the chosen pairs a text of the pair. Doing so again replaces that text."""
        terms = validated(AlignmentKeepSerializer, request.data)
        return Response(CorpusSerializer(services.keep_as_corpus(self.get_object(), by=self.user, **terms)).data, 201)


urlpatterns = [
    path("pairs/<slug:slug>/alignments/", AlignmentList.as_view()),
    path("pairs/<slug:slug>/alignments/<int:pk>/", AlignmentDetail.as_view()),
    path("pairs/<slug:slug>/alignments/<int:pk>/sentences/", MatchList.as_view()),
    path("pairs/<slug:slug>/alignments/<int:pk>/choose/", Choose.as_view()),
    path("pairs/<slug:slug>/alignments/<int:pk>/file/", AlignmentFile.as_view()),
    path("pairs/<slug:slug>/alignments/<int:pk>/keep/", Keep.as_view()),
]
