from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.forms import MAX_ID
from curation.dictionary.models import MAX_SENSE_LENGTH
from curation.pairs.access import Ability, PairAPIView
from curation.pairs.models import Membership
from curation.pairs.people import membership_of
from curation.review.answering import Outcome, Receipt, Submission, Tick, Typed, submit
from curation.review.dealing import MOST_CARDS, MOST_HELD, deal
from curation.review.models import MAX_REASON_LENGTH, Kind
from inference.text import MAX_WORD_LENGTH

MOST_ANSWERS = 100


def id_field(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=MAX_ID, **options)


class DealSerializer(serializers.Serializer):
    speaker = id_field(required=False, allow_null=True, help_text="A guest's membership; by default your own.")
    count = serializers.IntegerField(min_value=1, max_value=MOST_CARDS, default=10)
    have = serializers.ListField(
        child=id_field(), max_length=MOST_HELD, default=list, help_text="Cards that you hold or have yet to send."
    )
    device = serializers.CharField(max_length=40, default="", allow_blank=True, help_text="The phone's random name.")


class CardSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    headword = serializers.CharField()
    part_of_speech = serializers.CharField(allow_blank=True)
    gender = serializers.CharField(allow_blank=True)
    sense = serializers.CharField(allow_blank=True)
    example = serializers.CharField(allow_blank=True)
    options = serializers.ListField(child=serializers.CharField())


class HandSerializer(serializers.Serializer):
    speaker = serializers.IntegerField()
    cards = CardSerializer(many=True)
    finished = serializers.BooleanField(help_text="There is nothing for this speaker beyond these and `have`.")


class TickSerializer(serializers.Serializer):
    option = serializers.IntegerField(min_value=0, max_value=100, help_text="A position in the card's options.")
    label = id_field(default=None, allow_null=True)  # type: ignore[assignment]


class TypedWordSerializer(serializers.Serializer):
    spelling = serializers.CharField(max_length=MAX_WORD_LENGTH)
    label = id_field(default=None, allow_null=True)  # type: ignore[assignment]


class AnswerSerializer(serializers.Serializer):
    id = serializers.UUIDField(help_text="Made by the client, and the same on every retry.")
    kind = serializers.ChoiceField(Kind.choices, default=Kind.ANSWER)
    speaker = id_field(required=False, allow_null=True, help_text="The membership that said it.")
    card = id_field(required=False, allow_null=True)
    headword = serializers.CharField(required=False, help_text="As shown. If it is given, it must be the card's.")
    options = serializers.ListField(
        child=serializers.CharField(), max_length=100, required=False, help_text="Likewise."
    )
    ticked = TickSerializer(many=True, required=False, max_length=100)  # type: ignore[call-arg]
    typed = TypedWordSerializer(many=True, required=False, max_length=100)  # type: ignore[call-arg]
    reason = serializers.CharField(max_length=MAX_REASON_LENGTH, required=False, allow_blank=True)
    source = serializers.CharField(max_length=MAX_WORD_LENGTH, required=False, allow_blank=True)  # type: ignore[assignment]
    sense = serializers.CharField(max_length=MAX_SENSE_LENGTH, required=False, allow_blank=True)
    undoes = serializers.UUIDField(required=False, allow_null=True, help_text="The id of the answer to take back.")


@extend_schema_field(AnswerSerializer)
class UncheckedAnswer(serializers.Field):
    """Each answer is checked by itself, so that a bad one does not refuse its batch."""

    def to_internal_value(self, data: Any) -> Any:
        return data


class AnswerBatchSerializer(serializers.Serializer):
    answers = serializers.ListField(child=UncheckedAnswer(allow_null=True), max_length=MOST_ANSWERS)


class ReceiptSerializer(serializers.Serializer):
    id = serializers.CharField(allow_null=True)
    outcome = serializers.ChoiceField(Outcome.choices)
    detail = serializers.CharField(allow_blank=True)


class ReceiptsSerializer(serializers.Serializer):
    results = ReceiptSerializer(many=True)


class SpeakerAPIView(PairAPIView):
    reads = writes = Ability.ANSWER

    def typist(self) -> Membership:
        return membership_of(self.access, self.request.user)  # type: ignore[arg-type]

    def checked(self) -> dict[str, Any]:
        serializer = self.get_serializer(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return serializer.validated_data


class Cards(SpeakerAPIView):
    serializer_class = DealSerializer

    @extend_schema(responses=HandSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Deal cards. Unanswered ones that are missing from `have` come first. A card stays answerable for ever."""
        asked, speaker = self.checked(), self.typist()
        if asked.get("speaker") not in (None, speaker.pk):
            guest = speaker.guests.filter(pk=asked["speaker"], is_active=True).first()
            if guest is None:
                raise PermissionDenied(_("You may not answer for this person."))
            speaker = guest
        cards = deal(self.pair, speaker, asked["count"], have=asked["have"], device=asked["device"])
        faces = [card._asdict() for card in cards]
        return Response({"speaker": speaker.pk, "cards": faces, "finished": len(cards) < asked["count"]})


class Answers(SpeakerAPIView):
    serializer_class = AnswerBatchSerializer
    # Building a nested serializer costs as much as saving the answer, and validating leaves no state in it.
    _reader = AnswerSerializer()

    @extend_schema(responses=ReceiptsSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Send answers and undos, in order. Keep those that come back `wrong_account` or `needs_consent`."""
        answers, typist = self.checked()["answers"], self.typist()
        results = []
        for answer in answers:
            given = answer.get("id") if isinstance(answer, dict) else None
            is_printable = isinstance(given, str) and given.isprintable()
            results.append({"id": given if is_printable else None, **self._submit(typist, answer)._asdict()})
        return Response({"results": results})

    def _submit(self, typist: Membership, answer: Any) -> Receipt:
        try:
            fields = self._reader.run_validation(answer)
        except serializers.ValidationError as error:
            return Receipt(Outcome.REFUSED, _in_words(error.detail))
        fields["ticked"] = [Tick(**tick) for tick in fields.get("ticked", ())]
        fields["typed"] = [Typed(**typed) for typed in fields.get("typed", ())]
        return submit(self.pair, typist, Submission(**fields))


def _in_words(errors: Any) -> str:
    if isinstance(errors, dict):
        return " ".join(f"{name}: {_in_words(error)}" for name, error in errors.items())
    return " ".join(filter(None, map(_in_words, errors))) if isinstance(errors, list) else str(errors)


urlpatterns = [
    path("pairs/<slug:slug>/cards/", Cards.as_view(), name="api_cards"),
    path("pairs/<slug:slug>/answers/", Answers.as_view(), name="api_answers"),
]
