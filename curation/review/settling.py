"""Writing down what the evidence amounts to. Nothing else changes an existing translation's status."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q
from django.utils import timezone

from curation.core import prepared
from curation.dictionary.editions import new_edition
from curation.dictionary.models import KNOWN, Origin, Status, Translation, Word
from curation.dictionary.services import chunks
from curation.pairs.models import Pair
from curation.review import evidence
from curation.review.derivation import Finding, find, plan
from curation.review.evidence import MARK_KINDS, Candidate
from curation.review.models import Assessment, Card, Kind, Policy, Task
from inference.consensus.reliability import Standing

# Small enough that one transaction keeps no speaker waiting.
WORDS_AT_ONCE = 200
_TASK_COLUMNS = ["questions", "audience", "priority", "revision", "is_given_up"]


def policy_of(pair: Pair) -> Policy:
    return Policy.objects.filter(pair=pair).first() or Policy(pair=pair)


def hold(pair: Pair, headword_ids: Iterable[int]) -> None:
    """In a transaction, call this before changing headwords' translations: answers take the same locks first."""
    for chunk in chunks(sorted(set(headword_ids))):
        list(
            Task.objects.filter(pair=pair, pk__in=chunk).order_by("pk").select_for_update(no_key=True).values_list("pk")
        )


def refresh(pair: Pair, headword_ids: Iterable[int]) -> None:
    """Derive statuses and the work queue again, after a change to these source words or their translations."""
    for chunk in chunks(sorted(set(headword_ids))):
        for ids in chunks(_needing_thought(pair, chunk), WORDS_AT_ONCE):
            with transaction.atomic():
                tasks = lock_tasks(pair, ids)
                candidates = evidence.load_candidates(source__in=ids)
                evidence.attach_ballots(candidates, Translation.objects.filter(source__in=ids))
                evidence.attach_imports(candidates, translation__source__in=ids)
                changed = settle(policy_of(pair), tasks, candidates, thorough=True)
                Task.objects.bulk_create(
                    changed, update_conflicts=True, unique_fields=["word"], update_fields=_TASK_COLUMNS
                )


def _needing_thought(pair: Pair, ids: Sequence[int]) -> list[int]:
    """Leaves out the bulk of any import: words with only plainly imported translations, which nobody has seen."""
    imports = Origin.objects.filter(translation=OuterRef("pk"), kind=Origin.Kind.IMPORT)
    marked = [
        Exists(getattr(Translation, kind).through.objects.filter(translation=OuterRef("pk"))) for kind in MARK_KINDS
    ]
    unusual = Translation.objects.filter(source=OuterRef("pk")).filter(
        ~Q(status=Status.IMPORTED)
        | Q(assessment__isnull=False)
        | ~Exists(imports)
        | Exists(imports.filter(details__has_any_keys=MARK_KINDS))
        | marked[0]
        | marked[1]
    )
    words = Word.objects.filter(Q(wanted=True) | Q(task__isnull=False) | Exists(unusual), pk__in=ids)
    rows = words.order_by("pk").values_list("pk", "pair", "side")
    return [pk for pk, pair_id, side in rows if pair_id == pair.pk and side == "source"]


def lock_tasks(pair: Pair, ids: Sequence[int]) -> list[Task]:
    """Always in order of id, so that two writers cannot wait for each other."""
    if missing := sorted(set(ids) - set(Task.objects.filter(pk__in=ids).values_list("pk", flat=True))):
        Task.objects.bulk_create([Task(word_id=pk, pair=pair) for pk in missing], ignore_conflicts=True)
    return list(
        Task.objects.filter(pk__in=ids)
        .select_related("word")
        .order_by("pk")
        .select_for_update(of=["self"], no_key=True)
    )


def assess(translation_ids: Sequence[int]) -> None:
    """Give these translations their assessment if they have none, which fixes the model's say on them."""
    new = Translation.objects.filter(pk__in=translation_ids, assessment=None).order_by("pk")
    Assessment.objects.bulk_create(
        [
            Assessment(translation_id=pk, prior=probability, is_imported=status == Status.IMPORTED)
            for pk, probability, status in new.values_list("pk", "probability", "status")
        ],
        ignore_conflicts=True,
    )


