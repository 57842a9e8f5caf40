"""Making cards: which options a speaker sees for a headword, and the controls and decoys that go among them."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q

from curation.dictionary.models import KNOWN, Origin, Side, Status, Translation, Word
from curation.review import evidence
from curation.review.derivation import audited_proposal
from curation.review.evidence import Candidate
from curation.review.models import Assessment, Card, Policy, Purpose, Task, Vote, Voter
from inference.consensus import planning
from inference.consensus.reliability import Standing
from inference.consensus.verdicts import NO_DIALECT

_DECOY_POOL = 20
_CONTROL_POOL = 200


@dataclass
class Draft:
    word: Word
    revision: int
    options: list[tuple[Candidate, Purpose]]
    siblings: list[Candidate]
    is_control: bool = False


@dataclass
class CardMaker:
    voter: Voter
    policy: Policy
    chance: random.Random
    quotes_restricted: Callable[[str], bool]

    def drafts(self, tasks: Sequence[Task]) -> list[Draft]:
        """One for each task that has a question which the voter has not met."""
        ids = [task.pk for task in tasks]
        candidates = evidence.by_headword(evidence.load_candidates(source__in=ids))
        seen = self._seen(ids)
        audience = str(self.policy.audience_of(self.voter.dialect_id))
        drafts = []
        for task in tasks:
            fresh = {c.id: c for c in candidates[task.pk] if c.target not in seen.get(task.pk, ()) and _is_showable(c)}
            asked = task.questions.get(audience, task.questions.get(str(NO_DIALECT)))
            chosen = [fresh[pk] for pk in asked if pk in fresh]
            if not chosen and (asked or task.pk in seen):
                continue
            options = [
                (c, Purpose.RECHECK if c.is_rechecked else Purpose.WORK) for c in chosen[: planning.MOST_OPTIONS]
            ]
            # What did not fit on this card is still new to the voter.
            revision = task.revision - (len(options) < len(chosen))
            # Without a right option to tick, the speaker would spend their time typing the word that we have.
            if not any(c.status in KNOWN for c in chosen) and (known := self._known(fresh.values())):
                options.append((known, _purpose_of_settled(known)))
            drafts.append(Draft(task.word, revision, options, candidates[task.pk]))
        return drafts

    def make(self, drafts: list[Draft], count: int) -> list[tuple[Card, Word]]:
        """Saves at most `count` cards. Controls go only among real work, so that the work can run out."""
        if not drafts:
            return []
        first = self.voter.cards_dealt + 1
        turns = [place for place in range(min(count, len(drafts) + 1)) if planning.is_control_turn(first + place)]
        for place, control in zip(turns, self._controls(len(turns), drafts), strict=False):
            drafts.insert(place, control)
        del drafts[count:]
        self._record_first_showings(drafts)
        cards = Card.objects.bulk_create(self._cards(drafts, first))
        self.voter.cards_dealt += len(cards)
        return [(card, draft.word) for card, draft in zip(cards, drafts, strict=True)]

    def _seen(self, ids: Sequence[int]) -> dict[int, set[int]]:
        """The target words that the voter has been shown or has typed, for those headwords that they have met."""
        seen: dict[int, set[int]] = defaultdict(set)
        cards = Card.objects.filter(voter=self.voter, task__in=ids).exclude(state=Card.WITHDRAWN)
        for task, options in cards.values_list("task", "options"):
            seen[task].update(option[0] for option in options if option[2] != Purpose.DECOY)
        if seen:
            votes = Vote.objects.filter(answer__card__in=cards, is_undone=False, translation__isnull=False)
            for task, target in votes.values_list("translation__source", "translation__target"):
                seen[task].add(target)
        return seen

    def _known(self, candidates: Collection[Candidate]) -> Candidate | None:
        for candidate in candidates:
            dialects = candidate.marks["dialects"] if candidate.marks else []
            is_theirs = not dialects or self.voter.dialect_id in dialects
            if candidate.status in KNOWN and is_theirs and _is_showable(candidate):
                return candidate
        return None

    def _controls(self, count: int, drafts: Sequence[Draft]) -> list[Draft]:
        """Headwords that the dictionary has and the voter has not met, each with a right option and a wrong one."""
        if not count:
            return []
        theirs = Q(dialects=None) | Q(dialects=self.voter.dialect_id or 0)
        known = Translation.objects.filter(theirs, source=OuterRef("pk"), status__in=KNOWN)
        words = Word.objects.filter(
            Exists(known),
            ~Exists(Card.objects.filter(task=OuterRef("pk"), voter=self.voter)),
            ~Exists(Task.objects.filter(pk=OuterRef("pk"), priority__isnull=False)),
            # Narrowed first: left to choose, a database would test every word before it took a few.
            pk__in=[pk for pk, *_spellings in self._sample(Side.SOURCE, _CONTROL_POOL, drafts)],
        )
        usable = list(words.order_by("pk"))
        pool = self.chance.sample(usable, min(count, len(usable)))
        ids = [word.pk for word in pool]
        candidates = evidence.by_headword(evidence.load_candidates(source__in=ids))
        Task.objects.bulk_create(
            [Task(word_id=pk, pair_id=self.policy.pk) for pk in sorted(ids)], ignore_conflicts=True
        )
        controls = []
        for word in pool:
            siblings = candidates[word.pk]
            if right := self._known(siblings):
                wrong = [c for c in siblings if c.status == Status.REJECTED and _is_showable(c)][:1]
                options = [(c, _purpose_of_settled(c)) for c in [right, *wrong]]
                controls.append(Draft(word, 0, options, siblings, is_control=True))
        return controls

    def _sample(self, side: Side, size: int, drafts: Sequence[Draft]) -> list[tuple[int, str, str]]:
        """Ids, spellings and keys from a random place in the alphabet, which an index finds among any number."""
        letters = list(bytes(self.chance.choice(drafts).word.search_key))
        self.chance.shuffle(letters)
        words = Word.objects.filter(pair=self.policy.pk, side=side, restricted=False).order_by("search_key")
        rows = words.values_list("pk", "spelling", "key")
        pool = list(rows.filter(search_key__gte=bytes(letters))[:size])
        if len(pool) < size:
            pool += rows.filter(search_key__lt=bytes(letters))[: size - len(pool)]
        return pool

    def _cards(self, drafts: Sequence[Draft], first: int) -> list[Card]:
        decoys: list[tuple[int, str, str]] | None = None
        cards = []
        for number, draft in enumerate(drafts, first):
            options = [[c.target, c.spelling, purpose, c.probability] for c, purpose in draft.options]
            is_bare_control = draft.is_control and len(options) == 1
            if options and (is_bare_control or planning.needs_decoy(number, Standing(self.voter.standing))):
                decoys = self._sample(Side.TARGET, _DECOY_POOL, drafts) if decoys is None else decoys
                related = {draft.word.key, *(sibling.key for sibling in draft.siblings)}
                if unrelated := [row for row in decoys if row[2] not in related and not self.quotes_restricted(row[2])]:
                    options.append([*self.chance.choice(unrelated)[:2], Purpose.DECOY, None])
            self.chance.shuffle(options)
            cards.append(
                Card(
                    voter=self.voter,
                    task_id=draft.word.pk,
                    number=number,
                    headword=draft.word.spelling,
                    options=options,
                    is_control=draft.is_control,
                    revision=draft.revision,
                )
            )
        return cards

    def _record_first_showings(self, drafts: Sequence[Draft]) -> None:
        new, audited = [], set()
        for draft in drafts:
            new += [candidate for candidate, _purpose in draft.options if not candidate.assessment]
            if first := audited_proposal(draft.word.pk, draft.siblings, self.policy):
                audited.add(first.id)
        audited &= {candidate.id for candidate in new}
        origins = Origin.objects.filter(translation__in=audited, kind=Origin.Kind.MODEL)
        run_of = dict(origins.order_by("run__is_serving", "run").values_list("translation", "run"))
        Assessment.objects.bulk_create(
            [
                Assessment(
                    translation_id=candidate.id,
                    prior=candidate.probability,
                    is_imported=candidate.status == Status.IMPORTED,
                    is_audit=candidate.id in audited,
                    run_id=run_of.get(candidate.id),
                )
                for candidate in sorted(new, key=lambda candidate: candidate.id)
            ],
            ignore_conflicts=True,
        )


def _is_showable(candidate: Candidate) -> bool:
    return not candidate.is_restricted and not candidate.merged_into


def _purpose_of_settled(candidate: Candidate) -> Purpose:
    """Votes on what speakers settled go on counting; an import is confirmed only by sending it for review."""
    if candidate.status == Status.IMPORTED:
        return Purpose.CONTROL
    return Purpose.RECHECK if candidate.is_rechecked else Purpose.WORK
