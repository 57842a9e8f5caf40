from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from curation.dictionary.history import describe
from curation.dictionary.models import MAX_SENSE_LENGTH, Event, Origin, Side, Status, Translation, Word
from curation.moderation.models import Preview
from curation.moderation.previews import POLICY_FIELDS
from curation.moderation.spelling import Place
from curation.review.api import id_field
from curation.review.models import Answer, Policy, Report, Vote, Voter
from curation.training.reasons import explain
from inference.text import MAX_WORD_LENGTH


class ModeratedWordSerializer(serializers.ModelSerializer):
    side = serializers.CharField(read_only=True)

    class Meta:
        model = Word
        fields = ["id", "side", "spelling", "part_of_speech", "gender", "sense", "wanted", "restricted"]
        read_only_fields = fields


class ModeratedTranslationSerializer(serializers.ModelSerializer):
    source = ModeratedWordSerializer()  # type: ignore[assignment]
    target = ModeratedWordSerializer()
    status = serializers.CharField()

    class Meta:
        model = Translation
        fields = ["id", "source", "target", "status", "votes_for", "votes_against"]


class WordReportSerializer(serializers.ModelSerializer):
    speaker = serializers.IntegerField(source="answer.card.voter_id")

    class Meta:
        model = Report
        fields = ["speaker", "reason"]


class ReportedWordSerializer(ModeratedWordSerializer):
    reports = WordReportSerializer(source="open_reports", many=True)

    class Meta:
        model = Word
        fields = [*ModeratedWordSerializer.Meta.fields, "reports"]


class CaseVoteSerializer(serializers.ModelSerializer):
    speaker = serializers.IntegerField(source="voter_id")
    typist = serializers.IntegerField(source="answer.typist_id")
    dialect = serializers.IntegerField(source="voter.dialect_id", allow_null=True)

    class Meta:
        model = Vote
        fields = ["speaker", "typist", "dialect", "ticked", "typed", "label", "purpose", "probability"]


class CaseOriginSerializer(serializers.ModelSerializer):
    kind = serializers.CharField()
    why = serializers.SerializerMethodField()

    class Meta:
        model = Origin
        fields = ["kind", "batch", "run", "member", "why"]

    def get_why(self, origin: Origin) -> list[str]:
        return explain(origin)


class CaseSerializer(serializers.Serializer):
    translation = ModeratedTranslationSerializer()
    dialects = serializers.ListField(child=serializers.IntegerField())
    labels = serializers.ListField(child=serializers.IntegerField())
    certainty = serializers.FloatField(help_text="That it is right, by the votes and the model's first probability.")
    decision = serializers.CharField(source="assessment.decision", default="", allow_blank=True)
    merged_into = serializers.IntegerField(source="assessment.merged_into_id", default=None, allow_null=True)
    votes = CaseVoteSerializer(many=True)
    origins = CaseOriginSerializer(many=True)


class WordEvidenceSerializer(serializers.Serializer):
    word = ModeratedWordSerializer()
    cases = CaseSerializer(many=True)
    reports = WordReportSerializer(many=True)


class HistoryEventSerializer(serializers.ModelSerializer):
    actor = serializers.CharField(source="actor.username", default=None, allow_null=True)
    description = serializers.SerializerMethodField()
    is_undone = serializers.BooleanField(allow_null=True, help_text="Null where it cannot be undone.")

    class Meta:
        model = Event
        fields = ["id", "kind", "description", "actor", "word", "created_at", "is_undone"]

    def get_description(self, event: Event) -> str:
        return describe(event)


class SpeakerRecordSerializer(serializers.ModelSerializer):
    id = serializers.IntegerField(source="pk", help_text="The membership.")
    name = serializers.CharField(source="member")
    facilitator = serializers.IntegerField(source="member.facilitator_id", allow_null=True)
    counts_as = serializers.IntegerField(source="hand_id")
    answered = serializers.IntegerField()
    shares_phone = serializers.BooleanField()

    class Meta:
        model = Voter
        fields = [
            *["id", "name", "dialect", "answered", "standing", "hit_rate", "false_tick_rate", "is_excluded"],
            *["facilitator", "counts_as", "is_vouched", "shares_phone"],
        ]


class SpeakerAnswerSerializer(serializers.ModelSerializer):
    kind = serializers.CharField()
    word = ModeratedWordSerializer(source="card.task.word")
    options = serializers.SerializerMethodField()
    is_control = serializers.BooleanField(source="card.is_control")

    class Meta:
        model = Answer
        fields = ["card", "kind", "word", "options", "ticked", "typed", "is_control", "typist", "created_at"]

    def get_options(self, answer: Answer) -> list[str]:
        return [option[1] for option in answer.card.options]


class PolicySerializer(serializers.ModelSerializer):
    class Meta:
        model = Policy
        fields = POLICY_FIELDS

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        # NaN passes every range check.
        if any(value != value for value in values.values()):
            raise serializers.ValidationError("Give numbers.")
        return values


class ChangePreviewSerializer(serializers.ModelSerializer):
    kind = serializers.CharField()

    class Meta:
        model = Preview
        fields = ["id", "kind", "request", "effect", "job", "is_applied"]


class WordEditSerializer(serializers.Serializer):
    spelling = serializers.CharField(max_length=MAX_WORD_LENGTH)
    part_of_speech = serializers.CharField(max_length=80, allow_blank=True)
    gender = serializers.CharField(max_length=20, allow_blank=True)
    sense = serializers.CharField(max_length=MAX_SENSE_LENGTH, allow_blank=True)


def _one_of(values: list[str], **options: Any) -> serializers.Field:
    """A choice that the OpenAPI document states in place, where a named one could clash with another app's."""

    @extend_schema_field({"type": "string", "pattern": f"^({'|'.join(values)})$"})
    class OneOf(serializers.ChoiceField):
        pass

    return OneOf(values, **options)


class DecisionSerializer(serializers.Serializer):
    decision = _one_of(
        [Status.ACCEPTED.value, Status.REJECTED.value, "open"], help_text="`open` leaves it to speakers."
    )
    dialects = serializers.ListField(child=id_field(), max_length=200, required=False, help_text="Empty for all.")
    labels = serializers.ListField(child=id_field(), max_length=200, required=False)


class AddedTranslationSerializer(serializers.Serializer):
    spelling = serializers.CharField(max_length=MAX_WORD_LENGTH)


class MergeSerializer(serializers.Serializer):
    into = id_field(help_text="The word to keep.")


class RestrictionSerializer(serializers.Serializer):
    restricted = serializers.BooleanField()


class ReportsClosingSerializer(serializers.Serializer):
    keep_asking = serializers.BooleanField()


class ImportReviewSerializer(serializers.Serializer):
    batch = id_field(required=False, help_text="Only this import's pairs.")
    word = id_field(required=False, help_text="Only this headword's pairs.")
    sample = id_field(required=False, help_text="Only this many, drawn at random.")


class VouchSerializer(serializers.Serializer):
    is_vouched = serializers.BooleanField()


class VoteRemovalSerializer(serializers.Serializer):
    remove = serializers.BooleanField(help_text="False restores them.")


class RespellSerializer(serializers.Serializer):
    side = _one_of(Side.values, default=Side.TARGET.value)
    old = serializers.CharField(max_length=MAX_WORD_LENGTH)
    new = serializers.CharField(max_length=MAX_WORD_LENGTH, allow_blank=True)
    place = _one_of(Place.values, default=Place.ANYWHERE.value)


class WordSearchSerializer(serializers.Serializer):
    q = serializers.CharField(max_length=MAX_WORD_LENGTH, help_text="The first letters of a word in either language.")
