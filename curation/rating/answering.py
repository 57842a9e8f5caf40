"""Taking answers on sentences in, each exactly once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from curation.pairs.models import Membership, Pair
from curation.rating.dealing import require_consent
from curation.rating.models import MAX_CORRECTION_LENGTH, SCALE, Answer, Card, Item, Kind, Vote
from curation.rating.settling import settle
from inference.errors import InputError
from inference.text import clean


@dataclass(frozen=True)
class Submission:
    card: int
    kind: str = Kind.ANSWER
    adequacy: int | None = None
    fluency: int | None = None
    ticked: Sequence[int] = ()
    typed: str = ""
    id: UUID = field(default_factory=uuid4)


def submit(pair: Pair, typist: Membership, submission: Submission) -> bool:
    """False if it had arrived before, or the card has another answer that stands."""
    theirs = Q(voter=typist.pk) | Q(voter__member__facilitator=typist, voter__member__is_active=True)
    cards = Card.objects.filter(theirs, item__pair=pair).select_related("item", "voter__member")
    if not (card := cards.filter(pk=submission.card).first()):
        raise InputError(_("There is no such card."))
    require_consent(pair, card.voter.member)
    has_arrived = Answer.objects.filter(client_id=submission.id)
    try:
        with transaction.atomic():
            Item.objects.select_for_update(no_key=True).get(pk=card.item_id)
            card.refresh_from_db(fields=["state", "turns"])
            if has_arrived.exists() or bool(card.state) != (submission.kind == Kind.UNDO):
                return False
            _append(card, typist, submission)
            settle(pair, [card.item_id])
    except IntegrityError:
        if not has_arrived.exists():
            raise
        return False
    return True


def _append(card: Card, typist: Membership, submission: Submission) -> None:
    card.turns += 1
    card.state = "" if submission.kind == Kind.UNDO else submission.kind
    card.save(update_fields=["turns", "state"])
    answer = Answer(client_id=submission.id, card=card, turn=card.turns, kind=submission.kind, typist=typist)
    if submission.kind == Kind.ANSWER:
        _fill(answer, card, submission)
    answer.save()
    if submission.kind == Kind.ANSWER:
        Vote.objects.bulk_create(_votes(answer, card))


def _fill(answer: Answer, card: Card, submission: Submission) -> None:
    typed, ticked = clean(submission.typed), set(submission.ticked)
    if len(typed) > MAX_CORRECTION_LENGTH:
        raise InputError(_("A correction may have at most %(most)d characters.") % {"most": MAX_CORRECTION_LENGTH})
    if typed and not any(map(str.isalnum, typed)):
        raise InputError(_("Type the translation, or skip this card."))
    if not ticked <= set(range(len(card.options))):
        raise InputError(_("This card has no such option."))
    if card.task == "rate":
        if submission.adequacy not in SCALE or submission.fluency not in SCALE:
            raise InputError(_("Choose a number from 1 to 5 for both questions."))
        answer.adequacy, answer.fluency = submission.adequacy, submission.fluency
        typed = "" if typed == clean(card.item.output) else typed
    elif card.task == "translate" and not typed:
        raise InputError(_("Type the translation, or skip this card."))
    elif typed in card.texts:
        ticked, typed = ticked | {card.texts.index(typed)}, ""
    answer.typed, answer.ticked = typed, sorted(ticked)
    decoys = {position for position, (correction, _text) in enumerate(card.options) if correction is None}
    answer.ticked_decoy = bool(decoys & ticked) if decoys else None


def _votes(answer: Answer, card: Card) -> list[Vote]:
    """An option left unticked is a vote against it."""
    votes = [
        Vote(answer=answer, correction_id=correction, ticked=position in answer.ticked)
        for position, (correction, _text) in enumerate(card.options)
        if correction
    ]
    if answer.typed:
        correction = card.item.corrections.get_or_create(text=answer.typed)[0]
        votes.append(Vote(answer=answer, correction=correction, ticked=True, typed=True))
    return votes
