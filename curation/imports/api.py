from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, parsers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.imports import services
from curation.imports.models import Upload
from curation.imports.reading import Choices
from curation.imports.records import Credit
from curation.imports.selectors import rejected_rows_of, uploads_of
from curation.imports.serializers import (
    ImportChoicesSerializer,
    ImportFileSerializer,
    ImportSerializer,
    ImportTermsSerializer,
    choices_from,
)
from curation.pairs.access import PairAPIView

_DONE_OR_BUSY = {200: ImportSerializer, 202: ImportSerializer}


class Imports(PairAPIView):
    serializer_class = ImportSerializer
    queryset = Upload.objects.none()

    def get_queryset(self) -> QuerySet[Upload]:
        return uploads_of(self.pair)

    def answer(self, upload: Upload, status: int = 200) -> Response:
        return Response(self.get_serializer(upload).data, status=202 if upload.is_busy else status)


class ImportList(Imports, generics.ListAPIView):
    """Files that were imported or wait for it, newest first."""

    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=ImportFileSerializer, responses={201: ImportSerializer, 202: ImportSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Upload a dictionary and get its preview. Nothing is imported until you confirm."""
        data = validated(ImportFileSerializer, request.data)
        file, choices = data["file"], Choices(swap=data["swap"])
        return self.answer(services.receive(self.pair, file.read(), file.name, by=self.user, choices=choices), 201)


class ImportDetail(Imports, generics.RetrieveDestroyAPIView):
    """One file and its preview. Deleting discards a file that has not been imported."""

    def perform_destroy(self, instance: Upload) -> None:
        services.discard(instance)


class ImportPreview(Imports):
    @extend_schema(request=ImportChoicesSerializer, responses=_DONE_OR_BUSY)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Read the file in another way. Whatever is not stated is worked out from the file."""
        upload = self.get_object()
        choices = choices_from(validated(ImportChoicesSerializer, request.data))
        return self.answer(services.choose(upload, choices, by=self.user))


class ImportConfirm(Imports):
    @extend_schema(request=ImportTermsSerializer, responses=_DONE_OR_BUSY)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Import the file as its preview shows it: all of it, or nothing."""
        upload = self.get_object()
        terms = Credit(**validated(ImportTermsSerializer, request.data))
        return self.answer(services.confirm(upload, terms, by=self.user))


class ImportUndo(Imports):
    @extend_schema(request=None, responses=_DONE_OR_BUSY)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Take an import out again. Speakers' answers, and pairs that also came from elsewhere, stay."""
        return self.answer(services.undo(self.get_object(), by=self.user))


class ImportRejected(Imports):
    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, slug: str, pk: int) -> HttpResponseBase:
        """The rows that are left out, with the line and the reason. Put them right and import this file."""
        return rejected_rows_of(self.get_object())


urlpatterns = [
    path("pairs/<slug:slug>/imports/", ImportList.as_view()),
    path("pairs/<slug:slug>/imports/<int:pk>/", ImportDetail.as_view()),
    path("pairs/<slug:slug>/imports/<int:pk>/preview/", ImportPreview.as_view()),
    path("pairs/<slug:slug>/imports/<int:pk>/confirm/", ImportConfirm.as_view()),
    path("pairs/<slug:slug>/imports/<int:pk>/undo/", ImportUndo.as_view()),
    path("pairs/<slug:slug>/imports/<int:pk>/rejected/", ImportRejected.as_view()),
]
