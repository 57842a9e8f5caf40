from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from curation.core.forms import MAX_ID
from curation.pairs.models import Pair
from curation.rating.answering import Submission
from curation.rating.dealing import MOST_OPTIONS
from curation.rating.models import Item, Kind
from curation.rating.queueing import MOST_AT_ONCE
from curation.translating.directions import BOTH, direction_of
from curation.translating.engines import translator_label
from curation.translating.selectors import ready_engines
from inference.errors import InputError


class AnswerForm(forms.Form):
    """The card's fields, and the button that was pressed."""

    id = forms.UUIDField()
    card = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)
    undo = forms.IntegerField(required=False, min_value=1, max_value=MAX_ID)
    button = forms.CharField(required=False)
    adequacy = forms.IntegerField(required=False)
    fluency = forms.IntegerField(required=False)
    ticked = forms.TypedMultipleChoiceField(
        required=False, coerce=int, choices=[(place, place) for place in range(MOST_OPTIONS + 1)]
    )
    typed = forms.CharField(required=False)

    def submission(self) -> Submission:
        given = dict(self.cleaned_data)
        undo, button = given.pop("undo"), given.pop("button")
        if undo:
            return Submission(undo, Kind.UNDO, id=given["id"])
        if button in (Kind.SKIP, "none"):
            kind = Kind.SKIP if button == Kind.SKIP else Kind.ANSWER
            return Submission(given["card"], kind, typed=given["typed"], id=given["id"])
        if button == "check" and not (given["ticked"] or given["typed"]):
            raise InputError(gettext("Tick what is right, write your own, or press “None is right”."))
        return Submission(**given)


class QueueForm(forms.Form):
    origin = forms.ChoiceField(
        label=_("Sentences"),
        widget=forms.RadioSelect,
        initial=Item.Origin.PASTED,
        choices=[
            (Item.Origin.PASTED, _("My own, pasted below")),
            (Item.Origin.TEXT, _("From the plain texts, out of the community's language")),
            (Item.Origin.HELD_OUT, _("Held-out ones: a fair test, but no translator learns from their corrections")),
        ],
    )
    text = forms.CharField(
        label=_("One sentence a line"), required=False, widget=forms.Textarea({"rows": 4, "dir": "auto"})
    )
    count = forms.IntegerField(label=_("How many"), initial=20, min_value=1, max_value=MOST_AT_ONCE)
    into = forms.ChoiceField(label=_("Direction"))
    engines = forms.MultipleChoiceField(
        label=_("Translators"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Tick several to compare them, or none for the one in use. Speakers are not told which is which."),
    )

    def __init__(self, *args: Any, pair: Pair, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        engines = dict.fromkeys(engine for into in BOTH for engine in ready_engines(pair, into))
        self.fields["engines"].choices = [(engine, translator_label(engine)) for engine in engines]  # type: ignore[attr-defined]
        self.fields["into"].choices = [(into.value, str(direction_of(pair, into))) for into in BOTH]  # type: ignore[attr-defined]
