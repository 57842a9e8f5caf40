from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from curation.core.access import Audience, site_view
from curation.jobs.models import UNFINISHED, Job
from curation.operations import selectors
from curation.operations.backups import stored_backups


@site_view(Audience.ANYONE)
def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"alive": True})


@site_view(Audience.ANYONE)
def ready(request: HttpRequest) -> HttpResponse:
    """Speakers can answer without the broker, so only the database decides."""
    database = selectors.database_answers()
    return JsonResponse({"database": database, "broker": selectors.broker_answers()}, status=200 if database else 503)


@site_view(Audience.SITE_ADMINS)
def status(request: HttpRequest) -> HttpResponse:
    notable = Q(state__in=[*UNFINISHED, Job.State.FAILED]) | Q(attempts__gt=1)
    context = {
        "parts": selectors.part_statuses(),
        "broker_answers": selectors.broker_answers(),
        "broker": "Redis" if settings.REDIS_URL else "SQLite",
        "database": connection.display_name,
        "jobs": Job.objects.filter(notable).select_related("pair")[:50],
        "backups": stored_backups(),
    }
    return render(request, "operations/status.html", context)
