"""Reading what is known about translations, in the form that the consensus arithmetic takes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from curation.core.prepared import Blank, Prepared
from curation.dictionary.models import Origin, Status, Translation
from curation.review.models import Purpose, Vote
from inference.consensus import verdicts
from inference.consensus.reliability import Rates, Standing
from inference.consensus.verdicts import IMPORTED_PRIOR, NO_DIALECT, UNKNOWN_PRIOR

Marks = dict[str, list[int]]
MARK_KINDS = ("dialects", "labels")


class Ballot(NamedTuple):
    """One voter's say on one translation."""

    voter: int
    vote: verdicts.Vote
    purpose: str
    label: int | None


@dataclass(slots=True)
class Candidate:
    """A translation with its assessment, whose columns are None until it has one."""

    id: int
    source: int
    target: int
    spelling: str
    key: str
    is_restricted: bool
    status: str
    probability: float | None
    votes_for: int
    votes_against: int
    accepted_at: datetime | None
    assessment: int | None
    first_probability: float | None
    is_audit: bool | None
    in_review: bool | None
    decision: str | None
    decided_marks: Marks | None
    merged_into: int | None
    is_imported: bool | None
    marks: Marks | None
    is_rechecked: bool | None
    survived: bool | None
    # What its imports state, or None if it has none.
    stated: Marks | None = None
    ballots: list[Ballot] = field(default_factory=list)

    @property
    def prior(self) -> float:
        if self.stated is not None:
            return IMPORTED_PRIOR
        probability = self.first_probability if self.assessment else self.probability
        return UNKNOWN_PRIOR if probability is None else probability

    @property
    def may_be_imported(self) -> bool:
        return bool(self.is_imported) or self.status == Status.IMPORTED

    @property
    def deciding_ballots(self) -> list[Ballot]:
        """A control tests the speaker and not the word, until the word is sent for review."""
        return [ballot for ballot in self.ballots if self.in_review or ballot.purpose != Purpose.CONTROL]


_ASSESSED = ["prior", "is_audit", "in_review", "decision", "decided_marks", "merged_into"]
_DERIVED = ["is_imported", "marks", "is_rechecked", "survived"]
_CANDIDATES = Translation.objects.values_list(
    *["id", "source", "target", "target__spelling", "target__key", "target__restricted", "status", "probability"],
    *["votes_for", "votes_against", "accepted_at", "assessment"],
    *[f"assessment__{column}" for column in _ASSESSED + _DERIVED],
).order_by("id")
_BALLOTS = (
    Vote.objects.filter(is_undone=False)
    .order_by("id")
    .values_list(
        *["translation", "voter", "ticked", "typed", "purpose", "label", "voter__is_excluded", "voter__hand"],
        *[
            "hit_rate",
            "false_tick_rate",
            "voter__hit_rate",
            "voter__false_tick_rate",
            "voter__standing",
            "voter__dialect",
        ],
    )
)
_CANDIDATES_OF_HEADWORD = Prepared(_CANDIDATES.filter(source=Blank("headword")))
_BALLOTS_OF_HEADWORD = Prepared(_BALLOTS.filter(translation__source=Blank("headword")))


def load_candidates(**filters: Any) -> list[Candidate]:
    return [Candidate(*row) for row in _CANDIDATES.filter(**filters)]


def candidates_of(headword: int) -> list[Candidate]:
    return [Candidate(*row) for row in _CANDIDATES_OF_HEADWORD.rows(headword=headword)]


def by_headword(candidates: Iterable[Candidate]) -> defaultdict[int, list[Candidate]]:
    grouped = defaultdict(list)
    for candidate in candidates:
        grouped[candidate.source].append(candidate)
    return grouped


def attach_ballots(
    candidates: Sequence[Candidate], among: QuerySet | None = None, excluded: Mapping[int, bool] | None = None
) -> None:
    """Reads the votes that stand.

    `among` selects the same translations, for more than a list of ids can hold. `excluded` supposes that some voters'
    votes were removed, or restored.
    """
    assessed = {candidate.id: candidate for candidate in candidates if candidate.assessment}
    if not assessed:
        return
    said: dict[tuple[int, int], Ballot] = {}
    headword, *others = {candidate.source for candidate in candidates}
    rows: Iterable[Sequence[Any]] = (
        _BALLOTS.filter(translation__in=list(assessed) if among is None else among)
        if others
        else _BALLOTS_OF_HEADWORD.rows(headword=headword)
    )
    for translation, voter, ticked, typed, purpose, label, is_excluded, hand, *rates, standing, dialect in rows:
        if excluded.get(voter, is_excluded) if excluded else is_excluded:
            continue
        earlier = said.get((translation, voter))
        # Someone who left an option out and then typed it, or ticked one of two merged spellings, is for it.
        if earlier is None or ticked > earlier.vote.ticked:
            of_its_time = Rates(*rates[2:]) if rates[0] is None else Rates(*rates[:2])
            vote = verdicts.Vote(hand, ticked, of_its_time, Standing(standing), dialect or NO_DIALECT, typed)
            said[translation, voter] = Ballot(voter, vote, purpose, label)
    for (translation, _voter), ballot in said.items():
        if translation in assessed:
            assessed[translation].ballots.append(ballot)


def attach_imports(candidates: Sequence[Candidate], **filters: Any) -> None:
    """Reads what the imports state. An import that names no dialect states them all."""
    stated = defaultdict(list)
    for translation, details in Origin.objects.filter(kind="import", **filters).values_list("translation", "details"):
        stated[translation].append(details or {})
    for candidate in candidates:
        if rows := stated.get(candidate.id):
            marks = {kind: sorted({pk for row in rows for pk in row.get(kind, ())}) for kind in MARK_KINDS}
            candidate.stated = marks if all(row.get("dialects") for row in rows) else marks | {"dialects": []}


def agreed_labels(ballots: Iterable[Ballot]) -> set[int]:
    """The usage labels that most of those who gave one chose."""
    given = Counter(ballot.label for ballot in ballots if ballot.label and ballot.vote.standing != Standing.DOUBTED)
    return {label for label, count in given.items() if count == max(given.values())}
