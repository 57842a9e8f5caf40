from django.utils.translation import gettext_lazy as _

from curation.dictionary.history import event_kind

CHOSE = event_kind("training.chose", _("Put model %(number)s into use"))
CONFIGURED = event_kind("training.configured", _("Changed the training settings"))
TRIANGULATED = event_kind("training.triangulated", _("Proposed %(count)s word pairs from two other dictionaries"))
DAMAGED = event_kind(
    "training.damaged",
    _("The file of model %(number)s is missing or damaged, so it was set aside. No answer was lost. Check the disk."),
)
WITHDRAWN = event_kind(
    "training.withdrawn",
    _("Model %(number)s was removed, because a dictionary that it learned from has taken words back."),
)
