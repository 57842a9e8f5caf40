"""Error responses: a page for people, JSON for programs."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _


def error_response(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return render(request, "core/error.html", {"message": message}, status=status)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_response(request, _("This form has expired. Go back, reload the page and try again."), 403)
