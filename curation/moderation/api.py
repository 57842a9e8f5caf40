from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import include, path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.dictionary.models import Event, Side, Word
from curation.dictionary.services import WordSpec
from curation.moderation import journal, previews, selectors, serializers, services, spelling
from curation.moderation.models import Preview
from curation.pairs.access import Ability, PairAPIView
from curation.pairs.models import Pair
from curation.pairs.people import membership_of
from curation.review.models import Voter
from curation.review.settling import policy_of
from inference.errors import InputError

answers_with_event = extend_schema(responses=serializers.HistoryEventSerializer)
answers_with_preview = extend_schema(responses={201: serializers.ChangePreviewSerializer})


class Moderating(PairAPIView):
    reads = writes = Ability.MODERATE
    queryset: QuerySet = Word.objects.none()

    def asked(self, **options: Any) -> dict[str, Any]:
        serializer = self.get_serializer(data=self.request.data, **options)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def word(self, pk: int, **filters: Any) -> Word:
        return get_object_or_404(self.pair.words, pk=pk, **filters)

    def voter(self) -> Voter:
        return get_object_or_404(selectors.speakers(self.pair), pk=self.kwargs["pk"])

    def done(self, event: Event) -> Response:
        return Response(serializers.HistoryEventSerializer(selectors.history(self.pair).get(pk=event.pk)).data)

    def previewed(self, kind: str, request: dict[str, Any]) -> Response:
        preview = previews.prepare(self.pair, self.user, kind, request)
        return Response(serializers.ChangePreviewSerializer(preview).data, status=201)


def listing(rows: Callable[[Pair], QuerySet], serializer: type, description: str) -> Any:
    @extend_schema_view(get=extend_schema(description=description))
    class Listing(Moderating, generics.ListAPIView):
        serializer_class = serializer

        def get_queryset(self) -> QuerySet:
            return rows(self.pair)

    return Listing.as_view()


@extend_schema_view(get=extend_schema(parameters=[serializers.WordSearchSerializer]))
class Words(Moderating, generics.ListAPIView):
    """Words of any status, by their first letters."""

    serializer_class = serializers.ModeratedWordSerializer

    def get_queryset(self) -> QuerySet:
        query = validated(serializers.WordSearchSerializer, self.request.query_params)["q"]
        return selectors.words_starting(self.pair, query)


class WordDetail(Moderating):
    serializer_class = serializers.WordEditSerializer

    @extend_schema(responses=serializers.WordEvidenceSerializer)
    def get(self, request: Request, slug: str, pk: int) -> Response:
        """A word's translations, each with its votes and origins."""
        word = self.word(pk)
        found = {"word": word, "cases": selectors.cases(word), "reports": selectors.reports_on(word)}
        return Response(serializers.WordEvidenceSerializer(found).data)

    @answers_with_event
    def patch(self, request: Request, slug: str, pk: int) -> Response:
        """Edit a word. If the result is a word that is here already, the two are merged."""
        word = self.word(pk)
        spec = WordSpec(*(getattr(word, name) for name in journal.IDENTITY))._replace(**self.asked(partial=True))
        return self.done(spelling.edit_word(word, self.user, spec))


class Translations(Moderating):
    serializer_class = serializers.AddedTranslationSerializer

    @answers_with_event
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Add a translation to a headword, and accept it."""
        headword, moderator = self.word(pk, side=Side.SOURCE), membership_of(self.access, self.user)
        return self.done(services.add_translation(headword, moderator, self.asked()["spelling"]))


class Merge(Moderating):
    serializer_class = serializers.MergeSerializer

    @answers_with_event
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Merge this spelling into another word, which takes over its translations, votes and origins."""
        return self.done(spelling.merge_words(self.word(pk), self.word(self.asked()["into"]), self.user))


class Restriction(Moderating):
    serializer_class = serializers.RestrictionSerializer

    @answers_with_event
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Mark a word as sacred or taboo, or lift the mark."""
        return self.done(services.restrict(self.word(pk), self.user, **self.asked()))


class Reports(Moderating):
    serializer_class = serializers.ReportsClosingSerializer

    @answers_with_event
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Close a headword's reports, and say whether speakers are still to be asked about it."""
        return self.done(services.close_reports(self.word(pk, side=Side.SOURCE), self.user, **self.asked()))


