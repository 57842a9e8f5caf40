from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from curation.jobs.selectors import jobs_seen_through
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair


@pair_view(Ability.VISIT)
def progress(request: PairRequest, pair: Pair, pk: int) -> HttpResponse:
    """Polled by the page that shows the bar, which reloads when the job ends."""
    job = get_object_or_404(jobs_seen_through(request.access), pk=pk)
    return HttpResponseClientRefresh() if job.is_finished else render(request, "jobs/progress.html", {"job": job})
