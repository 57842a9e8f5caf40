import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from playwright.sync_api import expect

from curation.imports.models import Import, Upload
from curation.imports.services import import_bytes
from curation.pairs.models import Role
from curation.pairs.services import create_pair
from tests.browser import assert_accessible
from tests.helpers import api_for, client_for, make_member
from tests.imports.samples import entry, lift, stored, zipped

DATA = b"zaa\tzab\tAgam\n<b>zac\tzad\tSolok\nzae\t\t\n"
PAIRS = {("zab", "zaa"), ("zad", "<b>zac")}


@pytest.fixture
def admin(pair):
    return make_member(pair, Role.ADMIN)


def upload_page(admin, data):
    url = reverse("imports:index", args=[admin.pair.slug])
    return client_for(admin).post(url, {"file": SimpleUploadedFile("words.txt", data)}, follow=True)


def test_an_administrator_previews_swaps_imports_and_undoes(browser, pair, admin):
    page = browser.page(admin)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(reverse("imports:index", args=[pair.slug]))
    page.set_input_files("#id_file", {"name": "words.txt", "mimeType": "text/plain", "buffer": DATA})
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Licence").fill("CC BY 4.0")
    page.get_by_text("Other columns").click()
    page.get_by_label("Dialect").select_option("3")
    page.get_by_role("button", name="Swap the languages").click()
    expect(page.locator("tbody tr").first).to_have_text("zab zaa Agam", use_inner_text=True)
    assert_accessible(page)
    assert not stored(pair)
    page.get_by_role("button", name="Import 2 pairs").click()
    expect(page.locator(".notice.success")).to_contain_text("Imported 2 new pairs")
    assert (stored(pair), Import.objects.get().licence, pair.dialects.count()) == (PAIRS, "CC BY 4.0", 2)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download these rows").click()
    assert b",zae,3," in download.value.path().read_bytes()
    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_text("This import was undone")).to_be_visible()
    assert not stored(pair)


def test_a_changed_choice_is_previewed_before_it_is_imported(pair, admin):
    upload_page(admin, DATA)
    form = {"source": "2", "target": "2", "split": "on", "action": "import"}
    page = client_for(admin).post(Upload.objects.get().get_absolute_url(), form, follow=True)
    assert page.context["preview"]["roles"] == {"source": "2", "target": "1"}
    assert not stored(pair)
    assert b"<b>zac" not in page.content


def test_an_unreadable_file_is_refused_and_not_kept(admin):
    assert b"The file is empty" in upload_page(admin, b"").content
    assert not Upload.objects.exists()


def test_one_of_a_zip_s_dictionaries_is_chosen(pair, admin):
    parts = {f"{word}.lift": lift(entry("air", word, ("id", "min"))) for word in ("aia", "ayia")}
    assert b"two LIFT files" in upload_page(admin, zipped(parts)).content
    url, client = Upload.objects.get().get_absolute_url(), client_for(admin)
    roles = client.post(url, {"part": "ayia.lift"}, follow=True).context["preview"]["roles"]
    client.post(url, {"part": "ayia.lift", "split": "on", "action": "import", **roles})
    assert stored(pair) == {("air", "ayia")}


def test_the_history_s_queries_do_not_grow(pair, admin):
    client, counts = client_for(admin), []
    for number in range(3):
        import_bytes(pair, DATA, f"{number}.txt", by=admin.user)
        with CaptureQueriesContext(connection) as queries:
            assert f"{number}.txt" in client.get(reverse("imports:index", args=[pair.slug])).text
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_the_api(pair, admin):
    api, base = api_for(admin), f"/api/v1/pairs/{pair.slug}/imports/"
    upload = api.post(base, {"file": SimpleUploadedFile("a.tsv", DATA)}, format="multipart").json()
    url = f"{base}{upload['id']}/"
    assert (upload["preview"]["new"], upload["preview"]["problems"][0]["line"]) == (2, 3)
    assert api.post(url + "preview/", {"roles": {"source": "1", "target": "1"}}).status_code == 400
    assert api.post(url + "preview/", {"swap": True}).json()["preview"]["roles"] == {"source": "2", "target": "1"}
    for _twice in range(2):
        assert api.post(url + "confirm/", {"licence": "MIT"}).json()["added"] == 2
    assert stored(pair) == PAIRS
    assert b"zae" in b"".join(api.get(url + "rejected/").streaming_content)
    assert api.delete(url).status_code == 400
    other = make_member(create_pair("ind", "sun"), Role.ADMIN)
    assert api_for(other).post(f"/api/v1/pairs/ind-sun/imports/{upload['id']}/undo/").status_code == 404
    assert api.post(url + "undo/").json()["state"] == "undone"
    assert (stored(pair), api.get(base).json()["count"]) == (set(), 1)
