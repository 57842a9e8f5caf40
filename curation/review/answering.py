"""Taking answers in: each exactly once, and each in a transaction of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import IntegrityError, models, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.core import prepared
from curation.core.prepared import Blank, Prepared
from curation.dictionary.models import Origin, Side, Status, Word
from curation.dictionary.services import WordSpec, create_translations, ensure_words
from curation.pairs.models import Membership, Pair
from curation.review import evidence
from curation.review.evidence import Candidate
from curation.review.models import Answer, Card, Kind, Policy, Purpose, Report, Task, Vote, Voter
from curation.review.settling import assess, lock_tasks, settle
from curation.review.voters import rate, voter_for
from inference.consensus.planning import is_rating_turn
from inference.consensus.reliability import Standing
from inference.errors import InputError
from inference.text import clean, word_key

MOST_TYPED = 10


class Tick(NamedTuple):
    option: int
    label: int | None = None


class Typed(NamedTuple):
    spelling: str
    label: int | None = None


@dataclass
class Submission:
    kind: str = Kind.ANSWER
    card: int | None = None
    # What the card showed, if the sender wants that checked.
    headword: str | None = None
    options: list[str] | None = None
    ticked: Sequence[Tick] = ()
    typed: Sequence[Typed] = ()
    reason: str = ""
    source: str = ""
    sense: str = ""
    undoes: UUID | None = None
    # The membership that said it. A card knows its own; an added word defaults to the typist.
    speaker: int | None = None
    id: UUID = field(default_factory=uuid4)


class Outcome(models.TextChoices):
    SAVED = "saved"
    DUPLICATE = "duplicate"
    REFUSED = "refused"
    WRONG_ACCOUNT = "wrong_account"
    NEEDS_CONSENT = "needs_consent"


class Receipt(NamedTuple):
    outcome: Outcome
    detail: str = ""


class _NotSaved(Exception):
    def __init__(self, outcome: Outcome, detail: str = "") -> None:
        self.receipt = Receipt(outcome, detail)


def submit(pair: Pair, typist: Membership, submission: Submission) -> Receipt:
    """Record an answer, an added word or an undo. Bad input is an outcome, so that it holds up no other."""
    try:
        if submission.kind == Kind.ADD:
            submission = replace(submission, speaker=submission.speaker or typist.pk, headword=None, options=None)
            voter_for(pair, _speaker_for(pair, typist, submission.speaker))
        elif submission.speaker:
            _speaker_for(pair, typist, submission.speaker)
        with transaction.atomic():
            card = _apply(pair, typist, submission)
    except _NotSaved as refusal:
        return refusal.receipt
    except InputError as error:
        return Receipt(Outcome.REFUSED, str(error))
    except IntegrityError:
        if not Answer.objects.filter(client_id=submission.id).exists():
            raise
        return Receipt(Outcome.DUPLICATE)
    if is_rating_turn(card.number, Standing(card.voter.standing), had_options=bool(card.options)):
        rate(pair, card.voter_id)
    return Receipt(Outcome.SAVED)


def _speaker_for(pair: Pair, typist: Membership, speaker_id: int | None) -> Membership:
    """The typist, or a guest whose answers they may enter."""
    speaker = typist if speaker_id in (None, typist.pk) else typist.guests.filter(pk=speaker_id, is_active=True).first()
    if speaker is None:
        raise _NotSaved(Outcome.WRONG_ACCOUNT, _("This answer belongs to another account. Sign in as that person."))
    if speaker.consented_licence != pair.licence:
        raise _NotSaved(Outcome.NEEDS_CONSENT, _("Agree to this dictionary's licence before you check words."))
    return speaker


# The task is locked before the card, as everywhere.
_CARD = Prepared(
    Card.objects.filter(pk=Blank("id"))
    .select_related("task__word", "task__pair__policy", "voter")
    .select_for_update(of=["task", "self"], no_key=True)
)


def _apply(pair: Pair, typist: Membership, submission: Submission) -> Card:
    undone, card_id = None, submission.card
    if submission.kind == Kind.ADD:
        card_id = _new_card(pair, submission)
    elif submission.kind == Kind.UNDO:
        answers = Answer.objects.exclude(kind=Kind.UNDO)
        undone = answers.filter(client_id=submission.undoes).first() if submission.undoes else None
        card_id = undone.card_id if undone else None
    # A card that a merge moves to another headword, while this waits for its lock, is found at the second try.
    card = _CARD.first(id=card_id or 0) or _CARD.first(id=card_id or 0)
    if card is None or card.task.pair_id != pair.pk:
        raise InputError(_("There is no such answer.") if submission.kind == Kind.UNDO else _("There is no such card."))
    if submission.speaker is None:
        _speaker_for(pair, typist, card.voter_id)
    # After a restore from a backup, a phone may hold cards whose ids have been dealt afresh.
    shown = (card.voter_id, card.headword, [option[1] for option in card.options])
    claimed = (submission.speaker, submission.headword, submission.options)
    if any(claim is not None and claim != fact for claim, fact in zip(claimed, shown, strict=True)):
        raise InputError(_("There is no such card."))

    is_stale = undone.turn != card.turns if undone else card.state not in ("", Card.WITHDRAWN)
    if is_stale:
        raise _NotSaved(Outcome.DUPLICATE)
    candidates = evidence.candidates_of(card.task_id)
    policy = card.task.pair.policy
    if undone:
        _undo(card, typist, submission, undone, policy)
    else:
        candidates = _answer(pair, card, typist, submission, candidates, policy)
    _settle(card, candidates, policy)
    return card


def _new_card(pair: Pair, submission: Submission) -> int:
    """A card for a word that nobody asked for, under a headword that is there already if one fits."""
    if not submission.typed:
        raise InputError(_("Type the word in both languages."))
    voters = Voter.objects.filter(pk=submission.speaker)
    voters.update(cards_dealt=F("cards_dealt") + 1)
    voter = voters.get()
    sense = clean(submission.sense)
    alike = Word.objects.filter(pair=pair, side=Side.SOURCE, key=word_key(submission.source), sense=sense)
    ids = list(alike.values_list("pk", flat=True)[:2])
    if len(ids) != 1:
        ids = ensure_words(pair, Side.SOURCE, [WordSpec(submission.source, sense=sense)])
    (task,) = lock_tasks(pair, ids)
    return Card.objects.create(voter=voter, task=task, number=voter.cards_dealt, headword=task.word.spelling).pk


def _append(card: Card, typist: Membership, submission: Submission, kind: str) -> int:
    card.turns += 1
    card.state = "" if kind == Kind.UNDO else kind
    has_words = kind in (Kind.ANSWER, Kind.ADD)
    answer = Answer(
        client_id=submission.id,
        card_id=card.pk,
        turn=card.turns,
        kind=kind,
        typist_id=typist.pk,
        ticked=sorted({tick.option for tick in submission.ticked}) if has_words else [],
        typed=[clean(typed.spelling) for typed in submission.typed] if has_words else [],
    )
    return prepared.insert(answer)


def _undo(card: Card, typist: Membership, submission: Submission, undone: Answer, policy: Policy) -> None:
    _append(card, typist, submission, Kind.UNDO)
    if undone.kind == Kind.ADD:
        card.state = Card.WITHDRAWN
    undone.votes.update(is_undone=True)
    if undone.typed:
        still_typed = Vote.objects.filter(voter=card.voter_id, translation__source=card.task_id, typed=True)
        Origin.objects.filter(kind=Origin.Kind.SPEAKER, member=card.voter_id, translation__source=card.task_id).exclude(
            translation__in=still_typed.filter(is_undone=False).values("translation")
        ).delete()
    if undone.kind == Kind.REPORT and Report.objects.filter(answer=undone, is_open=True).update(is_open=False):
        card.task.is_paused &= _is_much_reported(card.task_id, policy)


def _answer(
    pair: Pair, card: Card, typist: Membership, submission: Submission, candidates: list[Candidate], policy: Policy
) -> list[Candidate]:
    kind = _checked_kind(card, submission)
    answer_id = _append(card, typist, submission, kind)
    if kind == Kind.REPORT:
        Report.objects.create(answer_id=answer_id, word_id=card.task_id, reason=clean(submission.reason))
        card.task.is_paused |= _is_much_reported(card.task_id, policy)
    if kind in (Kind.SKIP, Kind.REPORT):
        return candidates

    ticks = dict(submission.ticked)
    positions = {word_key(option[1]): position for position, option in enumerate(card.options)}
    unseen: dict[str, Typed] = {}
    for typed in submission.typed:
        position = positions.get(word_key(typed.spelling))
        if position is not None:
            ticks[position] = typed.label or ticks.get(position)
        if position is None or card.options[position][2] == Purpose.DECOY:
            unseen.setdefault(word_key(typed.spelling), typed)
    if unseen:
        candidates = _with_typed(pair, card, unseen, candidates)
    is_labelled = any([*ticks.values(), *(typed.label for typed in unseen.values())])
    # A label that was deleted while the phone was offline must not cost the answer.
    labels = set(pair.labels.values_list("pk", flat=True)) if is_labelled else set()

    by_target = {candidate.target: candidate for candidate in candidates}
    by_key = _by_key(candidates)
    votes = []
    for position, (target, spelling, purpose, probability) in enumerate(card.options):
        candidate = None if purpose == Purpose.DECOY else by_target.get(target)
        if candidate or (purpose == Purpose.DECOY and word_key(spelling) not in unseen):
            vote = Vote(
                purpose=purpose, ticked=position in ticks, label_id=ticks.get(position), probability=probability
            )
            votes.append((vote, candidate))
    for key, typed in unseen.items():
        purpose = Purpose.RECHECK if by_key[key].is_rechecked else Purpose.WORK
        votes.append((Vote(purpose=purpose, ticked=True, typed=True, label_id=typed.label), by_key[key]))
    for vote, candidate in votes:
        vote.answer_id, vote.voter_id = answer_id, card.voter_id
        vote.translation_id = (candidate.merged_into or candidate.id) if candidate else None
        vote.label_id = vote.label_id if vote.label_id in labels else None
    if votes:
        prepared.insert(*(vote for vote, _candidate in votes))
    return candidates


def _checked_kind(card: Card, submission: Submission) -> str:
    has_words = bool(submission.ticked or submission.typed)
    if any(not 0 <= tick.option < len(card.options) for tick in submission.ticked):
        raise InputError(_("This card has no such option."))
    if len(submission.typed) > MOST_TYPED:
        raise InputError(_("Type at most %(most)d words for one card.") % {"most": MOST_TYPED})
    if submission.kind == Kind.REPORT and not clean(submission.reason):
        raise InputError(_("Say what is wrong with this word."))
    if submission.kind in (Kind.ANSWER, Kind.NONE):
        return Kind.ANSWER if has_words else Kind.NONE
    if has_words and submission.kind != Kind.ADD:
        raise InputError(_("This kind of answer takes no ticked or typed words."))
    return submission.kind


def _by_key(candidates: Sequence[Candidate]) -> dict[str, Candidate]:
    """Of homographs, the oldest."""
    return {candidate.key: candidate for candidate in reversed(candidates)}


def _with_typed(pair: Pair, card: Card, typed: dict[str, Typed], candidates: list[Candidate]) -> list[Candidate]:
    ids = {key: candidate.merged_into or candidate.id for key, candidate in _by_key(candidates).items()}
    # Sorted, so that two answers which bring the same new words cannot wait for each other.
    if new := sorted(typed.keys() - ids.keys()):
        targets = ensure_words(pair, Side.TARGET, [WordSpec(typed[key].spelling) for key in new])
        made = create_translations(pair, [(card.task_id, target) for target in targets], Status.PROPOSED)
        ids.update((key, made[card.task_id, target]) for key, target in zip(new, targets, strict=True))
    written = sorted({ids[key] for key in typed})
    prepared.insert(*(Origin(translation_id=pk, kind=Origin.Kind.SPEAKER, member_id=card.voter_id) for pk in written))
    if set(written) <= {candidate.id for candidate in candidates if candidate.assessment}:
        return candidates
    assess(written)
    return evidence.candidates_of(card.task_id)


def _is_much_reported(word_id: int, policy: Policy) -> bool:
    reports = Report.objects.filter(word=word_id, is_open=True, answer__card__voter__is_excluded=False)
    return reports.values("answer__card__voter__hand").distinct().count() >= policy.min_speakers


def _settle(card: Card, candidates: list[Candidate], policy: Policy) -> None:
    task = card.task
    evidence.attach_ballots(candidates)
    if any(candidate.may_be_imported for candidate in candidates):
        evidence.attach_imports(candidates, translation__source=task.pk)
    prepared.update(Card, [card.pk], state=card.state, turns=card.turns)
    settle(policy, [task], candidates, thorough=False)
    prepared.update(
        Task,
        [task.pk],
        questions=task.questions,
        audience=task.audience,
        priority=task.priority,
        revision=task.revision,
        is_paused=task.is_paused,
        is_given_up=task.is_given_up,
        leased_until=timezone.now(),
    )
