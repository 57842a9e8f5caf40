from collections import Counter
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.core.forms import MAX_ID
from curation.dictionary.models import Word
from curation.pairs.access import PairAPIView
from curation.wordlists import drafts, services
from curation.wordlists.forms import MAX_TEXT_LENGTH
from curation.wordlists.models import Draft, Group
from curation.wordlists.reading import MAX_WORDS
from curation.wordlists.selectors import listed_words


def _numbers(help_text: str) -> serializers.ListField:
    number = serializers.IntegerField(min_value=0, max_value=MAX_ID)
    return serializers.ListField(child=number, default=list, max_length=MAX_WORDS, help_text=help_text)


class WaitingWordSerializer(serializers.ModelSerializer):
    class Meta:
        model = Word
        fields = ["id", "spelling", "part_of_speech", "sense", "commonness"]


class WordRemovalSerializer(serializers.Serializer):
    ids = _numbers("The words to take off the list.")
    all = serializers.BooleanField(default=False)


class WordsRemovedSerializer(serializers.Serializer):
    removed = serializers.IntegerField()


class WordListSourceSerializer(serializers.Serializer):
    file = serializers.FileField(required=False, help_text="A text file or a spreadsheet.")
    text = serializers.CharField(required=False, max_length=MAX_TEXT_LENGTH, help_text="A word or phrase a line.")
    running = serializers.BooleanField(default=False, help_text="`text` is running text.")
    commonest = serializers.IntegerField(
        required=False, min_value=1, max_value=MAX_WORDS, help_text="This many words from the built-in list."
    )


class WordListSerializer(serializers.ModelSerializer):
    groups = serializers.SerializerMethodField(help_text="How many words each group holds.")
    ticked = serializers.SerializerMethodField(help_text="How many words confirming adds.")

    class Meta:
        model = Draft
        fields = ["id", "name", "credit", "groups", "ticked", "is_confirmed", "job"]

    def get_groups(self, draft: Draft) -> dict[str, int]:
        return dict(Counter(word.group for word in drafts.words_of(draft)))

    def get_ticked(self, draft: Draft) -> int:
        return sum(word.ticked for word in drafts.words_of(draft))


class ListedWordSerializer(serializers.Serializer):
    position = serializers.IntegerField()
    spelling = serializers.CharField()
    commonness = serializers.FloatField(help_text="On the Zipf scale, about 1 to 8.")
    group = serializers.CharField(help_text=", ".join(Group.values))
    ticked = serializers.BooleanField()


class WordListConfirmationSerializer(serializers.Serializer):
    keep = _numbers("Positions of flagged words to add after all.")
    drop = _numbers("Positions of words to leave out.")


class WaitingWords(PairAPIView, generics.ListAPIView):
    """Words to translate that have no translation yet, commonest first."""

    serializer_class = WaitingWordSerializer
    queryset = Word.objects.none()

    def get_queryset(self) -> QuerySet[Word]:
        return listed_words(self.pair)


class Checked(PairAPIView):
    serializer_class: type[serializers.Serializer]

    def checked(self) -> dict[str, Any]:
        return validated(self.serializer_class, self.request.data)

    def draft(self) -> Draft:
        return get_object_or_404(self.pair.word_drafts, pk=self.kwargs["pk"])


class RemoveWords(Checked):
    serializer_class = WordRemovalSerializer

    @extend_schema(responses=WordsRemovedSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Take some waiting words, or all of them, off the list."""
        asked = self.checked()
        removed = services.remove_words(self.pair, None if asked["all"] else asked["ids"], by=self.user)
        return Response({"removed": removed})


class WordLists(Checked):
    serializer_class = WordListSourceSerializer

    @extend_schema(responses={201: WordListSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Preview a list from one of `file`, `text` and `commonest`. Nothing is added until it is confirmed."""
        draft = drafts.create_draft(self.pair, **self.checked())
        return Response(WordListSerializer(draft).data, status=status.HTTP_201_CREATED)


class ListedWords(Checked, generics.ListAPIView):
    """The words under preview, commonest first."""

    serializer_class = ListedWordSerializer
    queryset = Draft.objects.none()

    def get_queryset(self) -> Any:
        return drafts.words_of(self.draft())


class ConfirmWordList(Checked):
    serializer_class = WordListConfirmationSerializer

    @extend_schema(responses=WordListSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Add the ticked words. A long list is added by the job that the response names."""
        draft, asked = self.draft(), self.checked()
        drafts.set_ticks(draft, dict.fromkeys(asked["keep"], True) | dict.fromkeys(asked["drop"], False))
        drafts.confirm(draft, self.user)
        return Response(WordListSerializer(draft).data)


urlpatterns = [
    path("pairs/<slug:slug>/waiting-words/", WaitingWords.as_view()),
    path("pairs/<slug:slug>/waiting-words/remove/", RemoveWords.as_view()),
    path("pairs/<slug:slug>/word-lists/", WordLists.as_view()),
    path("pairs/<slug:slug>/word-lists/<int:pk>/words/", ListedWords.as_view()),
    path("pairs/<slug:slug>/word-lists/<int:pk>/confirm/", ConfirmWordList.as_view()),
]
