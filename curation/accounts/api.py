from typing import Any

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from knox.models import AuthToken
from rest_framework import generics, serializers
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from curation.accounts.models import MAX_NAME_LENGTH, User
from curation.core.access import Audience
from curation.core.api import SiteAPIView, validated
from inference.text import clean


class CredentialsSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    password = serializers.CharField(max_length=200, trim_whitespace=False)


class TokenSerializer(serializers.Serializer):
    token_key = serializers.CharField(help_text="The token's first characters, by which it is revoked.")
    created = serializers.DateTimeField()
    expiry = serializers.DateTimeField()


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="Shown this once: only its hash is stored.")


def new_token_response(user: User) -> Response:
    stored, token = AuthToken.objects.create(user)
    return Response({**TokenSerializer(stored).data, "token": token}, status=201)


class Tokens(SiteAPIView):
    reads = writes = Audience.SIGNED_IN
    serializer_class = TokenSerializer
    queryset = AuthToken.objects.none()
    lookup_field = "token_key"

    def get_queryset(self) -> QuerySet:
        return AuthToken.objects.filter(user=self.request.user).order_by("-created")


class TokenList(Tokens, generics.ListAPIView):
    """Your tokens."""

    writes = Audience.ANYONE

    @extend_schema(request=CredentialsSerializer, responses={201: NewTokenSerializer}, auth=[])
    def post(self, request: Request, **kwargs: Any) -> Response:
        """Exchange a name and password for a token. Failures count towards the limit on signing in."""
        given = validated(CredentialsSerializer, request.data)
        name, password = clean(given["name"]), given["password"]
        try:
            user = get_adapter().authenticate(request._request, username=name, password=password)
        except ValidationError as error:
            raise Throttled(detail=error.messages[0]) from error
        if user is None:
            raise AuthenticationFailed(get_adapter().error_messages["username_password_mismatch"])
        return new_token_response(user)


class TokenDetail(Tokens, generics.DestroyAPIView):
    """Revoke a token."""


urlpatterns = [path("tokens/", TokenList.as_view()), path("tokens/<slug:token_key>/", TokenDetail.as_view())]
