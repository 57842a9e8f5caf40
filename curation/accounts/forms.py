from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from curation.accounts.models import MAX_NAME_LENGTH
from curation.accounts.services import checked_name
from curation.core.forms import AS_TYPED
from inference.text import clean

NAME_INPUT = forms.TextInput(attrs=AS_TYPED | {"autocomplete": "username", "autocapitalize": "words"})
PASSWORD_HELP = _("At least 8 characters. A short sentence is easy to remember.")


class LoginForm(allauth.LoginForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(label=_("Your name"), max_length=MAX_NAME_LENGTH, widget=NAME_INPUT)
        self.fields["password"].help_text = _("Forgotten it? Ask your administrator for a reset link.")
        del self.fields["password"].widget.attrs["placeholder"]

    def clean_login(self) -> str:
        return clean(self.cleaned_data["login"])


class NewAccountForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"), max_length=MAX_NAME_LENGTH, widget=NAME_INPUT, help_text=_("You sign in with it.")
    )
    password = forms.CharField(
        label=_("Choose a password"),
        strip=False,
        max_length=200,
        validators=[validate_password],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password", "minlength": 8}, render_value=True),
        help_text=PASSWORD_HELP,
    )

    def clean_name(self) -> str:
        return checked_name(self.cleaned_data["name"])


class NewPasswordForm(SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