def settle(policy: Policy, tasks: Sequence[Task], candidates: Iterable[Candidate], *, thorough: bool) -> list[Task]:
    """Writes the verdicts on locked tasks' translations. Returns the tasks that changed, for the caller to save."""
    grouped = evidence.by_headword(candidates)
    findings = {task.pk: [find(candidate, policy) for candidate in grouped[task.pk]] for task in tasks}
    _write_findings(policy, [finding for found in findings.values() for finding in found], thorough)
    plans = {
        task.pk: plan(task.pk, findings[task.pk], policy, wanted=task.word.wanted, commonness=task.word.commonness)
        for task in tasks
    }
    unsupported = [
        pk
        for pk, planned in plans.items()
        if planned.questions
        and not any(finding.verdict.supporters or finding.candidate.stated for finding in findings[pk])
    ]
    given_up = _given_up(policy, unsupported)
    changed = []
    for task in tasks:
        before = [getattr(task, column) for column in _TASK_COLUMNS]
        task.is_given_up = task.pk in given_up
        is_withheld = task.word.restricted or task.is_paused or task.is_given_up
        questions = {} if is_withheld else plans[task.pk].questions
        if any(
            dialect not in task.questions or set(ids) - set(task.questions[dialect])
            for dialect, ids in questions.items()
        ):
            task.revision += 1
        task.questions = questions
        excused = [f"-{pk}" for pk in policy.spoken_dialects if policy.has_dialects and str(pk) not in questions]
        task.audience = f",{','.join([*questions, *excused])}," if questions else ""
        task.priority = plans[task.pk].priority if questions else None
        if before != [getattr(task, column) for column in _TASK_COLUMNS]:
            changed.append(task)
    return changed


def _given_up(policy: Policy, ids: Sequence[int]) -> set[int]:
    """Of headwords with nothing in favour, those that enough speakers have no word for, or could not translate."""
    if not ids:
        return set()
    cards = Card.objects.filter(task__in=ids, state__in=[Kind.NO_WORD, Kind.NONE, Kind.SKIP], voter__is_excluded=False)
    said = set(cards.exclude(voter__standing=Standing.DOUBTED).values_list("task", "voter__hand", "state"))
    no_word = Counter(task for task, _hand, state in said if state == Kind.NO_WORD)
    tried = Counter(task for task, _hand in {row[:2] for row in said})
    return {pk for pk in ids if no_word[pk] >= policy.min_speakers or tried[pk] >= policy.rules.most_speakers}


def _write_findings(policy: Policy, findings: Sequence[Finding], thorough: bool) -> None:
    now = timezone.now()
    translations, assessments = defaultdict(list), defaultdict(list)
    for finding in findings:
        was = finding.candidate
        values: dict[str, Any] = {}
        if (finding.votes_for, finding.votes_against) != (was.votes_for, was.votes_against):
            values |= {"votes_for": finding.votes_for, "votes_against": finding.votes_against}
        if finding.status != was.status:
            values |= {"status": finding.status, "accepted_at": now if finding.status == Status.ACCEPTED else None}
        if values:
            translations[tuple(values.items())].append(was.id)
        values = {
            "is_imported": was.stated is not None,
            "is_rechecked": finding.is_rechecked,
            "survived": finding.survived,
        }
        if was.assessment and any(getattr(was, name) != value for name, value in values.items()):
            assessments[tuple(values.items())].append(was.id)
        if was.assessment and was.marks != finding.marks:
            Assessment.objects.filter(pk=was.id).update(marks=finding.marks)
    _update(Translation, translations)
    _update(Assessment, assessments)
    if any(f.status != f.candidate.status and (f.status in KNOWN or f.candidate.status in KNOWN) for f in findings):
        new_edition(policy.pair_id)
    if stale := [f for f in findings if thorough or (f.candidate.assessment and f.candidate.marks != f.marks)]:
        _write_marks(stale)


def _update(model: type[Model], groups: dict[tuple, list[int]]) -> None:
    for values, ids in groups.items():
        for chunk in chunks(ids):
            prepared.update(model, chunk, **dict(values))


def _write_marks(findings: Sequence[Finding]) -> None:
    sources = {finding.candidate.source for finding in findings}
    ids = {finding.candidate.id for finding in findings}
    for kind in MARK_KINDS:
        relation = getattr(Translation, kind)
        column = f"{relation.field.m2m_reverse_field_name()}_id"
        rows = relation.through.objects.filter(translation__source__in=sources).values_list("translation", column, "pk")
        present = {row[:2]: row[2] for row in rows if row[0] in ids}
        due = {(finding.candidate.id, pk) for finding in findings if finding.marks for pk in finding.marks[kind]}
        for chunk in chunks([pk for link, pk in present.items() if link not in due]):
            relation.through.objects.filter(pk__in=chunk).delete()
        if new := due - present.keys():
            # A dialect or label may have been deleted since an import named it.
            named = relation.field.related_model.objects.filter(pk__in={pk for _translation, pk in new})
            existing = set(named.values_list("pk", flat=True))
            relation.through.objects.bulk_create(
                relation.through(translation_id=translation, **{column: pk})
                for translation, pk in new
                if pk in existing
            )
