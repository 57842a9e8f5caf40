"""Handing out cards: the most useful first, and each word to one speaker at a time while there are others."""

import random
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.dictionary.models import KNOWN, Example, Origin, Side, Status, Translation, Word
from curation.lookup.privacy import restricted_in
from curation.pairs.models import Membership, Pair
from curation.review import evidence
from curation.review.derivation import audited_proposal
from curation.review.evidence import Candidate
from curation.review.models import Assessment, Card, Policy, Purpose, Task, Vote, Voter
from curation.review.settling import policy_of
from curation.review.voters import voter_for
from inference.consensus import planning
from inference.consensus.reliability import Standing
from inference.errors import InputError

LEASE = timedelta(minutes=30)
MOST_CARDS = 100
MOST_HELD = 500
_POOL = 20


class CardFace(NamedTuple):
    """All that a speaker is told about a card."""

    id: int
    headword: str
    part_of_speech: str
    gender: str
    sense: str
    example: str
    options: list[str]


@dataclass
class _Draft:
    word: Word
    revision: int
    options: list[tuple[Candidate, str]]
    siblings: list[Candidate]
    is_control: bool = False


def deal(
    pair: Pair,
    speaker: Membership,
    count: int = 10,
    *,
    have: Collection[int] = (),
    device: str = "",
    chance: random.Random | None = None,
) -> list[CardFace]:
    """Up to `count` cards beside those in `have`. Fewer means that there is no more for this speaker to do."""
    if speaker.consented_licence != pair.licence:
        raise InputError(_("Agree to this dictionary's licence before you check words."))
    voter_for(pair, speaker)
    with transaction.atomic():
        # Two tabs of one speaker take turns here, so the second is given the first's cards.
        voter = Voter.objects.select_for_update(no_key=True).get(pk=speaker.pk)
        dealer = _Dealer(pair, voter, policy_of(pair), chance or random.Random())
        cards = dealer.unanswered(have, count)
        cards += dealer.new_cards(count - len(cards))
        Voter.objects.filter(pk=voter.pk).update(cards_dealt=voter.cards_dealt, device=device or voter.device)
    if dealer.exhausted:
        revision = Task.objects.filter(pk=OuterRef("task")).values("revision")
        unchanged = Q(*(Q(task=pk, task__revision=seen) for pk, seen in dealer.exhausted[:_POOL]), _connector=Q.OR)
        Card.objects.filter(unchanged, voter=voter).update(revision=Subquery(revision))
    return _faces(cards, dealer.quotes_restricted)


def _faces(cards: Sequence[tuple[Card, Word]], quotes_restricted: Callable[[str], bool]) -> list[CardFace]:
    # An example's own translation would give the answer away.
    examples = Example.objects.filter(word__in=[word.pk for _card, word in cards]).order_by("-id")
    example_of = {word: text for word, text in examples.values_list("word", "text") if not quotes_restricted(text)}
    return [
        CardFace(
            card.pk,
            word.spelling,
            word.part_of_speech,
            word.gender,
            "" if quotes_restricted(word.sense) else word.sense,
            example_of.get(word.pk, ""),
            [option[1] for option in card.options],
        )
        for card, word in cards
    ]


