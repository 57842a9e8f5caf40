from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.exports import responses, serializers
from curation.exports.formats import FORMATS
from curation.exports.models import PreparedExport, Release
from curation.exports.releases.services import set_withdrawn, start_release
from curation.exports.selectors import Export, export_of, prepared_exports
from curation.exports.services import start_export
from curation.jobs.api import JobSerializer
from curation.pairs.access import Ability, PairAPIView
from inference.errors import InputError

ANY_FORMAT = {(200, kind.content_type): OpenApiTypes.BINARY for kind in FORMATS.values()}


class Exports(PairAPIView):
    reads = writes = Ability.RESEARCH
    serializer_class = serializers.PreparedExportSerializer
    queryset = PreparedExport.objects.none()

    def get_queryset(self) -> QuerySet[PreparedExport]:
        return prepared_exports(self.access, self.user)

    def export(self, data: Any) -> Export:
        choices = validated(serializers.ExportSerializer, data)
        return export_of(self.pair, choices, may_see_restricted=Ability.MODERATE in self.access.abilities)


class Releases(PairAPIView):
    reads = Ability.READ
    serializer_class = serializers.ReleaseSerializer
    queryset = Release.objects.none()
    lookup_field = "number"

    def get_queryset(self) -> QuerySet[Release]:
        return self.pair.releases.all()


class Download(PairAPIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """A client may well accept only the file's type, which none of the API's renderers makes."""
        return super().perform_content_negotiation(request, force=True)


class ExportNow(Download, Exports):
    """The dictionary as a file, streamed. Ask for a long PDF or Excel file through `exports/` instead."""

    @extend_schema(parameters=[serializers.ExportSerializer], responses=ANY_FORMAT)
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        export = self.export(request.query_params)
        if export.is_slow():
            export.check_size()
            raise InputError(
                _("%(format)s of more than %(most)d pairs is made by a worker. POST the same choices to %(address)s")
                % {
                    "format": export.format.title,
                    "most": export.format.max_at_once,
                    "address": request.path[:-1] + "s/",
                }
            )
        return responses.export_response(export)


class ExportList(Exports, generics.ListAPIView):
    """The files that a worker has made for you in the last two days."""

    @extend_schema(
        description="Have a worker make a file. Poll it until `ready`, then fetch its `file/`.",
        request=serializers.ExportSerializer,
        responses={202: serializers.PreparedExportSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        return Response(self.get_serializer(start_export(self.export(request.data), self.user)).data, 202)


class ExportDetail(Exports, generics.RetrieveAPIView):
    """One of your files, and the job that makes it."""


class ExportFile(Download, Exports):
    """The file itself; 404 until it is ready."""

    @extend_schema(responses=ANY_FORMAT)
    def get(self, request: Request, slug: str, pk: int) -> HttpResponseBase:
        return responses.prepared_response(self.get_object())


class Votes(Download, Exports):
    """Every vote, under pseudonyms: a row for each option of each answer."""

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        return responses.votes_response(self.pair)


class ReleaseList(Releases, generics.ListAPIView):
    """Frozen, numbered copies of the dictionary, newest first."""

    @extend_schema(
        description="Make the next release. When the job is done, it is the first in the list.",
        request=serializers.NewReleaseSerializer,
        responses={202: JobSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        choices = validated(serializers.NewReleaseSerializer, request.data)
        return Response(JobSerializer(start_release(self.pair, by=self.user, **choices)).data, 202)


class ReleaseDetail(Releases, generics.RetrieveAPIView):
    """A release's checksum, citation and data sheet."""


class ReleaseWithdrawal(Releases):
    """Withdraw a release, or restore it. Nothing else about a release can change."""

    @extend_schema(request=serializers.WithdrawalSerializer)
    def put(self, request: Request, slug: str, number: int) -> Response:
        release = self.get_object()
        set_withdrawn(release, **validated(serializers.WithdrawalSerializer, request.data), by=self.user)
        return Response(self.get_serializer(release).data)


class ReleaseFile(Download, Releases):
    """The archive. Once it is withdrawn, or holds a word that has been restricted, only moderators get it."""

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, number: int) -> HttpResponseBase:
        return responses.release_response(self.get_object(), self.access)


urlpatterns = [
    path("pairs/<slug:slug>/export/", ExportNow.as_view()),
    path("pairs/<slug:slug>/export/votes/", Votes.as_view()),
    path("pairs/<slug:slug>/exports/", ExportList.as_view()),
    path("pairs/<slug:slug>/exports/<int:pk>/", ExportDetail.as_view()),
    path("pairs/<slug:slug>/exports/<int:pk>/file/", ExportFile.as_view()),
    path("pairs/<slug:slug>/releases/", ReleaseList.as_view()),
    path("pairs/<slug:slug>/releases/<int:number>/", ReleaseDetail.as_view()),
    path("pairs/<slug:slug>/releases/<int:number>/file/", ReleaseFile.as_view()),
    path("pairs/<slug:slug>/releases/<int:number>/withdrawal/", ReleaseWithdrawal.as_view()),
]
