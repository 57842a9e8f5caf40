from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from curation.dictionary.models import Recording
from curation.pairs.models import Membership
from curation.review.api import SpeakerAPIView, id_field
from curation.speaking.audio import MAX_SECONDS
from curation.speaking.selectors import own_recordings, progress_of, speakers_of
from curation.speaking.services import save_recording
from inference.text import MAX_WORD_LENGTH


class SpeakerChoiceSerializer(serializers.Serializer):
    speaker = id_field(required=False, help_text="A guest's membership; by default your own.")


class SpeakerProgressSerializer(serializers.Serializer):
    answers = serializers.IntegerField(help_text="Cards answered, skips left out.")
    accepted = serializers.IntegerField(help_text="Accepted pairs that this speaker ticked or typed.")
    latest = serializers.ListField(child=serializers.CharField(), help_text="The newest of those.")
    wanted_words = serializers.IntegerField(help_text="Headwords on the pair's list to translate.")
    done_words = serializers.IntegerField(help_text="Those of them that have a translation in the dictionary.")


class RecordingUploadSerializer(SpeakerChoiceSerializer):
    spelling = serializers.CharField(max_length=MAX_WORD_LENGTH, help_text="The word spoken.")
    meaning = serializers.CharField(
        max_length=MAX_WORD_LENGTH, default="", allow_blank=True, help_text="Its headword, to tell homographs apart."
    )
    file = serializers.FileField(help_text=f"Uncompressed WAV, at most {MAX_SECONDS} seconds.")


class OwnRecordingSerializer(serializers.ModelSerializer):
    spelling = serializers.CharField(source="word.spelling")
    url = serializers.SerializerMethodField()

    class Meta:
        model = Recording
        fields = ["id", "speaker", "word", "spelling", "url", "created_at"]

    def get_url(self, recording: Recording) -> str:
        return reverse("speaking:recording", args=[self.context["view"].pair.slug, recording.pk])


class SpeakingAPIView(SpeakerAPIView):
    def speaker(self, asked: dict[str, Any]) -> Membership:
        typist = self.typist()
        assert typist.user is not None
        if speaker := speakers_of(self.pair, typist.user).filter(pk=asked.get("speaker", typist.pk)).first():
            return speaker
        raise PermissionDenied(_("You may not answer for this person."))

    def recordings(self) -> Any:
        return own_recordings(self.pair, self.request.user)  # type: ignore[arg-type]


class Progress(SpeakingAPIView):
    serializer_class = SpeakerProgressSerializer

    @extend_schema(parameters=[SpeakerChoiceSerializer])
    def get(self, request: Request, slug: str) -> Response:
        """What a speaker has done, and how far the pair has come."""
        asked = SpeakerChoiceSerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        return Response(progress_of(self.speaker(asked.validated_data)))


class Recordings(SpeakingAPIView):
    queryset = Recording.objects.none()
    parser_classes = [MultiPartParser]

    def get_serializer_class(self) -> type[serializers.Serializer]:
        return RecordingUploadSerializer if self.request.method == "POST" else OwnRecordingSerializer

    @extend_schema(responses=OwnRecordingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Your recordings and your guests', newest first."""
        page = self.paginate_queryset(self.recordings())
        return self.get_paginated_response(self.get_serializer(page, many=True).data)

    @extend_schema(responses={201: OwnRecordingSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Store a pronunciation. It replaces this speaker's earlier one of the same word."""
        asked = self.checked()
        speaker = self.speaker(asked)
        if not speaker.has_consented:
            raise PermissionDenied(_("Agree to this dictionary's licence before you check words."))
        recording = save_recording(speaker, asked["file"], asked["spelling"], asked["meaning"])
        return Response(OwnRecordingSerializer(recording, context=self.get_serializer_context()).data, 201)


class OneRecording(SpeakingAPIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Delete one of your recordings or your guests'."""
        get_object_or_404(self.recordings(), pk=pk).delete()
        return Response(status=204)


urlpatterns = [
    path("pairs/<slug:slug>/progress/", Progress.as_view(), name="api_progress"),
    path("pairs/<slug:slug>/recordings/", Recordings.as_view(), name="api_recordings"),
    path("pairs/<slug:slug>/recordings/<int:pk>/", OneRecording.as_view(), name="api_recording"),
]
