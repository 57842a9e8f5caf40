"""Which of a headword's options are worth a speaker's time, and which headwords come first."""

from collections.abc import Sequence
from typing import NamedTuple

from inference.consensus.reliability import Standing
from inference.consensus.verdicts import NO_DIALECT, UNLIKELY, Outcome, Rules, Verdict

MOST_OPTIONS = 5
# A less likely option costs more in reading, on every card that shows it, than it saves in typing.
WORTH_READING = 0.15
# A headword that has a translation is brought up again only for a likelier one than that.
WORTH_A_CARD = 0.4
LAST_RESORTS = 2

# In the units of a word's commonness, where one step is ten times as frequent.
_BEGUN = 3.0
_NEARLY_SETTLED = 1.0
_TEACHES_THE_MODEL = 0.5

_DECOY_EVERY = {Standing.UNTESTED: 1, Standing.DOUBTED: 4, Standing.TRUSTED: 20}


class Option(NamedTuple):
    id: int
    verdict: Verdict
    prior: float
    # In the dictionary already, for these dialects or, if there are none, for all.
    is_known: bool = False
    dialects: frozenset[int] = frozenset()
    # To be asked about until speakers settle it, however unlikely: an audited proposal, or an import under review.
    insist: bool = False
    # Nothing more to ask, whatever the votes say: a moderator has decided, or it is an import not under review.
    is_closed: bool = False

    def serves(self, dialect: int) -> bool:
        return self.is_known and (not self.dialects or dialect == NO_DIALECT or dialect in self.dialects)


def questions(options: Sequence[Option], dialect: int, rules: Rules, *, is_wanted: bool) -> list[int] | None:
    """The options to put to a speaker of a dialect. An empty list asks for a word to be typed; None asks nothing."""
    is_covered = not is_wanted or any(option.serves(dialect) for option in options)
    askable = sorted(
        (option for option in options if _is_undecided(option, dialect, rules)),
        key=lambda option: (not option.insist, -option.verdict.chance(dialect), -option.prior, option.id),
    )
    if any(_calls_for_a_card(option, dialect, is_covered, is_wanted) for option in askable):
        return [option.id for option in askable if option.insist or _is_worth_reading(option, dialect)]
    if is_covered:
        return None
    # One speaker's no may have been a slip, and a second one settles the matter.
    return [option.id for option in sorted(askable, key=lambda option: -option.prior)[:LAST_RESORTS]]


def _is_undecided(option: Option, dialect: int, rules: Rules) -> bool:
    verdict = option.verdict
    if option.is_closed or verdict.supporters + verdict.opponents >= rules.most_speakers:
        return False
    if verdict.outcome is Outcome.ACCEPTED:
        if dialect == NO_DIALECT:
            return False
        if dialect in verdict.chances:
            return UNLIKELY <= verdict.chances[dialect] < 1 - UNLIKELY
        # One dialect's word for it is not everyone's, and a form known to vary is put to each.
        return len(verdict.chances) == 1 or bool(verdict.dialects)
    if option.is_known and not option.serves(dialect):
        return False
    if dialect != NO_DIALECT and dialect not in verdict.chances and verdict.elsewhere >= UNLIKELY:
        return True
    return verdict.outcome is not Outcome.REJECTED


def _calls_for_a_card(option: Option, dialect: int, is_covered: bool, is_wanted: bool) -> bool:
    if option.insist:
        return True
    if not is_wanted and not option.verdict.supporters:
        return False
    return option.verdict.chance(dialect) >= WORTH_A_CARD if is_covered else _is_worth_reading(option, dialect)


def _is_worth_reading(option: Option, dialect: int) -> bool:
    return option.verdict.chance(dialect) >= (UNLIKELY if option.verdict.supporters else WORTH_READING)


def usefulness(commonness: float, options: Sequence[Option], *, is_audit: bool) -> float:
    """Higher goes first. An audited word's place must not depend on what the model thinks of it."""
    heard = [option.verdict for option in options if option.verdict.supporters + option.verdict.opponents]
    if heard:
        unsettled = [verdict.probability for verdict in heard if verdict.outcome is not Outcome.ACCEPTED]
        return commonness + _BEGUN + _NEARLY_SETTLED * max(unsettled, default=0)
    doubt = 0.5 if is_audit else 1 - max((option.prior for option in options), default=0)
    return commonness + _TEACHES_THE_MODEL * doubt


def is_control_turn(number: int) -> bool:
    """Whether a speaker's card of this number, counted from one, is a control. Settled words soon take over."""
    return number in (3, 8) or number % 50 == 0


def needs_decoy(number: int, standing: Standing) -> bool:
    """Decoys go on coming, more often to the doubted, so that anyone can mend their record."""
    return number <= 5 or number % _DECOY_EVERY[standing] == 0


def is_rating_turn(number: int, standing: Standing, *, had_options: bool) -> bool:
    """Whether to estimate a speaker's rates again after the card of this number. Later it can wait for a worker."""
    is_on_trial = standing == Standing.UNTESTED or (standing == Standing.DOUBTED and number <= 20)
    return (had_options and is_on_trial) or number <= 6 or number in (8, 11, 15, 20, 27, 36, 50, 100, 150, 200)
