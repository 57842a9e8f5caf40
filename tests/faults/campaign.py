"""An administrator and a speaker who use a running site over HTTP, and the means to trip it up."""

import json
import uuid
from collections import Counter
from contextlib import contextmanager

import httpx
import psutil
import sqlalchemy
from celery import Celery

from tests.servers import wait_for
from tests.training import toy

PAIR = "/pairs/ind-qaa/"
STARTED_AGAIN = "Its worker stopped, so it was started again."
# Statements at which something is half done, each in its own part, since a periodic task may make the same one.
MID_ANSWER = "web", 'UPDATE "review_task" SET "questions"'
MID_IMPORT = "interactive", 'INSERT INTO "dictionary_origin"'
MID_TRAINING = "train", 'FROM "texts_corpus"'
MID_CHANGE_OF_MODEL = "train", '"served_at" = '


def fault_settings(folder):
    return {"DJANGO_SETTINGS_MODULE": "tests.faults.settings", "FAULTS_FOLDER": str(folder)}


class Campaign:
    def __init__(self, site):
        self.site, self.url = site, site.url
        seeded = site.run("shell", "--no-imports", "-c", "from tests.faults.seed import seed; seed()")
        self.sessions = json.loads(seeded.stdout)
        address = site.environment["DATABASE_URL"].replace("postgres:", "postgresql+psycopg:", 1)
        self.database = sqlalchemy.create_engine(
            address or f"sqlite:///{site.home / 'lexsphere.sqlite3'}?timeout=120", poolclass=sqlalchemy.NullPool
        )
        # A connection for each request, so that none outlives a server.
        self.client = httpx.Client(timeout=120, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))
        self.unused_words = iter(toy.WORDS[100:])
        self.acknowledged = []

    def request(self, method, address, who="admin", **options):
        headers = {"Cookie": f"sessionid={self.sessions[who]}; csrftoken={'a' * 32}", "X-CSRFToken": "a" * 32}
        return self.client.request(method, self.url + address, headers=headers, **options).raise_for_status()

    def page(self, address):
        return self.request("GET", address).text

    def get(self, address, **params):
        return self.request("GET", f"/api/v1{PAIR}{address}", params=params).json()

    def post(self, address, who="admin", **options):
        return self.request("POST", f"/api/v1{PAIR}{address}", who, **options).json()

    def sql(self, statement):
        with self.database.begin() as connection:
            result = connection.exec_driver_sql(statement)
            return result.scalars().all() if result.returns_rows else None

    def count(self, table):
        return self.sql(f"SELECT count(*) FROM {table}")[0]

    def draft_answer(self):
        (card,) = self.post("cards/", "speaker", json={"count": 1})["cards"]
        return {"id": str(uuid.uuid4()), "card": card["id"], "typed": [{"spelling": toy.translate(card["headword"])}]}

    def send(self, answer):
        (receipt,) = self.post("answers/", "speaker", json={"answers": [answer]})["results"]
        if receipt["outcome"] == "saved":
            self.acknowledged.append(uuid.UUID(answer["id"]))
        return receipt["outcome"]

    def answer(self):
        assert self.send(self.draft_answer()) == "saved"

    def upload(self, pairs):
        """New pairs, in a file that is large enough to go to a worker. Returns its address once it has been read."""
        words = [next(self.unused_words) for _ in range(pairs)]
        rows = "".join(f"{word},{toy.translate(word)}{' ' * (500_000 // pairs)}\n" for word in words)
        upload = self.post("imports/", files={"file": ("more.csv", ("source,target\n" + rows).encode())})
        address = f"imports/{upload['id']}/"
        wait_for(lambda: not self.get(address)["is_busy"], "the preview")
        return address

    def retrain(self):
        return self.post("models/")["id"]

    def finished(self, job):
        wait_for(lambda: self.get(f"jobs/{job}/")["finished_at"], f"job {job}")
        return self.get(f"jobs/{job}/")

    @property
    def serving(self):
        return self.get("training/")["serving"]

    def assert_guesses(self):
        """For a new word each time, so that a worker has to ask the model."""
        word = next(self.unused_words) + "ka"
        guesses = wait_for(lambda: self.get("lookup/", q=word, guess=True)["machine_guesses"], "a guess")
        assert guesses[0] == toy.translate(word)

    def let_a_minute_pass(self):
        self.sql("UPDATE jobs_job SET seen_at = '2020-01-01 00:00:00' WHERE finished_at IS NULL")

    def wait_until_idle(self):
        wait_for(lambda: not self.count("jobs_job WHERE finished_at IS NULL"), "every job to end")

    def assert_no_answer_is_lost(self):
        stored = [uuid.UUID(str(key)) for key in self.sql("SELECT client_id FROM review_answer")]
        assert Counter(stored) == Counter(self.acknowledged)
        assert self.count("review_card WHERE turns > 0") == len(stored)
        assert len(self.sql("SELECT DISTINCT answer_id FROM review_vote")) == len(stored)

    def deliver(self, task, *arguments, queue):
        broker = self.site.environment["REDIS_URL"]
        with Celery(broker=broker, set_as_current=False, fixups=[]) as app:
            app.send_task(task, arguments, queue=queue)

    @contextmanager
    def gate(self, place):
        """The first process to reach this place waits until the block ends. Gives a function that finds it."""
        folder = self.site.folder

        def held():
            mark = wait_for(lambda: next(folder.glob("gate.*"), None), f"a process to reach {place}")
            return psutil.Process(int(mark.suffix[1:]))

        (folder / "draft").write_text(json.dumps(place))
        (folder / "draft").rename(folder / "gate")
        try:
            yield held
        finally:
            for mark in folder.glob("gate*"):
                mark.unlink()
