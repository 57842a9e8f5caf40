import time
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from rest_framework.permissions import SAFE_METHODS

from curation.core.errors import error_response
from inference.errors import InputError


class CompressText(GZipMiddleware):
    """Audio and archives are compressed already, and a range of bytes must be sent as it is."""

    def process_response(self, request: HttpRequest, response: Any) -> HttpResponseBase:
        kind = response.get("Content-Type", "").partition(";")[0]
        is_text = kind.startswith("text/") or kind.endswith(("json", "/xml", "+xml"))
        return super().process_response(request, response) if is_text and response.status_code == 200 else response


class RequestLimits(MiddlewareMixin):
    """Refuses what is too large, too frequent or unstorable, before any view reads it."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_response(request, _("The address holds a character that is not allowed."), 400)
        if request.method in SAFE_METHODS:
            return None
        if int(request.META.get("CONTENT_LENGTH") or 0) > settings.MAX_UPLOAD_BYTES:
            message = _("An upload may be at most %(size)d MB.") % {"size": settings.MAX_UPLOAD_BYTES // 2**20}
            return error_response(request, message, 413)
        if self._count_write(request) > settings.MAX_WRITES_A_MINUTE:
            response = error_response(request, _("Too many changes at once. Wait a minute and try again."), 429)
            response["Retry-After"] = "60"
            return response
        return None

    @staticmethod
    def _count_write(request: HttpRequest) -> int:
        writer = hash(request.headers.get("Authorization") or request.user.pk or request.META.get("REMOTE_ADDR"))
        key = f"writes:{writer}:{int(time.time() // 60)}"
        caches["process"].add(key, 0, timeout=120)
        return caches["process"].incr(key)


class ShowInputErrors(MiddlewareMixin):
    """A service's InputError becomes a message on the page that the form came from."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, InputError):
            return None
        back = request.headers.get("Referer", "")
        is_form = request.method == "POST" and "HX-Request" not in request.headers
        if is_form and url_has_allowed_host_and_scheme(back, {request.get_host()}):
            messages.error(request, str(error))
            return redirect(back)
        return error_response(request, str(error), 400)
