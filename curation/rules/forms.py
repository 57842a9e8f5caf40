from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.core.forms import AS_TYPED
from curation.rules.entries import MAX_NAME_LENGTH, Entry, Kind
from inference.errors import InputError
from inference.lexicon.rules.patterns import MAX_PATTERN_LENGTH, MAX_REPLACEMENT_LENGTH


def _text(label: Any, max_length: int, required: bool = False, help_text: Any = "") -> forms.CharField:
    widget = forms.TextInput(AS_TYPED | {"autocomplete": "off"})
    return forms.CharField(label=label, max_length=max_length, required=required, help_text=help_text, widget=widget)


class RuleForm(forms.Form):
    kind = forms.ChoiceField(label=_("Where"), choices=Kind.choices)
    old = _text(_("Letters"), MAX_PATTERN_LENGTH, required=True)
    new = _text(_("Become"), MAX_REPLACEMENT_LENGTH)
    suffixes = _text(
        _("Only before these suffixes (optional)"),
        MAX_PATTERN_LENGTH,
        help_text=_("For the end of a stem, when a suffix follows it. Put commas between the suffixes."),
    )
    name = _text(_("Name (optional)"), MAX_NAME_LENGTH)

    entry: Entry

    @staticmethod
    def values_of(entry: Entry) -> dict[str, str]:
        return asdict(entry) | {
            "suffixes": ", ".join(entry.suffixes),
            "name": entry.name if entry.kind == Kind.REGEX else "",
        }

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        # The suffix box is hidden for other kinds, and may still hold text.
        suffixes = [values["suffixes"]] if values["kind"] == Kind.ENDING else []
        try:
            self.entry = Entry.written(values["kind"], values["old"], values["new"], suffixes, values["name"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


class MoveForm(forms.Form):
    place = forms.IntegerField()
