"""Three cards that teach the page. They are in the reader's own language, so they suit any pair, even an empty one."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def practice_cards() -> list[dict[str, Any]]:
    dad, papa = pgettext("practice", "dad"), pgettext("practice", "papa")
    misspelt, corrected = pgettext("practice", "fasst"), pgettext("practice", "fast")
    words = {"misspelt": misspelt, "corrected": corrected}
    return [
        _card(
            pgettext("practice", "father"),
            [dad, pgettext("practice", "sister"), papa],
            right=[dad, papa],
            advice=_("Tick every word that means the same. More than one can be right. Then press Send."),
            retry=_("Almost! Two are right here: “%(first)s” and “%(second)s”.") % {"first": dad, "second": papa},
        ),
        _card(
            pgettext("practice", "quick"),
            [misspelt, pgettext("practice", "slow")],
            right=[corrected],
            advice=_("One word is nearly right. Press the pencil beside it, fix the spelling, and send."),
            retry=_("Press the pencil beside “%(misspelt)s” and change it to “%(corrected)s”.") % words,
        ),
        _card(
            pgettext("practice", "water"),
            [pgettext("practice", "stone"), pgettext("practice", "fire")],
            right=[],
            advice=_("Sometimes every word is wrong: say so. And when you are not sure, it is always fine to skip."),
            retry=_("Neither word fits here. Leave both unticked and press “None is right”."),
        ),
    ]


def _card(headword: str, options: Sequence[str], **lesson: Any) -> dict[str, Any]:
    return {
        "id": f"practice {headword}",
        "headword": headword,
        "options": options,
        "lesson": lesson,
    }
