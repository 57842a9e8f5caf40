"""Keeping each voter's rates and standing up to date."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from curation.dictionary.models import Status
from curation.pairs.access import ROLE_ABILITIES, Ability
from curation.pairs.models import Membership, Pair
from curation.review import evidence
from curation.review.derivation import find
from curation.review.evidence import Candidate
from curation.review.jobs import recompute
from curation.review.models import Policy, Purpose, Vote, Voter
from curation.review.settling import policy_of, refresh
from inference.consensus import verdicts
from inference.consensus.reliability import Rates, Standing, estimate_rates, standing
from inference.consensus.verdicts import NO_DIALECT, chance_by_peers

# Recent votes only: people learn, and tire.
VOTES_RATED = 500
# Rates that moved a vote's weight less than this are not taken up, so that verdicts do not flicker.
LEAST_CHANGE = 0.3
_SURE = 0.99
_IMPORT_IS_RIGHT = 0.95


def voter_for(pair: Pair, member: Membership) -> Voter:
    voter = Voter.objects.filter(pk=member.pk).first()
    if voter is None:
        defaults = {"hand_id": hand_of(member, is_vouched=False), "dialect_id": member.dialect_id}
        voter = Voter.objects.get_or_create(member=member, defaults=defaults)[0]
        if note_spoken_dialects(pair):
            recompute(pair)
    elif voter.dialect_id != member.dialect_id:
        voter = rate(pair, member.pk)
    return voter


def hand_of(member: Membership, *, is_vouched: bool) -> int:
    """A moderator can decide any word alone, so gains nothing by inventing guests."""
    facilitator = member.facilitator
    if is_vouched or facilitator is None or Ability.MODERATE in ROLE_ABILITIES[facilitator.role]:
        return member.pk
    return hand_of(facilitator, is_vouched=False)


def spoken_dialects(pair: Pair, excluded: Mapping[int, bool] | None = None) -> list[int]:
    """`excluded` supposes that some voters' votes were removed, or restored."""
    voters = Voter.objects.filter(member__pair=pair, dialect__isnull=False).values_list("pk", "dialect", "is_excluded")
    return sorted({dialect for pk, dialect, is_excluded in voters if not (excluded or {}).get(pk, is_excluded)})


def note_spoken_dialects(pair: Pair) -> bool:
    """True if the change bears on verdicts."""
    with transaction.atomic():
        policy = Policy.objects.select_for_update().get_or_create(pair=pair)[0]
        before, after = policy.spoken_dialects, spoken_dialects(pair)
        if before != after:
            Policy.objects.filter(pair=pair).update(spoken_dialects=after)
    return before != after and max(len(before), len(after)) > 1


def rate(pair: Pair, voter_id: int) -> Voter:
    """Estimate a voter's rates again and, if that changes what their votes are worth, settle their words again."""
    voter = Voter.objects.select_related("member").get(pk=voter_id)
    latest = Vote.objects.filter(voter=voter, is_undone=False).order_by("-id")
    recent = list(
        latest.values_list("pk", "answer", "translation", "ticked", "typed", "purpose", named=True)[:VOTES_RATED]
    )
    candidates = evidence.load_candidates(pk__in={vote.translation for vote in recent if vote.translation})
    evidence.attach_ballots(candidates)
    rates, new_standing = _estimate(voter, recent, candidates)
    identity = {
        "standing": new_standing.value,
        "dialect_id": voter.member.dialect_id,
        "hand_id": hand_of(voter.member, is_vouched=voter.is_vouched),
    }
    has_changed = any(getattr(voter, name) != value for name, value in identity.items())
    voters = Voter.objects.filter(pk=voter_id)
    if not has_changed and rates.distance(voter.rates) < LEAST_CHANGE:
        voters.update(rated_at=timezone.now())
        return voter
    with transaction.atomic():
        voters.update(**identity, hit_rate=rates.hit, false_tick_rate=rates.false_tick, rated_at=timezone.now())
        if len(recent) == VOTES_RATED:
            older = Vote.objects.filter(voter=voter, pk__lt=recent[-1].pk, hit_rate=None)
            older.update(hit_rate=voter.hit_rate, false_tick_rate=voter.false_tick_rate)
        if not has_changed:
            refresh(pair, _unsteady(pair, candidates, voter_id, rates))
        elif voter.dialect_id != voter.member.dialect_id and note_spoken_dialects(pair):
            recompute(pair)
        else:
            recompute(pair, voter=voter_id)
    return voters.get()


def _unsteady(pair: Pair, candidates: Sequence[Candidate], voter_id: int, rates: Rates) -> Iterator[int]:
    """The headwords on which new rates may tell. Most of a voter's words are settled beyond their reach."""
    policy = policy_of(pair)
    for candidate in candidates:
        candidate.ballots = [
            ballot._replace(vote=ballot.vote._replace(rates=rates)) if ballot.voter == voter_id else ballot
            for ballot in candidate.ballots
        ]
        if not candidate.deciding_ballots:
            continue
        found = find(candidate, policy)
        is_contested = found.status in (Status.PROPOSED, Status.DISPUTED) and found.votes_for
        was = (candidate.status, candidate.marks, candidate.survived)
        if candidate.is_imported or is_contested or (found.status, found.marks, found.survived) != was:
            yield candidate.source


def _estimate(voter: Voter, recent: Sequence[Any], candidates: Sequence[Candidate]) -> tuple[Rates, Standing]:
    known = {candidate.id: candidate for candidate in candidates}
    corrected = {vote.answer for vote in recent if vote.typed}
    shown = [vote for vote in recent if not vote.typed]
    dialect = voter.member.dialect_id or NO_DIALECT
    ticks, chances = [], []
    for vote in shown:
        if vote.purpose == Purpose.CONTROL and dialect and vote.answer in corrected:
            continue  # the control may be another dialect's word
        own = verdicts.Vote(voter.hand_id, vote.ticked, voter.rates, dialect=dialect)
        chance = _chance(known[vote.translation], own) if vote.translation in known else 1 - _SURE
        if chance is not None:
            ticks.append(vote.ticked)
            chances.append(chance)
    rates = estimate_rates(ticks, chances)
    had_a_choice = len({vote.answer for vote in shown}) < len(shown)
    left_one_out = not all(vote.ticked for vote in shown)
    if voter.standing == Standing.DOUBTED and len(recent) == VOTES_RATED and rates.distance(voter.rates) < LEAST_CHANGE:
        return rates, Standing.DOUBTED  # or someone on the line would have all their words settled again and again
    return rates, standing(rates, had_a_choice=had_a_choice, left_one_out=left_one_out)


def _chance(candidate: Candidate, own: verdicts.Vote) -> float | None:
    """How likely the translation is right for this voter, going by anything but their own vote."""
    dialects = candidate.marks["dialects"] if candidate.marks else []
    if candidate.merged_into or (dialects and own.dialect not in dialects):
        return None
    if candidate.decision:
        return _SURE if candidate.decision == Status.ACCEPTED else 1 - _SURE
    if candidate.status == Status.IMPORTED and not candidate.in_review:
        return _IMPORT_IS_RIGHT
    prior = verdicts.IMPORTED_PRIOR if candidate.is_imported else candidate.prior
    return chance_by_peers(prior, own, (ballot.vote for ballot in candidate.ballots))
