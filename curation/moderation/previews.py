"""Sweeping changes: each is first worked out and shown, and is applied only when a moderator then says so."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from curation.accounts.models import User
from curation.dictionary.models import Translation, Word
from curation.dictionary.services import chunks
from curation.jobs.services import Running, job
from curation.moderation import events
from curation.moderation.models import Preview
from curation.moderation.spelling import Respelling, plan_respelling, respell
from curation.pairs.models import Pair
from curation.review import evidence
from curation.review.derivation import find
from curation.review.jobs import FEW_WORDS, headwords_of, recompute
from curation.review.models import Policy, Voter
from curation.review.settling import WORDS_AT_ONCE, policy_of
from curation.review.voters import note_spoken_dialects, spoken_dialects
from inference.errors import InputError
from inference.lexicon.base import Progress, no_progress

EXAMPLES = 200
KEPT_FOR = timedelta(days=7)
POLICY_FIELDS = ["min_speakers", "confidence", "audit_share", "recheck_share"]


def prepare(pair: Pair, by: User, kind: str, request: dict[str, Any]) -> Preview:
    """`request` holds the policy's fields, a `speaker`, or a respelling's `side`, `old`, `new` and `place`."""
    Preview.objects.filter(pair=pair, created_at__lt=timezone.now() - KEPT_FOR).delete()
    preview = Preview(pair=pair, kind=kind, request=request)
    if kind == Preview.Kind.RESPELL:
        preview.effect = _respelling_effect(plan_respelling(pair, **request))
    elif headwords_of(pair, request.get("speaker"))[: FEW_WORDS + 1].count() <= FEW_WORDS:
        preview.effect = _status_effect(preview)
    with transaction.atomic():
        preview.save()
        if preview.effect is None:
            preview.job = work_out.start(pair, by=by, preview=preview.pk)
            preview.save(update_fields=["job"])
    return preview


@job(gettext_lazy("Working out what would change"), queue="interactive")
def work_out(running: Running, preview: int) -> None:
    effect = _status_effect(Preview.objects.get(pk=preview), running.progress)
    Preview.objects.filter(pk=preview).update(effect=effect)


def _respelling_effect(plan: Sequence[Respelling]) -> dict[str, Any]:
    merges_first = sorted(plan, key=lambda step: step.merges_into is None)
    return {
        "total": len(plan),
        "merges": sum(step.merges_into is not None for step in plan),
        "examples": [
            {"word": step.word, "old": step.old, "new": step.new.spelling, "merges": step.merges_into is not None}
            for step in merges_first[:EXAMPLES]
        ],
        "digest": hashlib.sha256(repr(plan).encode()).hexdigest(),
    }


def _status_effect(preview: Preview, progress: Progress = no_progress) -> dict[str, Any]:
    """The same derivation that applying will run, with the change supposed and nothing written."""
    pair, policy, speaker = preview.pair, policy_of(preview.pair), preview.request.get("speaker")
    excluded = {}
    if speaker:
        excluded[speaker] = preview.kind == Preview.Kind.REMOVE_VOTES
        before, policy.spoken_dialects = policy.spoken_dialects, spoken_dialects(pair, excluded)
        speaker = speaker if before == policy.spoken_dialects else None
    else:
        for name, value in preview.request.items():
            setattr(policy, name, value)
    moves: Counter[tuple[str, str]] = Counter()
    examples: list[dict[str, Any]] = []
    ids = sorted(headwords_of(pair, speaker))
    for done, chunk in enumerate(chunks(ids, WORDS_AT_ONCE)):
        progress(done * WORDS_AT_ONCE / len(ids))
        candidates = evidence.load_candidates(source__in=chunk, assessment__isnull=False)
        evidence.attach_ballots(candidates, Translation.objects.filter(source__in=chunk), excluded)
        evidence.attach_imports(candidates, translation__source__in=chunk)
        for candidate in candidates:
            if (status := str(find(candidate, policy).status)) != candidate.status:
                moves[candidate.status, status] += 1
                if len(examples) < EXAMPLES:
                    change = {"old": candidate.status, "new": status}
                    examples.append({"word": candidate.source, "target": candidate.spelling, **change})
    spellings = dict(Word.objects.filter(pk__in=[row["word"] for row in examples]).values_list("pk", "spelling"))
    return {
        "total": moves.total(),
        "moves": [{"old": old, "new": new, "count": count} for (old, new), count in moves.most_common()],
        "examples": [row | {"source": spellings[row["word"]]} for row in examples],
    }


@transaction.atomic
def apply(preview: Preview, by: User) -> Preview:
    if preview.effect is None:
        raise InputError(_("Wait until the preview is ready."))
    if not Preview.objects.filter(pk=preview.pk, is_applied=False).update(is_applied=True):
        raise InputError(_("This has been applied already."))
    pair, request = preview.pair, preview.request
    preview.is_applied, preview.job = True, None
    if preview.kind == Preview.Kind.POLICY:
        Policy.objects.update_or_create(pair=pair, defaults=request)
        events.POLICY_CHANGED.log(pair, by, **request)
        preview.job = recompute(pair, by=by)
    elif preview.kind != Preview.Kind.RESPELL:
        is_removal = preview.kind == Preview.Kind.REMOVE_VOTES
        Voter.objects.filter(pk=request["speaker"]).update(is_excluded=is_removal)
        (events.VOTES_REMOVED if is_removal else events.VOTES_RESTORED).log(pair, by, member=request["speaker"])
        preview.job = recompute(pair, voter=None if note_spoken_dialects(pair) else request["speaker"], by=by)
    elif preview.effect["total"] > FEW_WORDS:
        preview.job = respell_in_background.start(pair, by=by, preview=preview.pk)
    else:
        _respell(preview, by)
    preview.save(update_fields=["job"])
    return preview


@job(gettext_lazy("Respelling words"), queue="interactive")
def respell_in_background(running: Running, preview: int) -> None:
    assert running.job.created_by is not None
    _respell(Preview.objects.get(pk=preview), running.job.created_by)


@transaction.atomic
def _respell(preview: Preview, by: User) -> None:
    """Only the very plan that was shown is carried out, which also stops a repeated job from respelling twice."""
    assert preview.effect is not None
    if preview.effect.get("is_done"):
        return
    request = preview.request
    plan = plan_respelling(preview.pair, **request)
    if not plan or _respelling_effect(plan)["digest"] != preview.effect["digest"]:
        raise InputError(_("The words have changed since this preview. Make a new one."))
    respell(preview.pair, by, plan, side=request["side"], old=request["old"], new=request["new"])
    Preview.objects.filter(pk=preview.pk).update(effect=preview.effect | {"is_done": True})
