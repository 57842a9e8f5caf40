"""What all API endpoints share: an access rule, and errors that name their cause."""

from typing import Any

from rest_framework import exceptions, generics, views
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.access import Audience
from inference.errors import InputError


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        error = exceptions.ParseError(str(error))
    return views.exception_handler(error, context)


class SiteAPIView(generics.GenericAPIView):
    """An endpoint that belongs to no language pair."""

    reads = Audience.SITE_ADMINS
    writes = Audience.SITE_ADMINS

    def check_permissions(self, request: Request) -> None:
        audience = self.reads if request.method in SAFE_METHODS else self.writes
        if not audience.admits(request.user):
            self.permission_denied(request)
