"""Ready-made rule sets, by the ISO 639-3 codes of a pair's languages."""

from inference.lexicon.base import Rule
from inference.lexicon.rules.plain import PlainRule, Position


def _plain(position: Position, changes: str) -> list[PlainRule]:
    return [PlainRule(position, old, new) for old, _, new in (change.partition(">") for change in changes.split())]


# Table 6 of "Neural Network-Based Bilingual Lexicon Induction for Indonesian Ethnic Languages" (2023), which
# Minangkabau experts supplied. Where two compete, the narrower one comes first here.
INDONESIAN_MINANGKABAU: tuple[PlainRule | Rule, ...] = (
    *_plain(
        Position.ENDING,
        "uk>uak a>o ik>iak ing>iang as>eh uh>uah ut>uik ung>uang ap>ok it>ik is>ih up>uik ul>ua kan>an a>ok ur>ua "
        "ir>ia at>ek t>ik id>ik d>ik ih>iah us>uih il>ia",
    ),
    *_plain(Position.BEGINNING, "meng>mang meng>ma ber>ba per>pa pe>pa se>sa re>ra ter>ta te>ta"),
    Rule("last letter → ∅", ".$", ""),
)

PRESETS = {("ind", "min"): INDONESIAN_MINANGKABAU}


def as_rules(preset: tuple[PlainRule | Rule, ...]) -> list[Rule]:
    return [rule.as_rule() if isinstance(rule, PlainRule) else rule for rule in preset]
