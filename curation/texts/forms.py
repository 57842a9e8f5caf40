from django import forms
from django.utils.translation import gettext_lazy as _

from curation.texts.checking import REMEDIES


class TextForm(forms.Form):
    file = forms.FileField(label=_("File"))
    licence = forms.CharField(label=_("Licence"), max_length=200, required=False)
    credit = forms.CharField(label=_("Credit"), max_length=1000, required=False)


class SentencesForm(TextForm):
    field_order = ["file", "translations"]
    file = forms.FileField(
        label=_("File"),
        help_text=_("A table with a column for each language, a TMX file, or the source sentences, one a line."),
    )
    translations = forms.FileField(
        label=_("Translations, if they are in a second file"),
        required=False,
        help_text=_("In the community's language, line for line with the first file."),
    )


class RemedyForm(forms.Form):
    remedy = forms.ChoiceField(choices=[(remedy, remedy) for remedy in REMEDIES])
    ids = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    all = forms.BooleanField(required=False)

    def clean_ids(self) -> list[int]:
        return list(map(forms.IntegerField().clean, self.cleaned_data["ids"]))
