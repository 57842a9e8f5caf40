"""Lets the page that works offline know, without the network, that its account has left this phone."""

from hashlib import sha256
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

COOKIE = "speaking_account"


def account_mark(user: Any) -> str:
    """No secret, and no proof of anything. The date tells apart the first users of two sites at one address."""
    return sha256(f"{user.pk} {user.date_joined:%Y-%m-%d %H:%M:%S}".encode()).hexdigest()[:16]


def mark_account(response: HttpResponseBase, user: Any) -> None:
    response.set_cookie(
        COOKIE,
        account_mark(user),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )


class MarkAccount(MiddlewareMixin):
    """Takes the mark away as soon as its account is no longer the one signed in."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        mark = request.COOKIES.get(COOKIE)
        is_stale = mark and (request.user.is_anonymous or mark != account_mark(request.user))
        if is_stale and COOKIE not in response.cookies:
            response.delete_cookie(COOKIE)
        return response
