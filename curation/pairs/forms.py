from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.core.forms import AS_TYPED
from curation.pairs.editing import SETTINGS
from curation.pairs.languages import language_code
from curation.pairs.models import Dialect, Licence, Pair, Role
from curation.pairs.people import MAX_INVITATION_DAYS, MAX_INVITATION_USES
from inference.errors import InputError

CONSENT = {
    Licence.CC_BY_SA: _("Anyone may use these words, if they credit the community and share what they make."),
    Licence.CC_BY: _("Anyone may use these words, if they credit the community."),
    Licence.CC_BY_NC_SA: _("Anyone may use these words, but not to make money, and must credit the community."),
    Licence.CC0: _("Anyone may use these words for anything."),
    Licence.RESERVED: _("Others must ask the community before they use these words."),
}


class LanguageField(forms.CharField):
    def clean(self, value: Any) -> str:
        try:
            return language_code(super().clean(value))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


class NewPairForm(forms.Form):
    source = LanguageField(
        label=_("From the language"),
        help_text=_("The one that speakers read on each card. A name or an ISO 639 code, such as Indonesian or ind."),
    )
    target = LanguageField(
        label=_("Into the community's language"),
        help_text=_("Such as Minangkabau or min. For a language without a code, use one from qaa to qtz."),
    )
    licence = forms.ChoiceField(
        label=_("Licence"),
        choices=Licence.choices,
        initial=Licence.CC_BY_SA,
        widget=forms.RadioSelect,
        help_text=_("Each speaker agrees to it before their first answer."),
    )


class NamesField(forms.CharField):
    widget = forms.Textarea(attrs=AS_TYPED | {"rows": 3})

    def clean(self, value: Any) -> list[str]:
        return super().clean(value).splitlines()


class SettingsForm(forms.ModelForm):
    dialects = NamesField(
        label=_("Dialects"), required=False, max_length=5000, help_text=_("One on each line. Speakers choose theirs.")
    )
    labels = NamesField(
        label=_("Usage labels"),
        required=False,
        max_length=5000,
        help_text=_("One on each line, such as ngoko, krama, coarse or archaic."),
    )

    class Meta:
        model = Pair
        fields = SETTINGS
        widgets = {
            "description": forms.Textarea(attrs={"rows": 3, "dir": "auto"}),
            **{name: forms.TextInput(attrs=AS_TYPED) for name in SETTINGS if name.endswith(("alphabet", "letters"))},
        }
        help_texts = {
            "licence": _("If you change it, speakers are asked to agree again."),
            "is_public": _("Without signing in. Proposals, votes, reports and restricted words stay private."),
            "lends_to_models": _("Administrators of other pairs on this site can then use its words as evidence."),
            "target_name": _("Leave a name empty to use the usual one."),
            "special_letters": _("Speakers get a button for each. Put spaces between them: é è ñ"),
            "target_alphabet": _("The order for browsing and printing, with spaces between letters: a b c … n ng ny o"),
        }

    def __init__(self, data: Any = None, files: Any = None, *, instance: Pair) -> None:
        names = {field: "\n".join(map(str, getattr(instance, field).all())) for field in ("dialects", "labels")}
        super().__init__(data, files, instance=instance, initial=names)


class InvitationForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, initial=Role.SPEAKER)
    max_uses = forms.IntegerField(
        label=_("For how many people"), min_value=1, max_value=MAX_INVITATION_USES, initial=30
    )
    days = forms.IntegerField(label=_("For how many days"), min_value=1, max_value=MAX_INVITATION_DAYS, initial=30)


class MemberForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)
    is_active = forms.BooleanField(
        label=_("May use this dictionary"), required=False, help_text=_("Their answers stay either way.")
    )


class ConsentForm(forms.Form):
    dialect = forms.ModelChoiceField(
        Dialect.objects.none(), label=_("Your dialect"), required=False, empty_label=_("Another, or I am not sure")
    )
    agreed = forms.BooleanField(label=_("I give my words and recordings to this dictionary."))
    credit_by_name = forms.BooleanField(
        label=_("Show my name as a contributor (optional)."),
        required=False,
        help_text=_("You can change this later, but not in releases that have been published by then."),
    )

    def __init__(self, *args: Any, pair: Pair, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["agreed"].help_text = f"{CONSENT[Licence(pair.licence)]} ({pair.licence})"
        self.fields["dialect"].queryset = pair.dialects.all()  # type: ignore[attr-defined]
        if not pair.dialects.exists():
            self.fields["dialect"].widget = forms.HiddenInput()

    def choices(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("dialect", "credit_by_name")}
