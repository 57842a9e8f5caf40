from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.classifying.models import Method
from curation.core.forms import AS_TYPED
from curation.dictionary.models import Side
from curation.pairs.models import Pair


class LinesForm(forms.Form):
    text = forms.CharField(
        label=_("Text, one sentence a line"), required=False, strip=False, widget=forms.Textarea(AS_TYPED | {"rows": 5})
    )
    file = forms.FileField(
        label=_("Or a file"),
        required=False,
        help_text=_("Plain text, or a table with a header and the text in its first column."),
    )


class IdentifyForm(LinesForm):
    languages = forms.CharField(
        label=_("Further languages to consider"),
        required=False,
        max_length=200,
        help_text=_("Widely written ones, with commas between them. For example: Malay, Dutch."),
    )

    def clean_languages(self) -> list[str]:
        return [name.strip() for name in self.cleaned_data["languages"].split(",") if name.strip()]


class LabelForm(LinesForm):
    def __init__(self, *args: Any, pair: Pair, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        directions = [(Side.SOURCE, pair.target, pair.source), (Side.TARGET, pair.source, pair.target)]
        wording = _("From %(first)s into %(second)s")
        self.fields["translate_into"] = forms.ChoiceField(
            label=_("Translate it first"),
            choices=[
                ("", _("Do not translate")),
                *((into, wording % {"first": first, "second": second}) for into, first, second in directions),
            ],
            required=False,
            help_text=_(
                "For text in another language than the examples. It uses this pair's dictionary and translator."
            ),
        )


class TrainForm(forms.Form):
    file = forms.FileField(
        label=_("Table of examples"),
        help_text=_("CSV, TSV or Excel, with a header. The text is in the first column and its label in the last."),
    )
    name = forms.CharField(label=_("Name"), max_length=255, required=False)
    engine = forms.ChoiceField(label=_("Method"), choices=Method.choices)
