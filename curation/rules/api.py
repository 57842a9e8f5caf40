from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.pairs.access import Ability, PairAPIView
from curation.rules import selectors, services
from curation.rules.entries import MAX_NAME_LENGTH, Entry, Kind
from curation.rules.findings import Findings
from inference.lexicon.rules.patterns import MAX_PATTERN_LENGTH, MAX_REPLACEMENT_LENGTH


class RuleSerializer(serializers.Serializer):
    id = serializers.CharField(read_only=True, help_text="It changes when what the rule does changes.")
    kind = serializers.ChoiceField(Kind.choices)
    old = serializers.CharField(max_length=MAX_PATTERN_LENGTH, help_text="Letters, or a regular expression.")
    new = serializers.CharField(max_length=MAX_REPLACEMENT_LENGTH, allow_blank=True, default="")
    suffixes = serializers.ListField(
        child=serializers.CharField(max_length=MAX_REPLACEMENT_LENGTH),
        max_length=50,
        default=list,
        help_text="For an ending: the suffixes that must follow it.",
    )
    name = serializers.CharField(
        max_length=MAX_NAME_LENGTH, allow_blank=True, default="", help_text="Plain rules name themselves."
    )
    pattern = serializers.CharField(source="rule.pattern", read_only=True)


class RuleExampleSerializer(serializers.Serializer):
    before = serializers.CharField()
    matched = serializers.CharField()
    after = serializers.CharField()
    new = serializers.CharField()
    translations = serializers.ListField(child=serializers.CharField())


class RuleRecordSerializer(serializers.Serializer):
    matches = serializers.IntegerField()
    hits = serializers.IntegerField()
    precision = serializers.FloatField(allow_null=True)
    examples = RuleExampleSerializer(many=True)
    counter_examples = RuleExampleSerializer(many=True)


class TestedRuleSerializer(serializers.Serializer):
    rule = RuleSerializer(source="entry")
    record = RuleRecordSerializer(allow_null=True)
    problem = serializers.CharField(help_text="Why there is no record.")


class RulePlaceSerializer(serializers.Serializer):
    place = serializers.IntegerField(min_value=1, max_value=services.MAX_RULES)


class RulesAddedSerializer(serializers.Serializer):
    added = serializers.IntegerField()


class Rules(PairAPIView):
    reads = Ability.MODERATE
    writes = Ability.MODERATE
    serializer_class: Any = RuleSerializer

    def written(self) -> Entry:
        return Entry.written(**validated(RuleSerializer, self.request.data))

    def listed(self, findings: Findings, entries: Any) -> Response:
        tested = findings.tested(self.paginate_queryset(entries) or [])
        return self.get_paginated_response(TestedRuleSerializer(tested, many=True).data)


class RuleList(Rules):
    @extend_schema(responses=TestedRuleSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The pair's rules in order, each with its record on the known word pairs."""
        return self.listed(Findings(self.pair), selectors.entries_of(self.pair))

    @extend_schema(responses={201: RuleSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a rule at the end. To adopt a suggestion, post its `rule`."""
        entry = self.written()
        services.add_rule(self.pair, entry, by=self.user)
        return Response(RuleSerializer(entry).data, status=201)


class RuleDetail(Rules):
    def get(self, request: Request, slug: str, rule_id: str) -> Response:
        """One rule."""
        return Response(RuleSerializer(selectors.find_entry(selectors.entries_of(self.pair), rule_id)).data)

    def put(self, request: Request, slug: str, rule_id: str) -> Response:
        """Replace a rule, keeping its place."""
        entry = self.written()
        services.change_rule(self.pair, rule_id, entry, by=self.user)
        return Response(RuleSerializer(entry).data)

    def delete(self, request: Request, slug: str, rule_id: str) -> Response:
        """Delete a rule."""
        services.delete_rule(self.pair, rule_id, by=self.user)
        return Response(status=204)


class RulePlace(Rules):
    @extend_schema(request=RulePlaceSerializer, responses={204: None})
    def put(self, request: Request, slug: str, rule_id: str) -> Response:
        """Move a rule. Places count from 1."""
        services.move_rule(self.pair, rule_id, validated(RulePlaceSerializer, request.data)["place"])
        return Response(status=204)


class RuleTrial(Rules):
    @extend_schema(responses=RuleRecordSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """A rule's matches, precision and counter-examples on the known word pairs. Nothing is saved."""
        return Response(RuleRecordSerializer(Findings(self.pair).trial(self.written())).data)


class RuleSuggestions(Rules):
    @extend_schema(responses=TestedRuleSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Rules mined from the known word pairs, most useful first."""
        findings = Findings(self.pair)
        return self.listed(findings, findings.suggestions())

    @extend_schema(request=None, responses=RulesAddedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Adopt all of them."""
        return Response({"added": services.adopt_suggestions(self.pair, by=self.user)})


class RulePreset(Rules):
    @extend_schema(request=None, responses=RulesAddedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Add the ready-made rules for these languages that the pair lacks."""
        return Response({"added": services.load_preset(self.pair, by=self.user)})


urlpatterns = [
    path("pairs/<slug:slug>/rules/", RuleList.as_view()),
    path("pairs/<slug:slug>/rules/<slug:rule_id>/", RuleDetail.as_view()),
    path("pairs/<slug:slug>/rules/<slug:rule_id>/place/", RulePlace.as_view()),
    path("pairs/<slug:slug>/rule-trial/", RuleTrial.as_view()),
    path("pairs/<slug:slug>/rule-suggestions/", RuleSuggestions.as_view()),
    path("pairs/<slug:slug>/rule-preset/", RulePreset.as_view()),
]
