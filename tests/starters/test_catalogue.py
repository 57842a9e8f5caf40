import hashlib
import re
import socket
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from curation.dictionary.models import Translation
from curation.dictionary.selectors import known_pairs
from curation.imports.models import Import
from curation.jobs.execution import execute
from curation.jobs.models import Job
from curation.pairs.languages import language_code
from curation.pairs.models import Pair
from curation.starters import catalogue
from curation.starters.catalogue import PinnedFile
from curation.starters.selectors import lock_for
from curation.texts.models import Sentence
from tests.helpers import api_for, client_for, make_user
from tests.shared import SHARED, needs_shared

ITEMS = catalogue.items()
WORDS = b"aia, air\nnan, yang\n"


@pytest.fixture
def admin(db):
    return make_user(is_superuser=True)


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Points the catalogue at one item alone, whose files a loopback server holds."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

    def publish(item_id, *contents, port=server.server_port):
        files = []
        for number, content in enumerate(contents):
            (tmp_path / f"{number}.dic").write_bytes(content)
            files.append(PinnedFile(f"http://127.0.0.1:{port}/{number}.dic", hashlib.sha256(content).hexdigest()))
        monkeypatch.setattr(catalogue, "items", lambda: {item_id: replace(ITEMS[item_id], files=tuple(files))})

    yield publish
    server.shutdown()
    server.server_close()


def add(admin, item_id):
    """Runs the catalogue's job alone, and not the training that follows."""
    client = client_for(admin)
    client.post("/catalogue/", {"item": item_id})
    execute(Job.objects.filter(lock=lock_for(ITEMS[item_id])).latest("id").pk)
    return client.get("/catalogue/").text


def test_every_item_is_pinned_and_credited():
    assert len({item.name for item in ITEMS.values()}) == len(ITEMS)
    for item in ITEMS.values():
        assert item.credit and [language_code(item.source), language_code(item.target)] == [item.source, item.target]
        for file in item.files:
            assert re.fullmatch(r"https://.+/[0-9a-f]{40}/.+", file.url) and re.fullmatch("[0-9a-f]{64}", file.sha256)


def test_a_dictionary_comes_in_once_with_its_credit(admin, publish):
    publish("minangnlp-kamus", WORDS)
    for _twice in range(2):
        assert "Open the pair" in add(admin, "minangnlp-kamus")
    pair, batch = Pair.objects.get(), Import.objects.get()
    assert sorted(known_pairs(pair)) == [("air", "aia"), ("yang", "nan")] and not pair.is_public
    assert batch.licence == "MIT" and "Koto" in batch.credit
    assert api_for(admin).get("/api/v1/catalogue/").json()["results"][0]["is_added"]


def test_aligned_files_become_a_corpus(admin, publish):
    publish("minangnlp-wikipedia", b"air &amp; api\n", b"aia &amp; api\n")
    started = api_for(admin).post("/api/v1/catalogue/minangnlp-wikipedia/").json()
    execute(started["job"])
    assert list(Sentence.objects.values_list("source", "target")) == [("air & api", "aia & api")]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(WORDS + b"x, y\n"), "checksum differs"),
        (lambda path: path.unlink(), "status 404"),
    ],
)
def test_a_changed_or_missing_file_adds_nothing(admin, publish, tmp_path, spoil, message):
    publish("minangnlp-kamus", WORDS)
    spoil(tmp_path / "0.dic")
    assert message in add(admin, "minangnlp-kamus")
    assert not Translation.objects.exists()


def test_without_a_network_a_local_folder_serves(admin, publish, tmp_path, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        publish("minangnlp-kamus", WORDS, port=deaf.getsockname()[1])
        assert "could not reach 127.0.0.1" in add(admin, "minangnlp-kamus")
        settings.CATALOGUE_FOLDER = tmp_path / "copies"
        assert "No file in the folder" in add(admin, "minangnlp-kamus")
        (tmp_path / "copies" / "deep").mkdir(parents=True)
        (tmp_path / "0.dic").rename(tmp_path / "copies" / "deep" / "renamed")
        assert "Open the pair" in add(admin, "minangnlp-kamus")


@needs_shared
@pytest.mark.parametrize(("item_id", "word"), [("nusax-eng", ("abu", "ash")), ("sphere-mui", ("aba", "baba"))])
def test_published_files_come_in_the_right_way_round(admin, settings, item_id, word):
    settings.CATALOGUE_FOLDER = SHARED / "data" / "published"
    add(admin, item_id)
    assert word in known_pairs(Pair.objects.get())
