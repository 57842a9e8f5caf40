"""What the transfer engine takes from a pair. Nothing here loads the parser."""

from curation.dictionary.selectors import known_translations
from curation.grammar.models import TransferRules
from curation.pairs.models import Pair
from inference.sentences.base import Translator, WordFeatures
from inference.sentences.transfer.rules import DEFAULT_RULES


def has_grammar(pair: Pair) -> bool:
    """From English into Hindi or Urdu, in their own scripts. It costs no query."""
    source, (target, *variety) = pair.source_code.partition("-")[0], pair.target_code.split("-")
    return source == "eng" and target in ("hin", "urd") and "Latn" not in variety


def rules_of(pair: Pair) -> str:
    return TransferRules.objects.filter(pair=pair).values_list("text", flat=True).first() or DEFAULT_RULES


def word_features(pair: Pair) -> list[WordFeatures]:
    """English has no gender, so one that a file put on the English word is the translation's."""
    if not has_grammar(pair):
        return []
    fields = [f"{side}__{name}" for name in ("spelling", "part_of_speech", "gender") for side in ("source", "target")]
    return [
        WordFeatures(source, target, part or source_part, gender or source_gender)
        for source, target, source_part, part, source_gender, gender in (
            known_translations(pair).order_by("id").values_list(*fields)
        )
        if part or source_part or gender or source_gender
    ]


def with_rules(translator: Translator, pair: Pair, romanised: bool = False, rules: str | None = None) -> Translator:
    """The transfer engine under these rules, or else the pair's. Any other engine is returned as it is."""
    using = getattr(translator, "using", None)
    return using(rules or rules_of(pair), romanised=romanised) if using else translator
