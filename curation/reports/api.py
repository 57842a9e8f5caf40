from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field, inline_serializer
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.jobs.api import JobSerializer
from curation.pairs.access import Ability, PairAPIView
from curation.reports.estimates import Estimate
from curation.reports.models import Report
from curation.reports.sections import PRECISIONS, SECTIONS, as_csv
from curation.reports.selectors import PRECISION_NAMES
from curation.reports.serializers import EstimateSerializer
from curation.reports.services import start_report


class ReportSummarySerializer(serializers.ModelSerializer):
    run = serializers.IntegerField(source="run.number", allow_null=True, help_text="The model that was serving.")
    precisions = serializers.SerializerMethodField()

    class Meta:
        model = Report
        fields = ["id", "created_at", "occasion", "run", "precisions"]

    @extend_schema_field(inline_serializer("ThreePrecisions", {name: EstimateSerializer() for name in PRECISION_NAMES}))
    def get_precisions(self, report: Report) -> dict[str, Estimate]:
        return {row["name"]: row["precision"] for row in PRECISIONS.rows(report)}


class PrecisionReportSerializer(ReportSummarySerializer):
    calibration_error = serializers.FloatField(source="figures.calibration_error", allow_null=True)
    tables = serializers.SerializerMethodField(help_text=f"The rows behind each plot and table: {', '.join(SECTIONS)}.")

    class Meta(ReportSummarySerializer.Meta):
        fields = [*ReportSummarySerializer.Meta.fields, "calibration_error", "tables"]

    def get_tables(self, report: Report) -> dict[str, list[dict[str, Any]]]:
        return {name: section.rows(report) for name, section in SECTIONS.items()}


class Reports(PairAPIView):
    reads = writes = Ability.RESEARCH
    queryset = Report.objects.none()

    def get_queryset(self) -> QuerySet[Report]:
        return self.pair.reports.select_related("run")


class ReportList(Reports, generics.ListAPIView):
    """Stored precision reports, newest first."""

    serializer_class = ReportSummarySerializer

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Store a report of how things stand now."""
        return Response(JobSerializer(start_report(self.pair, Report.Occasion.REQUEST, by=self.user)).data, status=202)


class ReportDetail(Reports, generics.RetrieveAPIView):
    """One report, with the data behind every plot."""

    serializer_class = PrecisionReportSerializer


class ReportTable(Reports):
    @extend_schema(
        parameters=[OpenApiParameter("name", str, OpenApiParameter.PATH, enum=list(SECTIONS))],
        responses={(200, "text/csv"): OpenApiTypes.STR},
    )
    def get(self, request: Request, slug: str, pk: int, name: str) -> HttpResponseBase:
        """One of a report's tables as CSV."""
        return as_csv(self.get_object(), name)


urlpatterns = [
    path("pairs/<slug:slug>/reports/", ReportList.as_view()),
    path("pairs/<slug:slug>/reports/<int:pk>/", ReportDetail.as_view()),
    path("pairs/<slug:slug>/reports/<int:pk>/<slug:name>.csv", ReportTable.as_view()),
]