class _Dealer:
    def __init__(self, pair: Pair, voter: Voter, policy: Policy, chance: random.Random) -> None:
        self.pair, self.voter, self.policy, self.chance = pair, voter, policy, chance
        self.audience = policy.audience_of(voter.dialect_id)
        self.now = timezone.now()
        self.quotes_restricted = restricted_in(pair)
        # Tasks, with their revisions, whose every question this voter turns out to have met already.
        self.exhausted: list[tuple[int, int]] = []

    def unanswered(self, have: Collection[int], count: int) -> list[tuple[Card, Word]]:
        """Cards dealt before that the phone no longer holds, and that are still worth answering."""
        waiting = Card.objects.filter(voter=self.voter, state="", task__word__restricted=False).exclude(pk__in=have)
        useful = waiting.filter(task__audience__contains=f",{self.audience},")
        if not (cards := list(useful.select_related("task__word").order_by("number")[:count])):
            return []
        shown = {option[0] for card in cards for option in card.options}
        hidden = set(Word.objects.filter(pk__in=shown, restricted=True).values_list("pk", flat=True))
        for card in cards:
            if any(option[0] in hidden for option in card.options):
                return self._without(cards, hidden, have, count)
        self._lease([card.task_id for card in cards])
        return [(card, card.task.word) for card in cards]

    def _without(
        self, cards: list[Card], hidden: set[int], have: Collection[int], count: int
    ) -> list[tuple[Card, Word]]:
        """Retires cards that show a word which has since been restricted. They stay answerable."""
        spoiled = [card.pk for card in cards if any(option[0] in hidden for option in card.options)]
        Card.objects.filter(pk__in=spoiled, state="").update(state=Card.WITHDRAWN, revision=0)
        return self.unanswered(have, count)

    def new_cards(self, count: int) -> list[tuple[Card, Word]]:
        drafts = self._work(count)
        if not drafts:
            return []
        first = self.voter.cards_dealt + 1
        turns = [place for place in range(min(count, len(drafts) + 1)) if planning.is_control_turn(first + place)]
        controls = self._controls(len(turns), drafts)
        for place, control in zip(turns, controls, strict=False):
            drafts.insert(place, control)
        del drafts[count:]
        self._lease([draft.word.pk for draft in drafts if not draft.is_control])
        self._record_first_showings(drafts)
        cards = Card.objects.bulk_create(self._cards(drafts, first))
        self.voter.cards_dealt += len(cards)
        return [(card, draft.word) for card, draft in zip(cards, drafts, strict=True)]

    def _work(self, count: int) -> list[_Draft]:
        own = Card.objects.filter(task=OuterRef("pk"), voter=self.voter)
        queue = Task.objects.filter(
            ~Exists(own.filter(Q(state="") | Q(revision__gte=OuterRef("revision")))),
            pair=self.pair,
            priority__isnull=False,
            audience__contains=f",{self.audience},",
        ).select_related("word")
        free = queue.filter(leased_until__lte=self.now).order_by("-priority", "pk")
        drafts: list[_Draft] = []
        # Sharing a leased word beats telling a speaker that there is nothing to do.
        for tasks in (
            free.select_for_update(skip_locked=True, of=["self"], no_key=True),
            queue.order_by("leased_until"),
        ):
            is_drained = False
            while len(drafts) < count and not is_drained:
                tried = [draft.word.pk for draft in drafts] + [pk for pk, _revision in self.exhausted]
                limit = min(count - len(drafts) + len(self.exhausted), MOST_HELD)
                found = list(tasks.exclude(pk__in=tried)[:limit])
                is_drained = len(found) < limit
                drafts += self._draft(found)
        return drafts[:count]

    def _draft(self, tasks: Sequence[Task]) -> list[_Draft]:
        if not tasks:
            return []
        ids = [task.pk for task in tasks]
        candidates = evidence.by_headword(evidence.load_candidates(source__in=ids))
        seen = self._seen(ids)
        drafts = []
        for task in tasks:
            fresh = {c.id: c for c in candidates[task.pk] if c.target not in seen.get(task.pk, ()) and _is_showable(c)}
            asked = task.questions[str(self.audience)]
            chosen = [fresh[pk] for pk in asked if pk in fresh][: planning.MOST_OPTIONS]
            if not chosen and (asked or task.pk in seen):
                self.exhausted.append((task.pk, task.revision))
                continue
            options = [(c, Purpose.RECHECK if c.is_rechecked else Purpose.WORK) for c in chosen]
            # Without a right option to tick, the speaker would spend their time typing the word that we have.
            if not any(c.status in KNOWN for c in chosen) and (known := self._known(fresh.values())):
                options.append((known, _purpose_of_settled(known)))
            drafts.append(_Draft(task.word, task.revision, options, candidates[task.pk]))
        return drafts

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

    def _controls(self, count: int, drafts: Sequence[_Draft]) -> list[_Draft]:
        """Headwords that the dictionary has and the voter has not met, each with a right option and a wrong one."""
        if not count:
            return []
        theirs = Q(dialects=None) | Q(dialects=self.voter.dialect_id or 0)
        known = Translation.objects.filter(theirs, source=OuterRef("pk"), status__in=KNOWN)
        words = Word.objects.filter(
            Exists(known),
            ~Exists(Card.objects.filter(task=OuterRef("pk"), voter=self.voter)),
            ~Exists(Task.objects.filter(pk=OuterRef("pk"), priority__isnull=False)),
        )
        pool = self._sample(words, Side.SOURCE, drafts)[:count]
        ids = [word.pk for word in pool]
        candidates = evidence.by_headword(evidence.load_candidates(source__in=ids))
        Task.objects.bulk_create([Task(word_id=pk, pair=self.pair) for pk in sorted(ids)], ignore_conflicts=True)
        controls = []
        for word in pool:
            siblings = candidates[word.pk]
            if right := self._known(siblings):
                wrong = [c for c in siblings if c.status == Status.REJECTED and _is_showable(c)][:1]
                options = [(c, _purpose_of_settled(c)) for c in [right, *wrong]]
                controls.append(_Draft(word, 0, options, siblings, is_control=True))
        return controls

    def _sample(self, words: QuerySet[Word], side: Side, drafts: Sequence[_Draft]) -> list[Word]:
        """A few words from a random place in the alphabet, which an index finds however many there are."""
        letters = list(bytes(self.chance.choice(drafts).word.search_key))
        self.chance.shuffle(letters)
        words = words.filter(pair=self.pair, side=side, restricted=False).order_by("search_key")
        pool = list(words.filter(search_key__gte=bytes(letters))[:_POOL])
        if len(pool) < _POOL:
            pool += words.filter(search_key__lt=bytes(letters))[: _POOL - len(pool)]
        self.chance.shuffle(pool)
        return pool

    def _cards(self, drafts: Sequence[_Draft], first: int) -> list[Card]:
        is_trusted = self.voter.standing == Standing.TRUSTED
        decoys: list[Word] | None = None
        cards = []
        for number, draft in enumerate(drafts, first):
            options = [[c.target, c.spelling, purpose, c.probability] for c, purpose in draft.options]
            is_bare_control = draft.is_control and len(options) == 1
            if options and (is_bare_control or planning.needs_decoy(number, is_trusted=is_trusted)):
                decoys = self._sample(Word.objects.all(), Side.TARGET, drafts) if decoys is None else decoys
                related = {draft.word.key, *(sibling.key for sibling in draft.siblings)}
                if unrelated := [
                    word for word in decoys if word.key not in related and not self.quotes_restricted(word.key)
                ]:
                    decoy = self.chance.choice(unrelated)
                    options.append([decoy.pk, decoy.spelling, Purpose.DECOY, None])
            self.chance.shuffle(options)
            cards.append(
                Card(
                    voter=self.voter,
                    task_id=draft.word.pk,
                    number=number,
                    options=options,
                    is_control=draft.is_control,
                    revision=draft.revision,
                )
            )
        return cards

    def _lease(self, ids: Sequence[int]) -> None:
        """Never waits for a row: whoever holds it is about to change the lease anyway."""
        free = Task.objects.filter(pk__in=ids).select_for_update(skip_locked=True, no_key=True).values("pk")
        Task.objects.filter(pk__in=free).update(leased_until=self.now + LEASE)

    def _record_first_showings(self, drafts: Sequence[_Draft]) -> None:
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


def _purpose_of_settled(candidate: Candidate) -> str:
    """Votes on what speakers settled go on counting; an import is confirmed only by sending it for review."""
    if candidate.status == Status.IMPORTED:
        return Purpose.CONTROL
    return Purpose.RECHECK if candidate.is_rechecked else Purpose.WORK
