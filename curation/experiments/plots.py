from collections.abc import Sequence

from django.utils.translation import gettext as _

from curation.core.charts import Chart, Series
from curation.experiments.labels import paper_label
from inference.experiments import Summary
from inference.lexicon.paper.presets import PRESETS


def sweep_chart(results: Sequence[Summary]) -> Chart | None:
    """Precision against the size of the vocabulary, with the character model of the same size as a reference."""
    swept = sorted((each.vocabulary, each.engine, 100 * each.first) for each in results if each.vocabulary)
    if len(swept) < 2:
        return None
    series = [
        Series(label, points)
        for label, full_size in ((_("BPE, small"), False), (_("BPE, full size"), True))
        if (points := [(size, first) for size, name, first in swept if PRESETS[name].is_full_size == full_size])
    ]
    series += [
        Series(label, [(swept[0][0], 100 * each.first), (swept[-1][0], 100 * each.first)], dashed=True)
        for each in results
        if not each.vocabulary and (label := paper_label(each.engine))
    ]
    return Chart(_("Vocabulary size"), _("First proposal right (%)"), series, log_x=True, y_range=(0, 100))
