from django.utils.translation import gettext as _

from inference.lexicon.paper.presets import PRESETS


def paper_label(engine: str) -> str | None:
    """What people call one of the paper's models. None for any other engine."""
    if (settings := PRESETS.get(engine)) is None:
        return None
    if settings.vocabulary:
        model = f"BPE {settings.vocabulary}"
    else:
        model = "Bi-LSTM → LSTM" if settings.bidirectional else "LSTM → LSTM"
    wording = _("%(model)s, full size") if settings.is_full_size else _("%(model)s, small")
    return wording % {"model": model}
