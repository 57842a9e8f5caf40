from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.aligning.models import Alignment
from curation.aligning.services import MAX_PASTED
from curation.core.forms import AS_TYPED, MAX_ID
from curation.pairs.models import Pair

MAX_CAP = 10**6


def _pasted() -> forms.CharField:
    return forms.CharField(required=False, max_length=MAX_PASTED, widget=forms.Textarea(AS_TYPED | {"rows": 7}))


class AlignmentForm(forms.Form):
    source_text, target_text = _pasted(), _pasted()
    source_file = forms.FileField(required=False)
    target_file = forms.FileField(required=False)
    lines = forms.BooleanField(label=_("Each line is one sentence already"), required=False)
    engine = forms.ChoiceField(label=_("Method"), choices=Alignment.Engine.choices, required=False)
    trigram_cap = forms.IntegerField(
        label=_("The most pairs that may share three words in a row"),
        help_text=_("Thins out formulaic text. If empty, the paper's method allows 100 and the other has no limit."),
        required=False,
        min_value=0,
        max_value=MAX_CAP,
    )

    def __init__(self, *args: Any, pair: Pair, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for side, language in (("source", pair.source), ("target", pair.target)):
            self.fields[f"{side}_text"].label = _("Text in %(language)s") % {"language": language}
            self.fields[f"{side}_file"].label = _("Or a file in %(language)s") % {"language": language}
            # A browser would cut a longer paste short, and say nothing.
            del self.fields[f"{side}_text"].widget.attrs["maxlength"]

    def clean_engine(self) -> str:
        return self.cleaned_data["engine"] or Alignment.Engine.DEFAULT


class ChoiceForm(forms.Form):
    """One pair's tick, or a score in percent from which all are ticked."""

    match = forms.IntegerField(required=False, min_value=0, max_value=MAX_ID)
    is_chosen = forms.BooleanField(required=False)
    percent = forms.IntegerField(required=False, min_value=0, max_value=100)


class KeepForm(forms.Form):
    licence = forms.CharField(label=_("Licence"), max_length=200, required=False)
    credit = forms.CharField(label=_("Credit"), max_length=1000, required=False)