class Decision(Moderating):
    serializer_class = serializers.DecisionSerializer

    @answers_with_event
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Overrule the votes on a translation, or leave it to them again."""
        translation, asked = get_object_or_404(self.pair.translations, pk=pk), self.asked()
        marks = {kind: getattr(self.pair, kind).filter(pk__in=asked[kind]) for kind in asked.keys() - {"decision"}}
        if any(len(rows) < len(set(asked[kind])) for kind, rows in marks.items()):
            raise InputError(_("This pair has no such dialect or usage label."))
        decision = "" if asked["decision"] == "open" else asked["decision"]
        return self.done(services.decide(translation, self.user, decision, **marks))


class ImportReview(Moderating):
    serializer_class = serializers.ImportReviewSerializer

    @answers_with_event
    def post(self, request: Request, slug: str) -> Response:
        """Send imported pairs to speakers for review."""
        asked = self.asked()
        word = self.word(asked.pop("word"), side=Side.SOURCE) if "word" in asked else None
        return self.done(services.send_for_review(self.pair, self.user, word=word, **asked))


class Undo(Moderating):
    @extend_schema(request=None, responses=serializers.HistoryEventSerializer)
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Undo one event of the history."""
        return self.done(journal.undo(get_object_or_404(self.pair.events, pk=pk), self.user))


class SpeakerAnswers(Moderating, generics.ListAPIView):
    """One speaker's answers and undos, the latest card first."""

    serializer_class = serializers.SpeakerAnswerSerializer

    def get_queryset(self) -> QuerySet:
        return selectors.answers_of(self.voter())


class Vouch(Moderating):
    serializer_class = serializers.VouchSerializer

    @answers_with_event
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Have a guest count separately from their facilitator, or stop."""
        return self.done(services.vouch(self.voter(), self.user, **self.asked()))


class VoteRemoval(Moderating):
    serializer_class = serializers.VoteRemovalSerializer

    @answers_with_preview
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Preview removing or restoring a speaker's votes."""
        speaker = {"speaker": self.voter().pk}
        return self.previewed(
            Preview.Kind.REMOVE_VOTES if self.asked()["remove"] else Preview.Kind.RESTORE_VOTES, speaker
        )


class PairPolicy(Moderating):
    serializer_class = serializers.PolicySerializer

    def get(self, request: Request, slug: str) -> Response:
        """What it takes to accept a pair."""
        return Response(self.get_serializer(policy_of(self.pair)).data)

    @answers_with_preview
    def post(self, request: Request, slug: str) -> Response:
        """Preview a new policy. Fields that are left out stay as they are."""
        current = self.get_serializer(policy_of(self.pair)).data
        return self.previewed(Preview.Kind.POLICY, dict(current) | self.asked())


class Respell(Moderating):
    serializer_class = serializers.RespellSerializer

    @answers_with_preview
    def post(self, request: Request, slug: str) -> Response:
        """Preview replacing letters in every word of one language."""
        return self.previewed(Preview.Kind.RESPELL, self.asked())


class PreviewDetail(Moderating):
    serializer_class = serializers.ChangePreviewSerializer

    def get(self, request: Request, slug: str, pk: int) -> Response:
        """`effect` is null until `job` has worked it out."""
        return Response(self.get_serializer(get_object_or_404(Preview, pair=self.pair, pk=pk)).data)

    @extend_schema(request=None, operation_id="moderation_previews_apply")
    def post(self, request: Request, slug: str, pk: int) -> Response:
        """Apply it. If `job` is then set, the change is complete when that is done."""
        preview = get_object_or_404(Preview, pair=self.pair, pk=pk)
        return Response(self.get_serializer(previews.apply(preview, self.user)).data)


_translation, _word = serializers.ModeratedTranslationSerializer, serializers.ModeratedWordSerializer
endpoints = [
    path("disputed/", listing(selectors.disputed, _translation, "Translations that speakers disagree about.")),
    path("uncertain/", listing(selectors.short_of_certain, _translation, "Agreed on, but not yet certain.")),
    path("untranslated/", listing(selectors.untranslatable, _word, "Headwords that speakers found no word for.")),
    path("reported/", listing(selectors.reported, serializers.ReportedWordSerializer, "Headwords with open reports.")),
    path("restricted/", listing(selectors.restricted, _word, "Sacred or taboo words.")),
    path("history/", listing(selectors.history, serializers.HistoryEventSerializer, "Every change, newest first.")),
    path("history/<int:pk>/undo/", Undo.as_view()),
    path("speakers/", listing(selectors.speakers, serializers.SpeakerRecordSerializer, "Each speaker's record.")),
    path("speakers/<int:pk>/answers/", SpeakerAnswers.as_view()),
    path("speakers/<int:pk>/vouch/", Vouch.as_view()),
    path("speakers/<int:pk>/votes/", VoteRemoval.as_view()),
    path("words/", Words.as_view()),
    path("words/<int:pk>/", WordDetail.as_view()),
    path("words/<int:pk>/translations/", Translations.as_view()),
    path("words/<int:pk>/merge/", Merge.as_view()),
    path("words/<int:pk>/restrict/", Restriction.as_view()),
    path("words/<int:pk>/reports/", Reports.as_view()),
    path("translations/<int:pk>/decide/", Decision.as_view()),
    path("imports/", ImportReview.as_view()),
    path("policy/", PairPolicy.as_view()),
    path("respell/", Respell.as_view()),
    path("previews/<int:pk>/", PreviewDetail.as_view()),
]
urlpatterns = [path("pairs/<slug:slug>/moderation/", include(endpoints))]
