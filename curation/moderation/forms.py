"""The pages' forms. The API has serializers of its own, and both call the same services."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.core.forms import AS_TYPED, MAX_ID
from curation.dictionary.models import MAX_SENSE_LENGTH, Side, Status
from curation.imports.models import Import
from curation.moderation.spelling import Place
from curation.pairs.models import Dialect, Pair, UsageLabel
from inference.text import MAX_WORD_LENGTH


def word_field(label: Any, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=MAX_WORD_LENGTH, widget=forms.TextInput(AS_TYPED), **options)


class WordForm(forms.Form):
    spelling = word_field(_("Spelling"))
    part_of_speech = forms.CharField(label=_("Part of speech"), max_length=80, required=False)
    gender = forms.CharField(label=_("Gender"), max_length=20, required=False)
    sense = forms.CharField(label=_("Sense note"), max_length=MAX_SENSE_LENGTH, required=False)


class NewTranslationForm(forms.Form):
    translation = word_field(_("Add a translation"))


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=[(Status.ACCEPTED.value, ""), (Status.REJECTED.value, "")], required=False)
    # Ticking no box means every dialect, but only in a form that showed the boxes.
    with_marks = forms.BooleanField(required=False)
    dialects = forms.ModelMultipleChoiceField(Dialect.objects.none(), required=False)
    labels = forms.ModelMultipleChoiceField(UsageLabel.objects.none(), required=False)

    def __init__(self, *args: Any, pair: Pair) -> None:
        super().__init__(*args)
        self.fields["dialects"].queryset = pair.dialects.all()  # type: ignore[attr-defined]
        self.fields["labels"].queryset = pair.labels.all()  # type: ignore[attr-defined]


class MergeForm(forms.Form):
    into = forms.IntegerField(min_value=1, max_value=MAX_ID)


class RespellForm(forms.Form):
    side = forms.ChoiceField(label=_("Language"))
    old = word_field(_("Replace these letters"))
    new = word_field(_("With these"), required=False)
    place = forms.ChoiceField(label=_("Where"), choices=Place)

    def __init__(self, *args: Any, pair: Pair) -> None:
        super().__init__(*args)
        sides = [(Side.TARGET.value, str(pair.target)), (Side.SOURCE.value, str(pair.source))]
        self.fields["side"].choices = sides  # type: ignore[attr-defined]


class ImportChoice(forms.ModelChoiceField):
    def label_from_instance(self, batch: Any) -> str:
        return batch.name


class ReviewForm(forms.Form):
    batch = ImportChoice(Import.objects.none(), label=_("Import"), required=False, empty_label=_("All imports"))
    sample = forms.IntegerField(
        label=_("How many pairs"),
        min_value=1,
        required=False,
        initial=100,
        help_text=_("Drawn at random. Leave it empty to send them all."),
    )

    def __init__(self, *args: Any, pair: Pair) -> None:
        super().__init__(*args)
        batches = Import.objects.filter(pair=pair).only("name").order_by("-pk")
        self.fields["batch"].queryset = batches  # type: ignore[attr-defined]


class PercentField(forms.FloatField):
    """Shown as a percentage, and kept as a share."""

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> forms.BoundField:
        field = super().get_bound_field(form, field_name)
        field.initial = f"{100 * form.initial[field_name]:g}"
        return field

    def clean(self, value: Any) -> float:
        return round(super().clean(value) / 100, 6)


class PolicyForm(forms.Form):
    min_speakers = forms.IntegerField(
        label=_("Speakers who must agree"),
        min_value=1,
        max_value=10,
        help_text=_("However sure the model is, a pair needs this many different speakers."),
    )
    confidence = PercentField(
        label=_("Certainty needed (%)"),
        min_value=50,
        max_value=99.99,
        help_text=_("Higher means fewer mistakes in the dictionary, and more answers for each word."),
    )
    audit_share = PercentField(
        label=_("Headwords audited (%)"),
        min_value=0,
        max_value=100,
        help_text=_("For these, drawn at random, the model's first proposal is always settled, to measure the model."),
    )
    recheck_share = PercentField(
        label=_("Accepted pairs reviewed again (%)"),
        min_value=0,
        max_value=100,
        help_text=_("Other speakers judge these without knowing it, to measure the dictionary."),
    )
