from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.dictionary.models import KNOWN, Origin, Side, Status
from curation.exports.about import community_of
from curation.exports.formats import FORMATS
from curation.exports.releases.services import MAX_AUTHOR_LENGTH, MAX_NOTES_LENGTH
from curation.pairs.models import Pair

STATUSES = [(status.value, status.label) for status in (*KNOWN, Status.DISPUTED, Status.PROPOSED, Status.REJECTED)]


def _ticks(label: Any, choices: Any = (), **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple, **options
    )


def _day(label: Any, **options: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices=[(name, name) for name in FORMATS], initial="xlsx")
    headword = forms.ChoiceField(
        label=_("Headwords in"),
        required=False,
    )
    status = _ticks(_("Status"), STATUSES, initial=KNOWN, help_text=_("Tick none to get the first two."))
    origin = _ticks(_("Origin"), Origin.Kind.choices, help_text=_("Tick none to get all."))
    dialect = _ticks(
        _("Dialect"), help_text=_("Tick none to get all. Pairs that hold for every dialect are always included.")
    )
    since = _day(_("Accepted or added from"))
    until = _day(_("Up to and including"))
    restricted = forms.BooleanField(label=_("Include restricted words"), required=False)

    def __init__(self, *args: Any, pair: Pair, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fields: dict[str, Any] = self.fields
        fields["headword"].help_text = _(
            "Automatic puts %(source)s first in tables, and %(target)s first in dictionary formats."
        ) % {"source": pair.source.name, "target": pair.target.name}
        fields["headword"].choices = [
            ("", _("Automatic")),
            (Side.TARGET.value, pair.target.name),
            (Side.SOURCE.value, pair.source.name),
        ]
        fields["dialect"].choices = [(dialect.name, dialect.name) for dialect in pair.dialects.all()]


class ReleaseForm(forms.Form):
    author = forms.CharField(
        label=_("Authors, as they should be cited"),
        max_length=MAX_AUTHOR_LENGTH,
        required=False,
        help_text=_("Put a semicolon between names. Name only people who have agreed to it."),
    )
    notes = forms.CharField(
        label=_("Notes for readers"), max_length=MAX_NOTES_LENGTH, required=False, widget=forms.Textarea({"rows": 3})
    )
    include_unlicensed = forms.BooleanField(label=_("Leave nothing out: we have permission to publish"), required=False)

    def __init__(self, *args: Any, pair: Pair, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["author"].widget.attrs["placeholder"] = community_of(pair)
