from django.db.models import QuerySet
from django.urls import path
from rest_framework import generics, serializers

from curation.jobs.models import Job
from curation.jobs.selectors import jobs_seen_through
from curation.pairs.access import Ability, PairAPIView


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = ["id", "title", "state", "progress", "stage", "error", "attempts", "created_at", "finished_at"]


class Jobs(PairAPIView):
    reads = Ability.VISIT
    serializer_class = JobSerializer
    queryset = Job.objects.none()

    def get_queryset(self) -> QuerySet[Job]:
        return jobs_seen_through(self.access)


class JobList(Jobs, generics.ListAPIView):
    """Background work of this pair, newest first."""


class JobDetail(Jobs, generics.RetrieveAPIView):
    """Poll this until `state` is `done`, `failed` or `cancelled`."""


urlpatterns = [
    path("pairs/<slug:slug>/jobs/", JobList.as_view()),
    path("pairs/<slug:slug>/jobs/<int:pk>/", JobDetail.as_view()),
]
