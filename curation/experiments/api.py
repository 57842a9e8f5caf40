from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from curation.core.api import validated
from curation.experiments import selectors, services
from curation.experiments.models import Experiment, SplitChoice
from curation.jobs.api import JobSerializer
from curation.pairs.access import Ability, PairAPIView
from inference.experiments import MAX_FOLDS, SWEEPS
from inference.lexicon.engines import ENGINE_NAMES


class ExperimentPlanSerializer(serializers.Serializer):
    engines = serializers.ListField(child=serializers.ChoiceField(ENGINE_NAMES), max_length=len(ENGINE_NAMES))
    sweep = serializers.ChoiceField(SWEEPS, required=False, help_text="Adds the seven BPE models at this size.")
    split = serializers.ChoiceField(SplitChoice.choices, required=False)
    folds = serializers.IntegerField(min_value=2, max_value=MAX_FOLDS, default=5)
    tested = serializers.IntegerField(
        min_value=1, max_value=MAX_FOLDS, required=False, help_text="Test only this many of the folds."
    )


class AgainstRulesSerializer(serializers.Serializer):
    both = serializers.IntegerField()
    only_rules = serializers.IntegerField()
    only_engine = serializers.IntegerField()
    neither = serializers.IntegerField()


class ExperimentResultSerializer(serializers.Serializer):
    engine = serializers.CharField()
    first = serializers.FloatField(help_text="The share of words whose first proposal is right.")
    low = serializers.FloatField(help_text="With `high`, the 95% interval of `first`.")
    high = serializers.FloatField()
    first_by_fold = serializers.ListField(child=serializers.FloatField())
    top_five = serializers.FloatField()
    total = serializers.IntegerField()
    seconds_a_fold = serializers.FloatField()
    vocabulary = serializers.IntegerField(allow_null=True)
    against_rules = AgainstRulesSerializer(allow_null=True, help_text="Who was right, on words that change.")


class ExperimentSerializer(serializers.ModelSerializer):
    engines = serializers.ListField(child=serializers.CharField())
    is_complete = serializers.BooleanField()
    job = JobSerializer(allow_null=True, help_text="A long experiment moves from one job to the next.")
    results = ExperimentResultSerializer(many=True)

    class Meta:
        model = Experiment
        fields = [
            *("id", "created_at", "engines", "split", "folds", "tested"),
            *("pair_count", "is_complete", "job", "results"),
        ]


class Experiments(PairAPIView):
    reads = Ability.RESEARCH
    writes = Ability.RESEARCH
    serializer_class = ExperimentSerializer
    queryset = Experiment.objects.none()

    def get_queryset(self) -> QuerySet[Experiment]:
        return selectors.experiments_of(self.pair)


class ExperimentList(Experiments, generics.ListAPIView):
    """K-fold experiments, newest first."""

    @extend_schema(request=ExperimentPlanSerializer, responses={202: ExperimentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start an experiment. Only an administrator may include the paper's models at full size."""
        plan = validated(ExperimentPlanSerializer, request.data)
        return Response(self.get_serializer(services.start_experiment(self.access, by=self.user, **plan)).data, 202)


class ExperimentDetail(Experiments, generics.RetrieveAPIView):
    """An experiment with its results so far."""

    def delete(self, request: Request, slug: str, pk: int) -> Response:
        """Stop and delete an experiment. It must be yours, unless you are an administrator."""
        services.delete_experiment(self.access, self.get_object(), by=self.user)
        return Response(status=204)


urlpatterns = [
    path("pairs/<slug:slug>/experiments/", ExperimentList.as_view()),
    path("pairs/<slug:slug>/experiments/<int:pk>/", ExperimentDetail.as_view()),
]
