from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from curation.training.lending import possible_siblings
from curation.training.models import TrainingSettings
from curation.training.scores import engine_label
from inference.lexicon.engines import ENGINE_NAMES
from inference.lexicon.paper.presets import PRESETS


def _engines() -> list[Any]:
    usual = [(name, engine_label(name)) for name in ENGINE_NAMES if name not in PRESETS]
    return [*usual, (_("For research: these can take hours"), [(name, engine_label(name)) for name in PRESETS])]


class SettingsForm(forms.ModelForm):
    engine = forms.ChoiceField(
        label=_("Engine"),
        choices=_engines,
        help_text=_("The first is usually the best: it weighs spelling, rules, related words and texts together."),
    )
    siblings: forms.ModelMultipleChoiceField = forms.ModelMultipleChoiceField(
        label=_("Related dictionaries to learn from"),
        queryset=None,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_(
            "A dictionary is listed here if it shares your source language and its own administrator allows it."
        ),
    )

    class Meta:
        model = TrainingSettings
        fields = ["engine", "after_pairs", "every_days", "siblings", "seed"]
        help_texts = {"seed": _("The same data and seed always give the same model.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["siblings"].queryset = possible_siblings(self.instance.pair)  # type: ignore[attr-defined]
