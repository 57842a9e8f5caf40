from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.accounts.api import CredentialsSerializer, NewTokenSerializer, new_token_response
from curation.accounts.services import create_user
from curation.core.access import Audience
from curation.core.api import SiteAPIView, validated
from curation.pairs import editing, people, selectors, services
from curation.pairs.access import Ability, PairAPIView, pairs_for
from curation.pairs.models import Invitation, Membership, Pair, Role
from inference.errors import InputError


class NamesField(serializers.ListField):
    child = serializers.CharField()

    def to_representation(self, data: Any) -> list[str]:
        return [row.name for row in data.all()]


class PairSerializer(serializers.ModelSerializer):
    dialects = NamesField(required=False, max_length=200)
    labels = NamesField(required=False, max_length=200)

    class Meta:
        model = Pair
        read_only_fields = ["slug", "source_code", "target_code", "is_demo"]
        fields = [*read_only_fields, *editing.SETTINGS, "dialects", "labels"]
        validators: list = []


class NewPairSerializer(PairSerializer):
    source = serializers.CharField(help_text="A BCP 47 or ISO 639 code.")  # type: ignore[assignment]
    target = serializers.CharField(help_text="The community's language.")

    class Meta(PairSerializer.Meta):
        fields = ["source", "target", *PairSerializer.Meta.fields]


class PairList(SiteAPIView, generics.ListAPIView):
    """The pairs that you may read."""

    reads = Audience.ANYONE
    serializer_class = PairSerializer

    def get_queryset(self) -> QuerySet[Pair]:
        return pairs_for(self.request.user).prefetch_related("dialects", "labels")

    @extend_schema(request=NewPairSerializer, responses={201: PairSerializer})
    @transaction.atomic
    def post(self, request: Request) -> Response:
        """Create a pair. It is private unless you say otherwise."""
        given = validated(NewPairSerializer, request.data)
        pair = services.create_pair(given.pop("source"), given.pop("target"), creator=self.user)
        editing.update_pair(pair, self.user, **given)
        return Response(PairSerializer(pair).data, status=201)


class PairDetail(PairAPIView, generics.RetrieveUpdateDestroyAPIView):
    reads = Ability.READ
    serializer_class = PairSerializer
    http_method_names = ["get", "patch", "delete"]

    def get_object(self) -> Pair:
        return self.pair

    def perform_update(self, serializer: serializers.BaseSerializer) -> None:
        editing.update_pair(self.pair, self.user, **serializer.validated_data)

    def perform_destroy(self, instance: Pair) -> None:
        editing.delete_pair(instance)


class InvitationSerializer(serializers.ModelSerializer):
    max_uses = serializers.IntegerField(min_value=1, max_value=people.MAX_INVITATION_USES, required=False)
    days = serializers.IntegerField(min_value=1, max_value=people.MAX_INVITATION_DAYS, required=False, write_only=True)
    url = serializers.URLField(read_only=True)

    class Meta:
        model = Invitation
        read_only_fields = ["key", "uses", "expires_at", "revoked"]
        fields = ["id", "role", "max_uses", "days", "url", *read_only_fields]


class Invitations(PairAPIView):
    serializer_class = InvitationSerializer
    queryset = Invitation.objects.none()

    def get_queryset(self) -> QuerySet[Invitation]:
        return self.pair.invitations.all()


class InvitationList(Invitations, generics.ListCreateAPIView):
    """Invitation links. By default one is for 30 speakers and 30 days."""

    def perform_create(self, serializer: serializers.BaseSerializer) -> None:
        serializer.instance = people.invite(self.pair, self.user, **serializer.validated_data)


class InvitationDetail(Invitations, generics.DestroyAPIView):
    """Revoke an invitation."""

    def perform_destroy(self, instance: Invitation) -> None:
        people.revoke(instance)


class MemberSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="__str__", read_only=True)
    dialect = serializers.CharField(read_only=True, allow_null=True)

    class Meta:
        model = Membership
        read_only_fields = ["has_consented", "credit_by_name", "facilitator", "joined_at"]
        fields = ["id", "name", "role", "is_active", "dialect", *read_only_fields]


