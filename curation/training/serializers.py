from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from curation.dictionary.models import Origin, Translation, Word
from curation.reports.serializers import EstimateSerializer
from curation.training.models import ModelRun, TrainingSettings
from curation.training.reasons import explain
from curation.training.scores import EngineScore, scores_of
from inference.lexicon.engines import ENGINE_NAMES


class EngineScoreSerializer(serializers.Serializer):
    engine = serializers.CharField()
    first = EstimateSerializer(help_text="Held-out headwords whose first proposal is right.")
    five = EstimateSerializer(help_text="Held-out headwords with a right proposal among five.")


class RunComparisonSerializer(serializers.Serializer):
    against = serializers.IntegerField(help_text="The number of the run that was serving.")
    headwords = serializers.IntegerField()
    only_new_right = serializers.IntegerField()
    only_old_right = serializers.IntegerField()
    p_value = serializers.FloatField(help_text="McNemar's exact test, one-sided.")
    is_clearly_worse = serializers.BooleanField()


class ModelRunSerializer(serializers.ModelSerializer):
    state = serializers.CharField(help_text="ready, expired, damaged or withdrawn.")
    scores = serializers.SerializerMethodField()
    comparison = RunComparisonSerializer(allow_null=True)
    learned_from = serializers.DictField(source="data")

    class Meta:
        model = ModelRun
        fields = [
            "number",
            "engine",
            "seed",
            "trigger",
            "state",
            "is_serving",
            "scores",
            "comparison",
            "learned_from",
            "data_checksum",
            "archive_checksum",
            "seconds",
            "created_at",
            "served_at",
        ]

    @extend_schema_field(EngineScoreSerializer(many=True))
    def get_scores(self, run: ModelRun) -> list[EngineScore]:
        return scores_of(run)


class TrainingStatusSerializer(serializers.Serializer):
    serving = serializers.IntegerField(source="serving.number", allow_null=True, help_text="The run in use.")
    known_pairs = serializers.IntegerField()
    open_words = serializers.IntegerField(help_text="Wanted words with no known translation.")
    words_proposed = serializers.IntegerField(help_text="Of those, how many the serving model has been through.")
    is_proposing = serializers.BooleanField()
    training_job = serializers.IntegerField(source="training.pk", allow_null=True, help_text="Unless it ended well.")
    alerts = serializers.ListField(child=serializers.CharField())


class TrainingSettingsSerializer(serializers.ModelSerializer):
    engine = serializers.ChoiceField(ENGINE_NAMES, required=False)
    siblings = serializers.ListField(
        child=serializers.SlugField(), required=False, max_length=100, help_text="Pairs to learn from, by slug."
    )
    possible_siblings = serializers.ListField(child=serializers.SlugField(), read_only=True)

    class Meta:
        model = TrainingSettings
        fields = ["engine", "seed", "after_pairs", "every_days", "siblings", "possible_siblings"]


class ProposalOriginSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="model or pivot.")
    run = serializers.IntegerField(source="run.number", allow_null=True)
    rank = serializers.IntegerField(source="details.rank", allow_null=True)
    probability = serializers.FloatField(source="details.probability", allow_null=True)
    reasons = serializers.SerializerMethodField()

    def get_reasons(self, origin: Origin) -> list[str]:
        return explain(origin)


class MachineTranslationSerializer(serializers.ModelSerializer):
    target = serializers.CharField(source="target.spelling")
    origins = ProposalOriginSerializer(source="machine_origins", many=True)

    class Meta:
        model = Translation
        fields = ["id", "target", "status", "probability", "origins"]


class WordWithProposalsSerializer(serializers.ModelSerializer):
    proposals = MachineTranslationSerializer(source="machine_translations", many=True)

    class Meta:
        model = Word
        fields = ["id", "spelling", "part_of_speech", "sense", "proposals"]


class TriangulationRouteSerializer(serializers.Serializer):
    first = serializers.SlugField(source="first.slug", help_text="The pair that has this pair's source language.")
    second = serializers.SlugField(source="second.slug", help_text="The pair that has its target language.")
    pivot = serializers.CharField(source="pivot.code", read_only=True, help_text="The language that they share.")
