"""Who may open a page that belongs to no language pair. Pages of a pair use curation.pairs.access."""

from collections.abc import Callable
from enum import Enum, auto
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

from curation.accounts.models import User

View = Callable[..., HttpResponseBase]


class UserRequest(HttpRequest):
    """The type of a request that an access rule has found to be signed in."""

    user: User


class Audience(Enum):
    ANYONE = auto()
    SIGNED_IN = auto()
    SITE_ADMINS = auto()

    def admits(self, user: Any) -> bool:
        if self is Audience.ANYONE:
            return True
        return bool(user.is_superuser if self is Audience.SITE_ADMINS else user.is_authenticated)


def refuse(request: HttpRequest) -> HttpResponseBase:
    if request.user.is_authenticated:
        raise PermissionDenied
    return redirect_to_login(request.get_full_path())


def site_view(audience: Audience) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            return view(request, **kwargs) if audience.admits(request.user) else refuse(request)

        guarded.reads = guarded.writes = audience  # type: ignore[attr-defined]
        return guarded

    return decorate
