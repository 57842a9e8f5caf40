"""What a report holds, in order, and how each part is worded."""

from django.http import Http404, HttpResponseBase
from django.utils.translation import gettext_lazy as _

from curation.pairs.languages import Language
from curation.reports import plots
from curation.reports.models import Report
from curation.reports.selectors import PRECISION_NAMES
from curation.reports.size import FREQUENCY_LIST
from curation.reports.tables import Column, Section
from curation.training.models import HeldOutWord
from curation.training.scores import engine_label

NEEDS_MODEL = _("It needs a trained model.")
FIRST = Column("first", _("First proposal"), "estimate")
FIVE = Column("five", _("Among five"), "estimate")

PRECISIONS = Section(
    "precisions",
    "",
    "",
    "",
    [Column("name", "", wording=PRECISION_NAMES.__getitem__), Column("precision", "", "estimate")],
)
# Under each precision: what it means, and what it takes to have one.
PRECISION_WORDINGS = {
    "held_out": (
        _("How often the model's first proposal is in the dictionary, for words hidden from it."),
        NEEDS_MODEL,
    ),
    "audited": (
        _("How often speakers accept the first proposal, for new words drawn at random."),
        _("A random few of the words that speakers check count towards it."),
    ),
    "dictionary": (
        _("How often an accepted pair survives a second, blind review by other speakers."),
        _("A random few accepted pairs go to speakers who have not seen them."),
    ),
}

MODELS = Section(
    "models",
    _("Is it getting better?"),
    _("Held-out precision of each model. The test words grow with the dictionary, so small changes mean little."),
    NEEDS_MODEL,
    [Column("model", _("Model"), "count"), FIRST, FIVE, Column("copy", _("Copy the word"), "estimate")],
    plots.models,
)
ABOUT_THE_DICTIONARY = [
    Section(
        "growth",
        _("Growth"),
        _("The word pairs now in the dictionary, by when they came in."),
        _("It needs a first word pair."),
        [
            Column("date", _("Date")),
            Column("accepted", _("Accepted"), "count"),
            Column("imported", _("Imported"), "count"),
        ],
        plots.growth,
    ),
    Section(
        "texts",
        _("Running text covered"),
        _("The share of the words in real text that the dictionary has, counting each time that a word is used."),
        _("It needs a text, which an administrator can add under Texts."),
        [
            Column(
                "text", _("Text"), wording=lambda name: _("Everyday use (wordfreq)") if name == FREQUENCY_LIST else name
            ),
            Column("language", _("Language"), wording=lambda code: Language(code).name),
            Column("words", _("Words"), "count"),
            Column("covered", _("Covered"), "share"),
        ],
    ),
    Section(
        "agreement",
        _("Agreement between speakers"),
        _(
            "How often two speakers who judged the same pair said the same. Krippendorff's alpha is 0 for chance "
            "and 1 for full agreement."
        ),
        _("It needs 20 pairs that two speakers have each judged."),
        [
            Column("pairs", _("Pairs judged twice or more"), "count"),
            Column("agreed", _("Same answer"), "share"),
            Column("alpha", _("Alpha"), "decimal"),
        ],
    ),
    Section(
        "dialects",
        _("By dialect"),
        _(
            "The accepted pairs that hold for each dialect, and how often its speakers tick the first proposal of "
            "an audited word."
        ),
        _("It needs dialects, which an administrator can add under Settings."),
        [
            Column("dialect", _("Dialect")),
            Column("speakers", _("Speakers"), "count"),
            Column("accepted", _("Accepted"), "count"),
            FIRST,
        ],
    ),
]
ABOUT_THE_MODEL = [
    Section(
        "engines",
        _("By engine"),
        _("Each engine on the same held-out words. A model is worth having only if it beats copying."),
        NEEDS_MODEL,
        [Column("engine", _("Engine"), wording=engine_label), FIRST, FIVE],
    ),
    Section(
        "origins",
        _("By origin"),
        _(
            "Held-out words, by where their translations came from. Those that began as proposals flatter the "
            "model, and those that people had to type are the hard ones."
        ),
        NEEDS_MODEL,
        [Column("origin", _("Origin"), wording=lambda origin: HeldOutWord.Origin(origin).label), FIRST, FIVE],
    ),
    Section(
        "coverage",
        _("Precision against coverage"),
        _("How often the first proposal is right, if only the words that the model is surest of are kept."),
        NEEDS_MODEL,
        [Column("coverage", _("Words kept"), "share"), Column("threshold", _("Lowest probability"), "share"), FIRST],
        plots.coverage,
    ),
    Section(
        "calibration",
        _("Calibration"),
        _(
            "Of the proposals that get a probability of 0.8, about eight in ten should be right. The nearer the "
            "diagonal, the more honest the model."
        ),
        NEEDS_MODEL,
        [
            Column("sample", _("Sample"), wording=plots.SAMPLES.__getitem__),
            Column("probability", _("Probability"), "share"),
            Column("observed", _("Right"), "estimate"),
        ],
        plots.calibration,
    ),
    MODELS,
    Section(
        "mistakes",
        _("Commonest mistakes"),
        _("Wrong first proposals for held-out words. Some are right words that the dictionary lacks."),
        _("It needs a mistake that happens twice on held-out words."),
        [
            Column("proposed", _("Proposed"), wording=lambda letters: letters or _("Another word")),
            Column("instead_of", _("Instead of")),
            Column("count", _("Times"), "count"),
            Column("example", _("Example")),
        ],
    ),
    Section(
        "rules",
        _("By rule"),
        _(
            "Held-out words that each spelling rule matches: how often that rule alone gives a right word, and "
            "how often the model does."
        ),
        _("It needs a model trained with spelling rules."),
        [Column("rule", _("Rule")), Column("alone", _("The rule alone"), "estimate"), FIRST],
    ),
]
GROUPS = {_("The dictionary"): ABOUT_THE_DICTIONARY, _("The model"): ABOUT_THE_MODEL}
SECTIONS = {section.name: section for section in (PRECISIONS, *ABOUT_THE_DICTIONARY, *ABOUT_THE_MODEL)}


def named(name: str) -> Section:
    if name not in SECTIONS:
        raise Http404
    return SECTIONS[name]


def as_csv(report: Report, name: str) -> HttpResponseBase:
    section = named(name)
    return section.as_csv(f"{report.pair.slug}-report-{report.pk}", section.rows(report))
