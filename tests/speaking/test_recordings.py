from contextlib import suppress

import pytest
from django.core.files.storage import default_storage
from django.test import Client
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from curation.dictionary.models import Recording, Side, Status, Word
from curation.dictionary.services import WordSpec, ensure_translations, ensure_words
from curation.pairs.models import Pair, Role
from curation.pairs.people import add_guest
from curation.pairs.services import create_pair
from curation.speaking.audio import MAX_BYTES, checked_sound
from curation.speaking.services import save_recording
from inference.errors import InputError
from tests.helpers import add_translations, api_for, client_for, make_member
from tests.speaking.sounds import upload, wav


@pytest.fixture
def member(pair):
    add_translations(pair, [("air", "aia")])
    return make_member(pair)


def post(member, content=None, **fields):
    data = {"spelling": "aia", "file": upload(content)} | fields
    return api_for(member).post(reverse("api_recordings", args=[member.pair.slug]), data, format="multipart")


def test_a_new_recording_replaces_the_old_one_and_its_file(member, django_capture_on_commit_callbacks):
    post(member)
    old_file = Recording.objects.get().file.name
    with django_capture_on_commit_callbacks(execute=True):
        reply = post(member, wav(1) + b"<script>", spelling=" AIA ")
    assert reply.status_code == 201
    assert not default_storage.exists(old_file)
    played = client_for(member).get(reply.json()["url"])
    assert (played.content, played["Content-Type"]) == (wav(1), "audio/wav")
    assert api_for(member).get(reverse("api_recordings", args=[member.pair.slug])).json()["results"] == [reply.json()]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (wav(10.1), "10 seconds"),
        (wav(0.01), "too short"),
        (wav(5)[:100], "too short"),
        (wav() + bytes(MAX_BYTES), "3 MB"),
        (wav(channels=3), "WAV"),
        (wav(rate=100), "WAV"),
        (b"<html>not a sound</html>", "WAV"),
    ],
    ids=["long", "short", "cut off", "large", "three channels", "odd rate", "not sound"],
)
def test_a_bad_upload_is_refused_with_its_cause(member, content, cause):
    reply = post(member, content)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert not Recording.objects.exists()


@given(st.dictionaries(st.integers(0, 43), st.integers(0, 255), max_size=4), st.integers(0, 60) | st.none())
def test_a_damaged_header_is_refused_or_mended(damage, length):
    content = bytearray(wav())
    for place, byte in damage.items():
        content[place] = byte
    with suppress(InputError):
        mended = checked_sound(upload(bytes(content[:length])))
        assert mended == wav() or damage
        assert len(mended) <= len(content)


def test_the_meaning_tells_homographs_apart(pair, member):
    sources = ensure_words(pair, Side.SOURCE, [WordSpec("racun"), WordSpec("dapat")])
    targets = ensure_words(pair, Side.TARGET, [WordSpec("biso", sense="venom"), WordSpec("biso", sense="can")])
    ensure_translations(pair, list(zip(sources, targets, strict=True)), Status.IMPORTED)
    assert post(member, spelling="biso", meaning="dapat").json()["word"] == targets[1]
    assert "not in this dictionary" in post(member, spelling="unknown").json()["detail"]


def test_only_a_consenting_speaker_or_their_facilitator_records_and_deletes(pair, member):
    guest, other = add_guest(member, "guest", None), make_member(pair)
    assert post(other, speaker=guest.pk).status_code == 403
    assert post(make_member(pair, consented_licence="")).status_code == 403
    first = post(member, speaker=guest.pk).json()
    assert first["speaker"] == guest.pk
    by_api = reverse("api_recording", args=[pair.slug, first["id"]])
    by_page = reverse("speaking:delete_recording", args=[pair.slug, post(member).json()["id"]])
    assert api_for(other).delete(by_api).status_code == client_for(other).post(by_page).status_code == 404
    assert Recording.objects.count() == 2
    api_for(member).delete(by_api)
    client_for(member).post(by_page)
    assert not Recording.objects.exists()


def test_who_hears_a_recording(pair, member):
    recording = save_recording(member, upload(), "aia")
    listeners = {
        "public": Client(),
        "speaker": client_for(make_member(pair)),
        "owner": client_for(member),
        "moderator": client_for(make_member(pair, Role.MODERATOR)),
    }

    def hearing():
        url = reverse("speaking:recording", args=[pair.slug, recording.pk])
        return {name for name, client in listeners.items() if client.get(url).status_code == 200}

    assert hearing() == {"speaker", "owner", "moderator"}
    Pair.objects.update(is_public=True)
    assert hearing() == set(listeners)
    for side in Side:
        Word.objects.update(restricted=False)
        Word.objects.filter(side=side).update(restricted=True)
        assert hearing() == {"owner", "moderator"}
    Word.objects.update(restricted=False)
    pair.translations.update(status=Status.PROPOSED)
    assert hearing() == {"owner", "moderator"}
    outsider = make_member(create_pair("ind", "jav"), Role.ADMIN)
    assert client_for(outsider).get(reverse("speaking:recording", args=["ind-jav", recording.pk])).status_code == 404


@pytest.mark.parametrize(
    ("asked", "status", "span", "part"),
    [
        ("bytes=0-1", 206, "0-1", slice(2)),
        ("bytes=8000-", 206, "8000-8043", slice(8000, None)),
        ("bytes=4-99999", 206, "4-8043", slice(4, None)),
        ("bytes=9000-", 416, "*", slice(0)),
    ],
)
def test_a_range_of_a_recording(member, asked, status, span, part):
    reply = client_for(member).get(post(member).json()["url"], headers={"Range": asked})
    assert (reply.status_code, reply["Content-Range"], reply.content) == (status, f"bytes {span}/8044", wav()[part])
