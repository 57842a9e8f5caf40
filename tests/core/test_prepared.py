from datetime import UTC, datetime

from django.forms.models import model_to_dict

from curation.core import prepared
from curation.core.prepared import Blank, Prepared
from curation.dictionary.models import Event
from curation.pairs.models import Membership
from tests.helpers import make_member

MOMENT = datetime(2026, 3, 4, 5, 6, 7, 8, tzinfo=UTC)
AWKWARD = "100% 'x' %s $1 ŋ"


def test_a_prepared_query_gives_what_its_queryset_gives_each_time(pair):
    members = [make_member(pair, is_active=bool(number % 2)) for number in range(4)]
    query = Prepared(
        Membership.objects.filter(pk=Blank("id"), pair__slug=Blank("slug")).select_related("pair", "dialect")
    )
    for member in members:
        found, stored = query.first(id=member.pk, slug=pair.slug), Membership.objects.get(pk=member.pk)
        assert (model_to_dict(found), model_to_dict(found.pair)) == (model_to_dict(stored), model_to_dict(stored.pair))
        assert found.is_active is stored.is_active and found.dialect is None
    assert query.first(id=members[0].pk, slug=AWKWARD) is None
    assert query.first(id=2**63 - 1, slug=pair.slug) is None


def test_written_values_come_back_as_they_were(pair):
    events = [Event(pair=pair, kind=AWKWARD, data={"n": [number, AWKWARD]}) for number in range(3)]
    last = prepared.insert(*events)
    prepared.update(Event, [last], created_at=MOMENT, data={"changed": None})

    ours = Event.objects.filter(kind=Blank("kind")).order_by("pk").values_list("data", "created_at")
    assert [tuple(row) for row in Prepared(ours).rows(kind=AWKWARD)] == [
        *((event.data, event.created_at) for event in events[:2]),
        ({"changed": None}, MOMENT),
    ]
