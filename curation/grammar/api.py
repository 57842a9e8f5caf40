from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.grammar import selectors, services
from curation.pairs.access import Ability, PairAPIView
from curation.translating.api import reply_response
from curation.translating.serializers import TranslatedTextSerializer
from inference.sentences.transfer.rules import DEFAULT_RULES, MAX_CHARACTERS


class TransferRulesSerializer(serializers.Serializer):
    rules = serializers.CharField(
        max_length=MAX_CHARACTERS, trim_whitespace=False, help_text="One rule a line, as in `SVO -> S O V`."
    )
    is_standard = serializers.BooleanField(read_only=True)
    applies = serializers.BooleanField(read_only=True, help_text="The pair is from English into Hindi or Urdu.")


class TransferTrialSerializer(serializers.Serializer):
    text = serializers.CharField()
    rules = serializers.CharField(
        max_length=MAX_CHARACTERS, trim_whitespace=False, required=False, help_text="Left out, the saved ones."
    )
    romanised = serializers.BooleanField(default=False)


class Grammar(PairAPIView):
    reads = writes = Ability.MODERATE
    serializer_class = TransferRulesSerializer

    def get(self, request: Request, slug: str) -> Response:
        """The transfer rules in use."""
        rules, applies = selectors.rules_of(self.pair), selectors.has_grammar(self.pair)
        return Response({"rules": rules, "is_standard": rules == DEFAULT_RULES, "applies": applies})

    def put(self, request: Request, slug: str) -> Response:
        """Replace them all. The next translation uses them."""
        services.save_rules(self.pair, validated(TransferRulesSerializer, request.data)["rules"], by=self.user)
        return self.get(request, slug)

    def delete(self, request: Request, slug: str) -> Response:
        """Go back to the standard rules."""
        services.reset_rules(self.pair, by=self.user)
        return Response(status=204)


class Trial(PairAPIView):
    reads = writes = Ability.MODERATE
    serializer_class = TranslatedTextSerializer

    @extend_schema(request=TransferTrialSerializer, responses=dict.fromkeys((200, 202), serializer_class))
    def post(self, request: Request, slug: str) -> Response:
        """Translate under rules without saving them. On a 202 the translator is not ready: send the request again."""
        asked = validated(TransferTrialSerializer, request.data)
        asked.setdefault("rules", selectors.rules_of(self.pair))
        return reply_response(services.try_rules(self.pair, **asked))


urlpatterns = [
    path("pairs/<slug:slug>/grammar/", Grammar.as_view()),
    path("pairs/<slug:slug>/grammar/trials/", Trial.as_view()),
]
