from rest_framework import serializers

from curation.core.forms import MAX_ID
from curation.rating.dealing import MOST_CARDS
from curation.rating.models import SCALE, Card, Correction, Item, Kind
from curation.rating.queueing import MOST_AT_ONCE
from curation.translating.serializers import DirectedSerializer, SentenceScoresSerializer


class SentenceDealSerializer(serializers.Serializer):
    count = serializers.IntegerField(default=10, min_value=1, max_value=MOST_CARDS)
    speaker = serializers.IntegerField(required=False, min_value=1, max_value=MAX_ID, help_text="A guest of yours.")


class SentenceCardSerializer(serializers.ModelSerializer):
    task = serializers.CharField(help_text="`rate` the output, `check` the options, or `translate` what is given.")
    into = serializers.CharField(source="item.into")
    given = serializers.CharField(source="item.given")
    output = serializers.CharField(source="item.output")
    options = serializers.ListField(source="texts", child=serializers.CharField())

    class Meta:
        model = Card
        fields = ["id", "task", "into", "given", "output", "options"]


class SentenceAnswerSerializer(serializers.Serializer):
    id = serializers.UUIDField(help_text="Made by you. An answer that is sent twice is stored once.")
    card = serializers.IntegerField(min_value=1, max_value=MAX_ID)
    kind = serializers.RegexField(f"^({'|'.join(Kind.values)})$", default=Kind.ANSWER.value)
    adequacy = serializers.IntegerField(required=False, min_value=min(SCALE), max_value=max(SCALE))
    fluency = serializers.IntegerField(required=False, min_value=min(SCALE), max_value=max(SCALE))
    ticked = serializers.ListField(
        required=False, child=serializers.IntegerField(), help_text="Positions of the right options, from 0."
    )
    typed = serializers.CharField(required=False, allow_blank=True, help_text="Your own translation.")


class SentenceReceiptSerializer(serializers.Serializer):
    outcome = serializers.CharField(help_text="`saved` or `duplicate`.")


class SentTextSerializer(DirectedSerializer):
    text = serializers.CharField(help_text="One sentence a line.")
    engine = serializers.CharField(required=False)


class AskedWordSerializer(DirectedSerializer):
    word = serializers.CharField()


class SentencesToQueueSerializer(DirectedSerializer):
    origin = serializers.RegexField(
        "^(pasted|held_out|text)$",
        default=Item.Origin.PASTED.value,
        help_text="Those in `text`; held-out sentences; or lines of the plain texts, into the source language.",
    )
    text = serializers.CharField(required=False, help_text="One sentence a line.")
    count = serializers.IntegerField(required=False, min_value=1, max_value=MOST_AT_ONCE)
    engines = serializers.ListField(required=False, child=serializers.CharField(), max_length=20)


class CorrectionSerializer(serializers.ModelSerializer):
    status = serializers.CharField()

    class Meta:
        model = Correction
        fields = ["id", "text", "status", "decision", "is_in_corpus"]


class CorrectionDecisionSerializer(serializers.Serializer):
    decision = serializers.CharField(allow_blank=True, help_text="`accepted`, `rejected`, or empty for the speakers'.")


class SentenceRatingSerializer(serializers.Serializer):
    adequacy = serializers.IntegerField()
    fluency = serializers.IntegerField()


class QueuedSentenceSerializer(serializers.ModelSerializer):
    into = serializers.CharField()
    origin = serializers.CharField()
    engines = serializers.ListField(child=serializers.CharField())
    ratings = SentenceRatingSerializer(many=True)
    corrections = CorrectionSerializer(source="readable_corrections", many=True)

    class Meta:
        model = Item
        fields = [
            *["id", "into", "given", "output", "engines", "origin", "is_open", "is_withdrawn", "created_at"],
            *["ratings", "corrections"],
        ]


class SentenceWithdrawalSerializer(serializers.Serializer):
    is_withdrawn = serializers.BooleanField()


class ScoredEngineSerializer(serializers.Serializer):
    engine = serializers.CharField(help_text="`copy` leaves the sentences as they are.")
    held_out = serializers.IntegerField()
    scores = SentenceScoresSerializer()
    is_comparable = serializers.BooleanField(help_text="False if it was tested on an earlier held-out set.")


class JudgedScaleSerializer(serializers.Serializer):
    mean = serializers.FloatField()
    margin = serializers.FloatField(allow_null=True, help_text="Half of the 95% interval.")
    alpha = serializers.FloatField(allow_null=True, help_text="Krippendorff's, ordinal.")
    counts = serializers.ListField(child=serializers.IntegerField(), help_text="Of the ratings 1 to 5.")


class RatedEngineSerializer(serializers.Serializer):
    engine = serializers.CharField()
    sentences = serializers.IntegerField()
    rated_twice = serializers.IntegerField()
    ratings = serializers.IntegerField()
    adequacy = JudgedScaleSerializer()
    fluency = JudgedScaleSerializer()


class ReportedDirectionSerializer(serializers.Serializer):
    into = serializers.CharField(source="direction.into")
    scored = ScoredEngineSerializer(many=True)
    rated = RatedEngineSerializer(many=True)


class SentenceReportSerializer(serializers.Serializer):
    directions = ReportedDirectionSerializer(many=True)
    ratings = serializers.IntegerField()
    corrections_accepted = serializers.IntegerField()
    sentences_waiting = serializers.IntegerField()
