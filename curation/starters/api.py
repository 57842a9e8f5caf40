from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import SiteAPIView
from curation.pairs.models import Pair
from curation.starters.demo import load_demo
from curation.starters.jobs import start_adding
from curation.starters.selectors import offers


class CatalogueFileSerializer(serializers.Serializer):
    url = serializers.URLField()
    sha256 = serializers.CharField()


class CatalogueItemSerializer(serializers.Serializer):
    id = serializers.CharField(source="item.id")
    name = serializers.CharField(source="item.name")
    source_code = serializers.CharField(source="item.source")
    target_code = serializers.CharField(source="item.target")
    licence = serializers.CharField(source="item.licence", help_text="Empty where the authors state none.")
    credit = serializers.CharField(source="item.credit")
    is_corpus = serializers.BooleanField(source="item.is_corpus")
    files = CatalogueFileSerializer(source="item.files", many=True)
    is_added = serializers.BooleanField()


class DemoSerializer(serializers.Serializer):
    pair = serializers.CharField(help_text="The pair's slug.")


class CatalogueAdditionSerializer(DemoSerializer):
    job = serializers.IntegerField()


class Demo(SiteAPIView):
    @extend_schema(request=None, responses=DemoSerializer)
    def post(self, request: Request) -> Response:
        """Load the model-written demo pair and start its training. Asking again adds nothing."""
        return Response({"pair": load_demo(self.user).slug})


class Catalogue(SiteAPIView, generics.ListAPIView):
    """Public dictionaries and texts that can be added."""

    serializer_class = CatalogueItemSerializer
    queryset = Pair.objects.none()

    def get_queryset(self) -> Any:
        return offers()


class AddFromCatalogue(SiteAPIView):
    @extend_schema(request=None, responses={202: CatalogueAdditionSerializer})
    def post(self, request: Request, item: str) -> Response:
        """Fetch an item, check it and add it, on a worker. Its pair is created if it is new."""
        job = start_adding(item, self.user)
        return Response({"pair": job.pair and job.pair.slug, "job": job.pk}, status=status.HTTP_202_ACCEPTED)


urlpatterns = [
    path("demo/", Demo.as_view()),
    path("catalogue/", Catalogue.as_view()),
    path("catalogue/<slug:item>/", AddFromCatalogue.as_view()),
]
