"""A pair in the middle of a large campaign, for the load benchmark."""

import random
import uuid
from collections.abc import Iterator
from typing import Any

SPEAKERS = 200
ANSWERS_A_HEADWORD = 10


def fill_campaign(pair: Any, headwords: int, chance: random.Random) -> list[Any]:
    """Nine headwords in ten are settled and hold the earlier answers. The rest wait, with three proposals each."""
    from django.db import connection, transaction
    from django.db.models import Max

    from curation.accounts.models import User
    from curation.dictionary.bulk import insert_rows, reset_sequences
    from curation.dictionary.models import Status, Translation
    from curation.pairs.models import Membership
    from curation.review.models import Answer, Assessment, Card, Policy, Task, Vote, Voter
    from curation.review.services import refresh
    from tests.filling import fill, target_word

    users = User.objects.bulk_create(User(username=f"{pair.slug} {number}") for number in range(SPEAKERS))
    members = Membership.objects.bulk_create(
        Membership(pair=pair, user=user, role="speaker", consented_licence=pair.licence) for user in users
    )
    done = headwords * 9 // 10
    fill(pair, done, status=Status.ACCEPTED)
    fill(pair, headwords - done, start=done, status=Status.PROPOSED)
    links = list(pair.translations.order_by("pk").values_list("pk", "source", "target"))
    first = (Card.objects.aggregate(last=Max("id"))["last"] or 0) + 1
    total = headwords * ANSWERS_A_HEADWORD

    def earlier() -> Iterator[tuple[int, int, int, tuple[int, int, int]]]:
        for number in range(total):
            yield first + number, members[number % SPEAKERS].pk, number // SPEAKERS + 1, links[number * done // total]

    with transaction.atomic():
        Policy.objects.create(pair=pair)
        rated = {"standing": "trusted", "hit_rate": 0.97, "false_tick_rate": 0.04}
        # Spread out, so that their turns for a control and for a new rating come as often as they would in use.
        Voter.objects.bulk_create(
            Voter(member=m, hand=m, cards_dealt=total // SPEAKERS + chance.randrange(100), **rated) for m in members
        )
        insert_rows(Task, ["word_id", "pair_id"], ((source, pair.pk) for _pk, source, _target in links[:done]))
        insert_rows(Assessment, ["translation_id", "prior"], ((pk, 0.7) for pk, _source, _target in links[:done]))
        insert_rows(
            Card,
            ["id", "voter_id", "number", "task_id", "options", "state", "turns"],
            (
                (pk, voter, number, link[1], f'[[{link[2]}, "{target_word(pk)}", "work", 0.7]]', "answer", 1)
                for pk, voter, number, link in earlier()
            ),
        )
        insert_rows(
            Answer,
            ["id", "client_id", "card_id", "turn", "kind", "typist_id", "ticked"],
            ((pk, uuid.uuid4().hex, pk, 1, "answer", voter, "[0]") for pk, voter, _number, _link in earlier()),
        )
        insert_rows(
            Vote,
            ["answer_id", "voter_id", "translation_id", "ticked"],
            ((pk, voter, link[0], True) for pk, voter, _number, link in earlier()),
        )
        # Each speaker has left decoys out, as the rates above say.
        insert_rows(
            Vote,
            ["answer_id", "voter_id", "purpose", "ticked"],
            ((pk, voter, "decoy", False) for pk, voter, number, _link in earlier() if number % 20 == 0),
        )
        insert_rows(
            Translation,
            ["pair_id", "source_id", "target_id", "status", "probability"],
            (
                (pair.pk, source, links[place + shift][2], "proposed", probability)
                for place, (_pk, source, _target) in enumerate(links[done:])
                for shift, probability in [(0, 0.2), (1, 0.05)]
            ),
        )
    reset_sequences(Card, Answer)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    refresh(pair, [source for _pk, source, _target in links[done:]])
    return members
