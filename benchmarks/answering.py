"""Times dealing and answering in a small campaign and a large one, beside a bare authenticated one-row insert.

python -m benchmarks.answering [--database postgres] [--headwords 1000 100000]

Each headword brings ten earlier answers, from 200 speakers. Requests go through the whole of Django, in one process.
"""

import argparse
import random
import statistics
import time
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from benchmarks.site import scratch_site

SPEAKERS = 200
ANSWERS_A_HEADWORD = 10
ROUND = 10


def fill_campaign(pair: Any, headwords: int, chance: random.Random) -> list[Any]:
    """Nine headwords in ten are settled and hold the earlier answers. The rest wait, with three proposals each."""
    from django.db import connection, transaction
    from django.db.models import Max

    from benchmarks.filling import fill, insert_rows, target_word
    from curation.accounts.models import User
    from curation.dictionary.models import Status, Translation
    from curation.pairs.models import Membership
    from curation.review.models import Answer, Assessment, Card, Policy, Task, Vote, Voter
    from curation.review.services import refresh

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
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    refresh(pair, [source for _pk, source, _target in links[done:]])
    return members


def add_bare_endpoint() -> None:
    from django.urls import path
    from rest_framework.response import Response

    from curation.dictionary.models import Event
    from curation.pairs.access import Ability, PairAPIView
    from lexsphere.urls import urlpatterns

    class Bare(PairAPIView):
        writes = Ability.ANSWER

        def post(self, request: Any, slug: str) -> Response:
            return Response({"id": Event.objects.create(pair=self.pair, kind="bare", data=request.data).pk})

    urlpatterns.append(path("api/v1/pairs/<slug:slug>/bare/", Bare.as_view()))


def measure(pair: Any, members: list[Any], rounds: int, chance: random.Random) -> None:
    from django.db import connection

    from benchmarks.filling import source_word, target_word
    from tests.helpers import client_for

    times, queries = defaultdict(list), defaultdict(list)

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        made = []
        with connection.execute_wrapper(lambda run, *query: made.append(1) or run(*query)):
            start = time.perf_counter()
            yield
            times[name].append(1000 * (time.perf_counter() - start))
        queries[name].append(len(made))

    right = {source_word(number): target_word(number) for number in range(pair.words.count() // 2)}
    url = f"/api/v1/pairs/{pair.slug}/"
    for member in chance.sample(members, rounds):
        client = client_for(member)
        client.post(url + "bare/", {}, "application/json")
        with timed(f"deal {ROUND} cards"):
            cards = client.post(url + "cards/", {"count": ROUND}, "application/json").json()["cards"]
        for card in cards:
            # One answer in ten is a typed word, which makes new rows in the dictionary.
            said = {
                "ticked": [{"option": n} for n, word in enumerate(card["options"]) if word == right[card["headword"]]]
            }
            if chance.random() < 0.1:
                said["typed"] = [{"spelling": right[card["headword"]] + "h"}]
            answer = {"id": str(uuid.uuid4()), "card": card["id"], **said}
            with timed("answer"):
                receipt = client.post(url + "answers/", {"answers": [answer]}, "application/json")
            assert receipt.json()["results"][0]["outcome"] == "saved"
            with timed("bare insert"):
                assert client.post(url + "bare/", answer, "application/json").status_code == 200
    figures = {name: (statistics.median(ms), statistics.quantiles(ms, n=20)[-1]) for name, ms in times.items()}
    for name, (median, slow) in figures.items():
        ratios = f"{median / figures['bare insert'][0]:.1f} and {slow / figures['bare insert'][1]:.1f} times bare"
        count = statistics.median(queries[name])
        print(f"  {name:14} median {median:5.1f} ms, 95th percentile {slow:5.1f} ms ({ratios}), {count:.0f} queries")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite")
    parser.add_argument("--headwords", type=int, nargs="+", default=[2_000, 100_000])
    parser.add_argument("--rounds", type=int, default=40)
    options = parser.parse_args()
    with scratch_site(options.database):
        from curation.pairs.services import create_pair

        add_bare_endpoint()
        for number, headwords in enumerate(options.headwords):
            chance, pair = random.Random(0), create_pair("ind", f"qa{chr(ord('a') + number)}")
            members = fill_campaign(pair, headwords, chance)
            print(f"{options.database}: {headwords:,} headwords, {headwords * ANSWERS_A_HEADWORD:,} earlier answers")
            measure(pair, members, options.rounds, chance)


if __name__ == "__main__":
    main()
