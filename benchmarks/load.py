"""Speakers answer over HTTP, against a whole site that this starts, first alone and then while it retrains.

python -m benchmarks.load [--database postgres] [--speakers 200] [--headwords 100000] [--seconds 60]

Each headword brings ten earlier answers. The same speakers also post to an endpoint that only inserts a row, which is
the yardstick. It fails on any error, if the site falls behind the speakers, and unless each acknowledged answer is in
the database exactly once.
"""

import argparse
import http.client
import json
import os
import random
import statistics
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import django
import psutil

from benchmarks.campaign import ANSWERS_A_HEADWORD, SPEAKERS, fill_campaign
from tests.servers import Postgres, Redis, wait_for
from tests.site import Site

SECONDS_A_CARD = 3
ROUND = 10
SEED_PAIRS = 1000


@dataclass
class Campaign:
    port: int
    pair: Any
    right: dict[str, str]
    speakers: int
    phase: str = "warming up"
    over: threading.Event = field(default_factory=threading.Event)
    milliseconds: dict[tuple[str, str], list[float]] = field(default_factory=lambda: defaultdict(list))
    acknowledged: list[uuid.UUID] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Speaker(threading.Thread):
    """A thread with a plain connection, because a heavier client's own delay would flatter the ratio."""

    def __init__(self, campaign: Campaign, session: str, seed: int) -> None:
        super().__init__(daemon=True)
        self.campaign, self.chance = campaign, random.Random(seed)
        self.server = http.client.HTTPConnection("127.0.0.1", campaign.port, timeout=60)
        token = uuid.uuid4().hex
        cookies = f"sessionid={session}; csrftoken={token}"
        self.headers = {"Cookie": cookies, "X-CSRFToken": token, "Content-Type": "application/json"}
        self.hand: list[dict[str, Any]] = []
        # So that they do not all ask for their next cards at the same moment.
        self.round = self.chance.randint(1, ROUND)

    def run(self) -> None:
        turn = time.monotonic()
        while not self.campaign.over.is_set():
            # One answer in every three seconds and a bare insert in a quarter of them, each at a moment of its own.
            acts = [self.answer, self.insert] if self.chance.random() < 0.25 else [self.answer]
            self.chance.shuffle(acts)
            for moment, act in zip(sorted(self.chance.random() for _ in acts), acts, strict=True):
                if self.campaign.over.wait(turn + moment * SECONDS_A_CARD - time.monotonic()):
                    return
                try:
                    act()
                except Exception as error:
                    self.campaign.errors.append(repr(error))
                    self.server.close()
            turn += SECONDS_A_CARD

    def post(self, name: str, address: str, body: dict[str, Any]) -> Any:
        phase, start = self.campaign.phase, time.perf_counter()
        self.server.request("POST", f"/api/v1/{address}/", json.dumps(body).encode(), self.headers)
        response = self.server.getresponse()
        content = response.read()
        self.campaign.milliseconds[phase, name].append(1000 * (time.perf_counter() - start))
        assert response.status == 200, f"{name}: {response.status}"
        return json.loads(content)

    def insert(self) -> None:
        self.post("bare insert", f"bare/{self.campaign.pair.pk}", {"id": str(uuid.uuid4())})

    def answer(self) -> None:
        pair = f"pairs/{self.campaign.pair.slug}"
        if not self.hand:
            self.hand, self.round = self.post("deal", f"{pair}/cards", {"count": self.round})["cards"], ROUND
            assert self.hand, "the words ran out"
        card, key = self.hand.pop(0), uuid.uuid4()
        right = self.campaign.right[card["headword"]]
        ticked = [{"option": place} for place, word in enumerate(card["options"]) if word == right]
        typed = [] if ticked else [{"spelling": right}]
        # One answer in ten brings a word that the dictionary lacks.
        if self.chance.random() < 0.1:
            typed.append({"spelling": right + "h"})
        shown = {"card": card["id"], "headword": card["headword"], "options": card["options"]}
        answer = {"id": str(key), **shown, "ticked": ticked, "typed": typed}
        (receipt,) = self.post("answer", f"{pair}/answers", {"answers": [answer]})["results"]
        assert receipt["outcome"] == "saved", receipt
        self.campaign.acknowledged.append(key)


