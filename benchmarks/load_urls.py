"""The least that an endpoint which saves something can do: check the session and insert one row."""

from django.urls import path
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.access import Audience
from curation.core.api import SiteAPIView
from curation.dictionary.models import Event
from lexsphere import urls


class Bare(SiteAPIView):
    writes = Audience.SIGNED_IN

    def post(self, request: Request, pair_id: int) -> Response:
        return Response({"id": Event.objects.create(pair_id=pair_id, kind="bare", data=request.data).pk})


# Last, so that finding its address costs what finding an answer's does.
urlpatterns = [*urls.urlpatterns, path("api/v1/bare/<int:pair_id>/", Bare.as_view())]
