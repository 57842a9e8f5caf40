from curation.pairs.models import Pair
from curation.rules.models import RuleSet
from inference.lexicon.base import Rule
from inference.lexicon.rules.plain import PlainRule, Position
from inference.lexicon.rules.presets import PRESETS, as_rules


def rules_of(pair: Pair) -> list[Rule]:
    stored = RuleSet.objects.filter(pair=pair).first()
    if stored is None:
        return as_rules(PRESETS.get((pair.source_code, pair.target_code), ()))
    return as_rules(
        tuple(
            Rule(**x)
            if "pattern" in x
            else PlainRule(Position(x["position"]), x["old"], x["new"], tuple(x["suffixes"]))
            for x in stored.rules
        )
    )
