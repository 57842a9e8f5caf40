"""What a headword's evidence amounts to: each translation's status, and what is left to ask. Nothing here queries."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from curation.dictionary.models import KNOWN, Status
from curation.review.evidence import Candidate, Marks, agreed_labels
from curation.review.models import Policy, Purpose
from inference.consensus import planning
from inference.consensus.reliability import Standing
from inference.consensus.verdicts import IMPORTED_PRIOR, NO_DIALECT, Outcome, Verdict, judge

_STATUS_OF = {
    Outcome.OPEN: Status.PROPOSED,
    Outcome.ACCEPTED: Status.ACCEPTED,
    Outcome.REJECTED: Status.REJECTED,
    Outcome.DISPUTED: Status.DISPUTED,
}


class Finding(NamedTuple):
    candidate: Candidate
    verdict: Verdict
    status: str
    marks: Marks | None
    votes_for: int
    votes_against: int
    is_rechecked: bool
    survived: bool | None
    awaits_recheck: bool


def is_drawn(share: float, sample: str, *keys: object) -> bool:
    """A random draw that comes out the same every time, so that nobody can draw again."""
    digest = blake2b(repr((sample, *keys)).encode(), digest_size=4).digest()
    return int.from_bytes(digest) < share * 2**32


def audited_proposal(word_id: int, candidates: Sequence[Candidate], policy: Policy) -> Candidate | None:
    """The model's first proposal, if the headword is in the audit slice and nobody had seen the word before."""
    if any(candidate.assessment for candidate in candidates):
        return next((candidate for candidate in candidates if candidate.is_audit), None)
    if any(candidate.status in KNOWN for candidate in candidates) or not is_drawn(policy.audit_share, "audit", word_id):
        return None
    proposals = [candidate for candidate in candidates if candidate.probability is not None]
    return max(proposals, key=lambda candidate: candidate.probability or 0, default=None)


def find(candidate: Candidate, policy: Policy) -> Finding:
    ballots = candidate.deciding_ballots
    verdict = judge(candidate.prior, (b.vote for b in ballots), policy.rules, has_dialects=policy.has_dialects)
    status = _status(candidate, verdict, policy)
    sides = [ballot.vote.ticked for ballot in ballots if ballot.vote.standing != Standing.DOUBTED]
    by_speakers = status == Status.ACCEPTED and not candidate.decision
    second = [ballot.vote for ballot in ballots if ballot.purpose == Purpose.RECHECK]
    is_rechecked = bool(second) or (by_speakers and is_drawn(policy.recheck_share, "recheck", candidate.id))
    survived, awaits_recheck = None, False
    if is_rechecked:
        review = judge(IMPORTED_PRIOR, second, policy.rules, has_dialects=policy.has_dialects)
        survived = {Outcome.ACCEPTED: True, Outcome.REJECTED: False}.get(review.outcome)
        awaits_recheck = survived is None and not candidate.decision and len(second) < policy.rules.most_speakers
    marks = _marks(candidate, verdict)
    return Finding(
        candidate, verdict, status, marks, sides.count(True), sides.count(False), is_rechecked, survived, awaits_recheck
    )


def _status(candidate: Candidate, verdict: Verdict, policy: Policy) -> str:
    if candidate.merged_into:
        return Status.REJECTED
    if candidate.decision:
        return candidate.decision
    if candidate.stated is None or verdict.outcome is Outcome.ACCEPTED:
        return _STATUS_OF[verdict.outcome]
    if verdict.outcome is Outcome.REJECTED:
        return Status.REJECTED
    # An import stays in the dictionary until enough speakers doubt it.
    is_doubted = verdict.opponents >= policy.min_speakers and verdict.probability < IMPORTED_PRIOR
    return Status.DISPUTED if is_doubted else Status.IMPORTED


def _marks(candidate: Candidate, verdict: Verdict) -> Marks | None:
    if candidate.decided_marks is not None:
        marks = candidate.decided_marks
    else:
        stated = candidate.stated or {"dialects": [], "labels": []}
        labels = agreed_labels(candidate.deciding_ballots) | set(stated["labels"])
        marks = {"dialects": sorted(verdict.dialects) or stated["dialects"], "labels": sorted(labels)}
    return marks if any(marks.values()) else None


class Plan(NamedTuple):
    questions: dict[str, list[int]]
    priority: float


def plan(word_id: int, findings: Sequence[Finding], policy: Policy, *, wanted: bool, commonness: float) -> Plan:
    audited = audited_proposal(word_id, [finding.candidate for finding in findings], policy)
    options = [_option(finding, finding.candidate is audited) for finding in findings]
    questions = {}
    for dialect in [NO_DIALECT, *(policy.spoken_dialects if policy.has_dialects else ())]:
        asked = planning.questions(options, dialect, policy.rules, is_wanted=wanted)
        rechecks = [
            finding.candidate.id
            for finding, option in zip(findings, options, strict=True)
            if finding.awaits_recheck and not option.is_closed and (not option.dialects or dialect in option.dialects)
        ]
        if asked is not None or rechecks:
            questions[str(dialect)] = list(dict.fromkeys((asked or []) + rechecks))
    return Plan(questions, planning.usefulness(commonness, options, is_audit=audited is not None))


def _option(finding: Finding, is_audited: bool) -> planning.Option:
    candidate = finding.candidate
    is_plain_import = finding.status == Status.IMPORTED and not candidate.in_review and not finding.votes_against
    # Typed and then taken back, or no longer imported: neither a model nor a person stands behind it.
    is_proposed = candidate.probability is not None or candidate.first_probability is not None
    is_orphan = candidate.assessment and not (is_proposed or candidate.ballots or candidate.stated)
    is_withheld = candidate.decision or candidate.merged_into or candidate.is_restricted
    return planning.Option(
        candidate.id,
        finding.verdict,
        candidate.prior,
        is_known=finding.status in KNOWN,
        dialects=frozenset(finding.marks["dialects"] if finding.marks else ()),
        insist=is_audited or bool(candidate.in_review),
        is_closed=bool(is_withheld or is_plain_import or is_orphan),
    )
