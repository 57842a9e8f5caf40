from rest_framework import serializers

from curation.dictionary.models import Side
from curation.jobs.api import JobSerializer
from curation.translating.live import MAX_CHARACTERS, MAX_LINES
from curation.translating.models import TrainedTranslator
from inference.sentences.base import Basis
from inference.sentences.translators import DEFAULT_TRANSLATOR, TRANSLATOR_NAMES

_ENGINES = f"One of: {', '.join(TRANSLATOR_NAMES)}."


class DirectedSerializer(serializers.Serializer):
    into = serializers.RegexField(
        "^(target|source)$", default=Side.TARGET.value, help_text="The pair's language to translate into."
    )


class TextToTranslateSerializer(DirectedSerializer):
    text = serializers.CharField(help_text=f"At most {MAX_CHARACTERS} characters and {MAX_LINES} lines.")
    engine = serializers.CharField(required=False, help_text=f"{_ENGINES} Left out, the best that is trained.")
    romanised = serializers.BooleanField(default=False, help_text="Latin letters, from the `transfer` engine.")


class PieceOptionSerializer(serializers.Serializer):
    text = serializers.CharField(help_text="Empty where the word is left out.")
    probability = serializers.FloatField()
    basis = serializers.CharField(help_text=f"One of: {', '.join(Basis)}.")


class PieceSerializer(serializers.Serializer):
    source = serializers.CharField()  # type: ignore[assignment]
    space_before = serializers.CharField()
    options = PieceOptionSerializer(many=True, help_text="The first is the one used.")


class TranslatedLineSerializer(serializers.Serializer):
    text = serializers.CharField()
    pieces = PieceSerializer(many=True)
    explanation = serializers.DictField(allow_null=True, help_text="The parse and rules, from the `transfer` engine.")


class TranslatedTextSerializer(serializers.Serializer):
    state = serializers.CharField(help_text="`ready`; or `pending` or `busy`, while word by word stands in.")
    engine = serializers.CharField()
    text = serializers.CharField()
    lines = TranslatedLineSerializer(many=True)


class SentenceScoresSerializer(serializers.Serializer):
    bleu_1 = serializers.FloatField()
    bleu_2 = serializers.FloatField()
    bleu_3 = serializers.FloatField()
    bleu_4 = serializers.FloatField()
    chrf = serializers.FloatField()


class TrainedTranslatorSerializer(serializers.ModelSerializer):
    into = serializers.CharField()
    scores = SentenceScoresSerializer(allow_null=True, help_text="On the held-out sentences, by sacreBLEU.")
    copy_scores = SentenceScoresSerializer(allow_null=True, help_text="Of leaving those sentences as they are.")

    class Meta:
        model = TrainedTranslator
        fields = [
            *["id", "engine", "into", "word_pairs", "sentences", "seconds", "trained_at"],
            *["held_out", "held_out_checksum", "scores", "copy_scores"],
        ]


class TranslatorStatusSerializer(serializers.Serializer):
    engine = serializers.CharField()
    into = serializers.CharField()
    is_ready = serializers.BooleanField()
    is_in_use = serializers.BooleanField(help_text="It translates when no engine is named.")
    is_up_to_date = serializers.BooleanField(help_text="Nothing has changed since it was trained.")
    is_comparable = serializers.BooleanField(help_text="It was tested on the sentences that decide which is in use.")
    trained = TrainedTranslatorSerializer(allow_null=True)
    job = JobSerializer(allow_null=True, help_text="The latest training, unless it ended well.")


class TranslatorToTrainSerializer(DirectedSerializer):
    engine = serializers.CharField(default=DEFAULT_TRANSLATOR, help_text=_ENGINES)
