from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.history import event_kind
from curation.dictionary.models import Side
from curation.dictionary.selectors import known_translations
from curation.grammar.models import TransferRules
from curation.grammar.selectors import has_grammar
from curation.pairs.models import Pair
from curation.translating import live
from curation.translating.selectors import ready_engines, training_lock
from curation.translating.services import nudge
from inference.errors import InputError
from inference.sentences.transfer import parser
from inference.sentences.transfer.rules import DEFAULT_RULES, read_rules
from inference.sentences.translators import TRANSFER

EDITED = event_kind("grammar.edited", gettext_lazy("Changed the transfer rules"))
RESET = event_kind("grammar.reset", gettext_lazy("Went back to the standard transfer rules"))


def check_pair(pair: Pair) -> None:
    if not has_grammar(pair):
        raise InputError(_("Transfer rules are for pairs from English into Hindi or Urdu."))


@transaction.atomic
def save_rules(pair: Pair, text: str, *, by: User | None) -> None:
    text = _checked(pair, text)
    if text == DEFAULT_RULES:
        # So that the pair follows the standard rules when a later version changes them.
        reset_rules(pair, by=by)
    else:
        TransferRules.objects.update_or_create(pair=pair, defaults={"text": text})
        EDITED.log(pair, by)


@transaction.atomic
def reset_rules(pair: Pair, *, by: User | None) -> None:
    check_pair(pair)
    if TransferRules.objects.filter(pair=pair).delete()[0]:
        RESET.log(pair, by)


def try_rules(pair: Pair, text: str, rules: str, *, romanised: bool = False) -> live.Reply:
    """Translate under rules that need not be saved. Until the reply is ready, ask again."""
    rules = _checked(pair, rules)
    live.lines_of(text)
    if TRANSFER in ready_engines(pair, Side.TARGET):
        return live.translate_text(pair, text, engine=TRANSFER, romanised=romanised, rules=rules)
    if message := parser.missing():
        raise InputError(message)
    if not known_translations(pair).exists():
        raise InputError(_("The dictionary has no word pairs yet. Import some, and then try the rules."))
    nudge(pair)
    training = pair.jobs.filter(lock=training_lock(TRANSFER, Side.TARGET)).order_by("id").last()
    if training and training.error:
        raise InputError(training.error)
    return live.Reply("pending", TRANSFER, [])


def _checked(pair: Pair, text: str) -> str:
    check_pair(pair)
    text = "\n".join(text.replace("\0", "").splitlines()).rstrip() + "\n"
    read_rules(text)
    return text