class Members(PairAPIView):
    serializer_class = MemberSerializer
    queryset = Membership.objects.none()

    def get_queryset(self) -> QuerySet[Membership]:
        return selectors.members_of(self.pair)


class MemberList(Members, generics.ListAPIView):
    """The people of this pair."""


class MemberDetail(Members, generics.UpdateAPIView):
    """Change a member's role, or take away their access. Their answers stay."""

    http_method_names = ["patch"]

    def perform_update(self, serializer: serializers.BaseSerializer) -> None:
        member: Any = serializer.instance
        fields = {"role": member.role, "is_active": member.is_active} | serializer.validated_data
        people.change_member(member, self.user, **fields)


class ResetLink(Members):
    @extend_schema(request=None, responses=inline_serializer("ResetLink", {"url": serializers.URLField()}))
    def post(self, request: Request, **kwargs: Any) -> Response:
        """A link with which this member chooses a new password."""
        return Response({"url": people.issue_reset_link(self.get_object(), self.user)})


class ConsentSerializer(serializers.Serializer):
    agreed = serializers.BooleanField(default=False, help_text="To the pair's licence. Needed in order to answer.")
    dialect = serializers.CharField(required=False, allow_null=True)
    credit_by_name = serializers.BooleanField(default=False)


def _consent(membership: Membership, given: dict[str, Any]) -> None:
    if not given["agreed"]:
        raise InputError(f"Set `agreed` to give your answers under {membership.pair.licence}.")
    dialect = membership.pair.dialects.filter(name__iexact=given.get("dialect") or "").first()
    if given.get("dialect") and not dialect:
        raise InputError(f"This pair has no dialect named {given['dialect']!r}.")
    people.consent(membership, dialect=dialect, credit_by_name=given["credit_by_name"])


class Me(PairAPIView):
    reads = Ability.VISIT
    writes = Ability.ANSWER
    serializer_class = MemberSerializer

    def get(self, request: Request, **kwargs: Any) -> Response:
        """Your own membership."""
        return Response(MemberSerializer(people.membership_of(self.access, self.user)).data)

    @extend_schema(request=ConsentSerializer)
    def put(self, request: Request, **kwargs: Any) -> Response:
        """Agree to the licence, and state your dialect."""
        membership = people.membership_of(self.access, self.user)
        _consent(membership, validated(ConsentSerializer, request.data))
        return Response(MemberSerializer(membership).data)


class JoinSerializer(ConsentSerializer, CredentialsSerializer):
    def validate_password(self, password: str) -> str:
        validate_password(password)
        return password


class Join(SiteAPIView):
    reads = writes = Audience.ANYONE

    @extend_schema(request=JoinSerializer, responses={201: NewTokenSerializer}, auth=[])
    @transaction.atomic
    def post(self, request: Request, key: str) -> Response:
        """Accept an invitation with a new account, and get its first token."""
        invitation = get_object_or_404(Invitation, key=key)
        given = validated(JoinSerializer, request.data)
        people.require_open(invitation)
        user = create_user(given["name"], given["password"])
        membership = people.join(invitation, user)
        if membership.role != Role.RESEARCHER:
            _consent(membership, given)
        return new_token_response(user)


urlpatterns = [
    path("pairs/", PairList.as_view()),
    path("pairs/<slug:slug>/", PairDetail.as_view()),
    path("pairs/<slug:slug>/me/", Me.as_view()),
    path("pairs/<slug:slug>/invitations/", InvitationList.as_view()),
    path("pairs/<slug:slug>/invitations/<int:pk>/", InvitationDetail.as_view()),
    path("pairs/<slug:slug>/members/", MemberList.as_view()),
    path("pairs/<slug:slug>/members/<int:pk>/", MemberDetail.as_view()),
    path("pairs/<slug:slug>/members/<int:pk>/reset-link/", ResetLink.as_view()),
    path("join/<slug:key>/", Join.as_view()),
]
