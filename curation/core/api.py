"""What all API endpoints share: an access rule, and errors that name their cause."""

from typing import Any

from rest_framework import exceptions, generics, serializers, views
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from curation.accounts.models import User
from curation.core.access import Audience
from inference.errors import InputError


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        error = exceptions.ParseError(str(error))
    return views.exception_handler(error, context)


def validated(serializer_class: type[serializers.Serializer], data: Any) -> dict[str, Any]:
    serializer = serializer_class(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


class APIView(generics.GenericAPIView):
    @property
    def user(self) -> User:
        """For handlers whose rule admits no stranger."""
        assert isinstance(self.request.user, User)
        return self.request.user


class SiteAPIView(APIView):
    """An endpoint that belongs to no language pair."""

    reads = Audience.SITE_ADMINS
    writes = Audience.SITE_ADMINS

    def check_permissions(self, request: Request) -> None:
        audience = self.reads if request.method in SAFE_METHODS else self.writes
        if not audience.admits(request.user):
            self.permission_denied(request)
