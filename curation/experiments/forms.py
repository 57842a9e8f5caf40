from django import forms
from django.utils.translation import gettext_lazy as _

from curation.experiments.models import SplitChoice
from curation.experiments.selectors import label_of
from inference.experiments import MAX_FOLDS, vocabulary_of
from inference.lexicon.engines import DEFAULT_ENGINE, ENGINE_NAMES


class ExperimentForm(forms.Form):
    engines = forms.MultipleChoiceField(
        label=_("Engines to compare"),
        choices=lambda: [(name, label_of(name)) for name in ENGINE_NAMES if not vocabulary_of(name)],
        initial=[DEFAULT_ENGINE, "rules", "copy"],
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "The LSTM models are those of the 2023 paper on lexicon induction for Indonesia's languages. "
            "On 10,000 word pairs, a fold takes about a minute when small and half an hour at full size."
        ),
    )
    sweep = forms.ChoiceField(
        label=_("Vocabulary sweep"),
        choices=[("", _("No sweep")), ("small", _("Small models")), ("full", _("Full-size models"))],
        required=False,
        help_text=_("Seven more models, which read words in pieces (BPE) from vocabularies of 33 to 300."),
    )
    split = forms.ChoiceField(
        label=_("How to split the dictionary"),
        choices=SplitChoice.choices,
        initial=SplitChoice.HEADWORD,
        widget=forms.RadioSelect,
    )
    folds = forms.IntegerField(label=_("Folds"), min_value=2, max_value=MAX_FOLDS, initial=5)
    first_only = forms.BooleanField(label=_("Test only the first fold, to save time"), required=False)
