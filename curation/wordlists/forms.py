from django import forms
from django.utils.translation import gettext_lazy as _

from curation.core.forms import AS_TYPED
from curation.wordlists.reading import MAX_WORDS

MAX_TEXT_LENGTH = 2_000_000


class DraftForm(forms.Form):
    commonest = forms.IntegerField(
        label=_("How many words"), required=False, min_value=1, max_value=MAX_WORDS, initial=500
    )
    text = forms.CharField(
        label=_("Words, one a line or with commas between them"),
        required=False,
        strip=False,
        max_length=MAX_TEXT_LENGTH,
        widget=forms.Textarea({"rows": 4, **AS_TYPED}),
    )
    running = forms.BooleanField(label=_("This is running text: take each word in it"), required=False)
    file = forms.FileField(
        label=_("A text file or a spreadsheet"),
        required=False,
        help_text=_("We read one column of words, and a column of counts if there is one."),
    )
