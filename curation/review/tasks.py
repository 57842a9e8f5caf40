from datetime import timedelta

from django.db.models import F, Q

from curation.dictionary.models import Event
from curation.jobs.services import periodic
from curation.review.models import Answer, Voter
from curation.review.voters import rate

_VOTERS_AT_ONCE = 20
_RECENT = 200


@periodic(timedelta(minutes=1))
def rate_waiting_voters() -> None:
    """Their own answers, others', a moderator's decision or a change of dialect all tell on a voter."""
    changes = Event.objects.order_by("-id").values_list("pair", "created_at")[:_RECENT]
    answers = Answer.objects.order_by("-id").values_list("card__task__pair", "created_at")[:_RECENT]
    due = Q(dialect=None, member__dialect__isnull=False) | Q(~Q(dialect=F("member__dialect")), dialect__isnull=False)
    due |= Q(dialect__isnull=False, member__dialect=None)
    for pair, latest in dict(sorted([*changes, *answers])).items():
        due |= Q(member__pair=pair, rated_at__lt=latest)
    for voter in Voter.objects.filter(due).select_related("member__pair").order_by("rated_at")[:_VOTERS_AT_ONCE]:
        rate(voter.member.pair, voter.pk)