@contextmanager
def own_site(database: str) -> Iterator[Site]:
    """Not yet started. This process becomes one more part of it."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        site = Site(folder / "home", DJANGO_SETTINGS_MODULE="benchmarks.load_settings")
        if database == "postgres":
            site.environment["DATABASE_URL"] = stack.enter_context(Postgres()).url
            site.environment["REDIS_URL"] = stack.enter_context(Redis(folder)).url
        site.run("migrate")
        os.environ.update(site.environment)
        django.setup()
        import lexsphere.celery  # noqa: F401

        stack.callback(site.stop)
        yield site


def serve_a_model(pair: Any) -> None:
    """A quick one, counted as having proposed for every word, so that nothing is due when the site starts."""
    from curation.training import archives, selectors, services, serving
    from curation.training.models import ProposedWord
    from inference.lexicon.base import Evidence
    from inference.lexicon.engines import create_engine
    from tests.filling import source_word, target_word

    evidence = Evidence(pairs=[(source_word(number), target_word(number)) for number in range(SEED_PAIRS)])
    engine = create_engine("rules")
    engine.fit(evidence, seed=0)
    archive, checksum = archives.store(engine, evidence)
    run = pair.runs.create(number=1, engine="rules", archive=archive, archive_checksum=checksum)
    serving.serve(run)
    services.configure(pair, by=None, after_pairs=0)
    waiting = selectors.awaiting_proposals(run).values_list("pk", flat=True)
    ProposedWord.objects.bulk_create([ProposedWord(word_id=pk, run=run) for pk in waiting], batch_size=1000)


def session_of(member: Any) -> str:
    from tests.helpers import client_for

    return client_for(member).cookies["sessionid"].value


def processor_seconds() -> tuple[float, float]:
    """Spent by this benchmark with its servers, and by the whole machine."""
    ours, me, machine = 0.0, psutil.Process(), psutil.cpu_times()
    for process in [me, *me.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            ours += sum(process.cpu_times()[:4])
    return ours, machine.user + machine.nice + machine.system


def measure(campaign: Campaign, phase: str, seconds: float, goes_on: Callable[[], bool] = lambda: True) -> None:
    campaign.phase, start, before = phase, time.monotonic(), processor_seconds()
    while time.monotonic() - start < seconds and goes_on():
        time.sleep(0.5)
    campaign.phase, lasted = "between", time.monotonic() - start
    ours, machine = ((now - then) / lasted for now, then in zip(processor_seconds(), before, strict=True))
    # Requests that began in the phase count, however late they end.
    time.sleep(SECONDS_A_CARD)
    times = {name: campaign.milliseconds[phase, name] for name in ("answer", "bare insert", "deal")}
    print(f"{phase}: {lasted:.0f} s, {len(times['answer']) / lasted:.1f} answers a second", end="; ")
    print(f"{ours:.2f} cores used, {max(machine - ours, 0):.2f} by other programs; load {psutil.getloadavg()[0]:.1f}")
    # Once requests queue, every kind takes as long as any other, and the ratio says nothing.
    if len(times["answer"]) < 0.9 * lasted * campaign.speakers / SECONDS_A_CARD:
        campaign.errors.append(f"the site fell behind the speakers ({phase})")
    slow = {name: statistics.quantiles(ms, n=20, method="inclusive")[-1] for name, ms in times.items() if len(ms) > 1}
    for name, slowest in slow.items():
        figures = f"median {statistics.median(times[name]):6.1f}, 95th {slowest:6.1f}, most {max(times[name]):6.0f} ms"
        print(f"  {name:12} {figures}; 95th is {slowest / slow['bare insert']:.1f} times bare", flush=True)


def run_phases(campaign: Campaign, seconds: float) -> None:
    from curation.jobs.models import UNFINISHED, Job
    from curation.training.models import ProposedWord
    from curation.training.proposing import start_proposing
    from curation.training.services import start_training

    work = Job.objects.filter(queue="train", state__in=UNFINISHED)
    time.sleep(3 * SECONDS_A_CARD)
    measure(campaign, "no retrain", seconds / 2)

    # A retrain this large learns for longer than the benchmark lasts, so its last stage is measured first.
    ProposedWord.objects.all().delete()
    start_proposing(campaign.pair)
    wait_for(work.filter(state=Job.State.RUNNING).exists, "proposing")
    measure(campaign, "retrain, writing proposals", seconds / 2, work.exists)
    work.filter(state=Job.State.QUEUED).delete()

    training = work.filter(pk=start_training(campaign.pair).pk, state=Job.State.RUNNING)
    wait_for(training.exists, "training")
    measure(campaign, "retrain, learning", seconds, training.exists)


def problems_of(campaign: Campaign, site: Site, earlier: int) -> list[str]:
    from curation.jobs.models import Job
    from curation.review.models import Answer

    problems = [f"{count} times {error}" for error, count in Counter(campaign.errors).items()]
    stored = Counter(Answer.objects.filter(pk__gt=earlier).values_list("client_id", flat=True))
    print(
        f"{len(campaign.acknowledged):,} answers acknowledged, {stored.total():,} stored, {len(campaign.errors)} errors"
    )
    if stored != Counter(campaign.acknowledged):
        problems.append("The stored answers are not those that were acknowledged.")
    problems += Job.objects.filter(state=Job.State.FAILED).values_list("error", flat=True)
    return [*problems, site.output] if "Traceback" in site.output else problems


def fill_site(headwords: int) -> None:
    from django.db import connection

    from curation.pairs.services import create_pair

    def on_postgres(statement: str) -> None:
        if connection.vendor == "postgresql":
            connection.cursor().execute(statement)

    # Checking millions of foreign keys would take most of the time.
    on_postgres("SET session_replication_role = replica")
    pair = create_pair("ind", "qaa")
    fill_campaign(pair, headwords, random.Random(0))
    serve_a_model(pair)
    # As the server would have done long before, had the rows come in one by one.
    on_postgres("VACUUM ANALYZE")
    on_postgres("CHECKPOINT")
    connection.close()


def drive(site: Site, count: int, headwords: int, seconds: float) -> list[str]:
    """Returns what went wrong."""
    from curation.pairs.models import Pair
    from curation.training.proposing import start_proposing
    from tests.filling import source_word, target_word

    pair, earlier = Pair.objects.get(), headwords * ANSWERS_A_HEADWORD
    right = {source_word(number): target_word(number) for number in range(headwords)}
    members = list(pair.memberships.order_by("pk")[:count])
    campaign = Campaign(site.port, pair, right, len(members))
    speakers = [Speaker(campaign, session_of(member), seed) for seed, member in enumerate(members)]
    site.start()
    # The training worker is done with starting once it has taken a job, here one with nothing to do.
    start_proposing(pair)
    wait_for(pair.jobs.filter(finished_at__isnull=False).exists, "the training worker")
    print(f"{len(speakers)} speakers, {headwords:,} headwords, {earlier:,} earlier answers")
    for speaker in speakers:
        speaker.start()
    try:
        run_phases(campaign, seconds)
    finally:
        campaign.over.set()
        for speaker in speakers:
            speaker.join()
    return problems_of(campaign, site, earlier)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--database", choices=["sqlite", "postgres"], default="sqlite", help="postgres brings Redis")
    parser.add_argument("--speakers", type=int, help=f"default: 50 on SQLite, and {SPEAKERS}, the most, on PostgreSQL")
    parser.add_argument("--headwords", type=int, default=100_000)
    parser.add_argument("--seconds", type=float, default=60, help="of learning; the other phases get half each")
    options = parser.parse_args()
    count = options.speakers or (SPEAKERS if options.database == "postgres" else 50)
    with own_site(options.database) as site:
        fill_site(options.headwords)
        problems = drive(site, count, options.headwords, options.seconds)
    sys.exit("\n".join(problems) or None)


if __name__ == "__main__":
    main()
