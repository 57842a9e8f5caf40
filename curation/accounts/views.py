from typing import Any

from allauth.account.adapter import get_adapter
from django.contrib import auth, messages
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from knox.models import AuthToken

from curation.accounts import services
from curation.accounts.forms import NewAccountForm, NewPasswordForm
from curation.core.access import Audience, UserRequest, site_view
from curation.core.errors import error_response
from curation.core.forms import bound


@site_view(Audience.ANYONE)
def setup(request: HttpRequest, key: str) -> HttpResponse:
    expected = services.setup_key()
    if not expected or not constant_time_compare(key, expected):
        return error_response(request, _("This link has been used already, or was not copied whole."), 404)
    form = bound(NewAccountForm, request)
    if form.is_valid():
        get_adapter().login(request, services.create_user(**form.cleaned_data, is_superuser=True))
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


class ResetPassword(PasswordResetConfirmView):
    template_name = "accounts/reset_password.html"
    form_class = NewPasswordForm
    post_reset_login = True
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        # Whoever had the old password may have made tokens with it.
        AuthToken.objects.filter(user=self.user).delete()
        return super().form_valid(form)


@site_view(Audience.SIGNED_IN)
@never_cache
def account(request: UserRequest) -> HttpResponse:
    context = {
        "new_token": AuthToken.objects.create(request.user)[1] if request.method == "POST" else None,
        "tokens": AuthToken.objects.filter(user=request.user).order_by("-created"),
        "memberships": request.user.memberships.filter(is_active=True).select_related("pair"),
    }
    return render(request, "accounts/account.html", context)


@site_view(Audience.SIGNED_IN)
@require_POST
def revoke_token(request: UserRequest, token_key: str) -> HttpResponse:
    AuthToken.objects.filter(user=request.user, token_key=token_key).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("account")


@site_view(Audience.SIGNED_IN)
def delete_account(request: UserRequest) -> HttpResponse:
    """Asks for the password, because a phone that is signed in is often lent."""
    if request.method == "POST":
        if request.user.check_password(request.POST.get("password", "")):
            services.delete_account(request.user)
            auth.logout(request)
            messages.success(request, _("Your account is deleted. Thank you for your help."))
            return redirect("home")
        messages.error(request, _("The password is not right."))
    return render(request, "accounts/delete.html")
