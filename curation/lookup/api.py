from typing import Any

from allauth.account.adapter import get_adapter
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from curation.core.api import validated
from curation.dictionary.models import Side
from curation.lookup import browsing, selectors, serializers, services
from curation.pairs.access import Ability, PairAPIView


class DictionaryView(PairAPIView):
    reads = writes = Ability.READ
    pagination_class = None


class Lookup(DictionaryView):
    def _results(self, words: list[str], *, guess: bool, **options: Any) -> list[selectors.Result]:
        results = selectors.look_up(self.pair, words, **options)
        if guess and options.get("side") != Side.TARGET:
            selectors.add_guesses(self.access, results)
        return results

    @extend_schema(parameters=[serializers.LookupSerializer], responses=serializers.LookupResultSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Look a word up in both languages, forgiving case, accents, apostrophes, a typo and affixes."""
        options = validated(serializers.LookupSerializer, request.query_params)
        [result] = self._results([options.pop("q")], **options)
        return Response(serializers.LookupResultSerializer(result).data)

    @extend_schema(request=serializers.LookupBatchSerializer, responses=serializers.LookupResultsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Look many words up at once. Results come in the order of the words."""
        results = self._results(**validated(serializers.LookupBatchSerializer, request.data))
        return Response(serializers.LookupResultsSerializer({"results": results}).data)


class EntryList(DictionaryView):
    @extend_schema(
        operation_id="entries_list",
        parameters=[serializers.BrowseSerializer],
        responses=serializers.EntryPageSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        """One language's entries, in the order of its alphabet."""
        options = validated(serializers.BrowseSerializer, request.query_params)
        leaf = browsing.leaf(self.pair, options.pop("side", Side.TARGET), size=options.pop("page_size"), **options)
        page = {
            name: at and replace_query_param(request.build_absolute_uri(), "at", at)
            for name, at in (("previous", leaf.previous), ("next", leaf.next))
        }
        entries = selectors.entries_in_order(self.pair, [word.id for word in leaf.words])
        return Response(serializers.EntryPageSerializer(page | {"results": entries}).data)


class EntryDetail(DictionaryView):
    @extend_schema(responses=serializers.EntrySerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """A word with its translations, and how each is known."""
        return Response(serializers.EntrySerializer(selectors.entry_or_404(self.pair, pk)).data)


class AskSpeakers(DictionaryView):
    @extend_schema(request=serializers.AskSpeakersSerializer, responses={202: None})
    def post(self, request: Request, slug: str) -> Response:
        """Ask the speakers for a word that the dictionary lacks. Those who are not members have a daily limit."""
        word = validated(serializers.AskSpeakersSerializer, request.data)["word"]
        services.ask_speakers(self.access, word, get_adapter().get_client_ip(request))
        return Response(status=status.HTTP_202_ACCEPTED)


urlpatterns = [
    path("pairs/<slug:slug>/lookup/", Lookup.as_view()),
    path("pairs/<slug:slug>/lookup/requests/", AskSpeakers.as_view()),
    path("pairs/<slug:slug>/entries/", EntryList.as_view()),
    path("pairs/<slug:slug>/entries/<int:pk>/", EntryDetail.as_view()),
]
