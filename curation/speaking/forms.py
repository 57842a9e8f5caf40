from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.accounts.models import MAX_NAME_LENGTH
from curation.accounts.services import checked_name
from curation.core.forms import AS_TYPED
from curation.pairs.forms import ConsentForm


class GuestForm(ConsentForm):
    """The consent form, asked on behalf of someone who has no phone."""

    name = forms.CharField(
        label=_("Their name"),
        max_length=MAX_NAME_LENGTH,
        widget=forms.TextInput(AS_TYPED | {"autocapitalize": "words", "autocomplete": "off"}),
    )
    field_order = ["name"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["dialect"].label = _("Their dialect")
        self.fields["agreed"].label = _("They have heard this, and give their words and recordings to this dictionary.")
        self.fields["credit_by_name"].label = _("Show their name as a contributor (optional).")

    def clean_name(self) -> str:
        return checked_name(self.cleaned_data["name"])
