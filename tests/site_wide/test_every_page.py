import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.accounts.models import User
from curation.pairs import people
from tests.browser import PHONE, serious_violations
from tests.helpers import api_for, client_for
from tests.site_wide.community import crawl, populate
from tests.site_wide.routes import routes


@pytest.fixture
def admin(pair):
    admin = populate(pair)
    User.objects.filter(pk=admin.user_id).update(is_superuser=True)
    return admin


def queries(client, address):
    client.get(address)  # fills whatever is cached
    with CaptureQueriesContext(connection) as captured:
        response = client.get(address)
        response.getvalue()
    assert response.status_code < 500
    return len(captured)


def test_no_page_or_endpoint_makes_more_queries_as_the_data_grows(pair, admin):
    browser, api = client_for(admin), api_for(admin)
    pages = crawl(browser, ["/"])
    assert len(pages) > 45
    assert [address for address, response in pages.items() if response.status_code >= 400] == []
    addresses = [(browser, address) for address in pages if not address.startswith("/api/")]
    addresses += [(api, route.address(pair.slug)) for route in routes() if route.pattern.startswith("api/v1/")]
    before = {address: queries(client, address) for client, address in addresses}
    populate(pair, admin, start=1, size=3)
    after = {address: queries(client, address) for client, address in addresses}
    # One or two more may come with a section that was empty before. One for each row would add at least three.
    assert {address: (before[address], count) for address, count in after.items() if count > before[address] + 2} == {}


def test_every_page_is_accessible_and_fits_a_phone(pair, admin, browser):
    pages = crawl(client_for(admin), ["/"])
    visits = [
        (admin, [address for address, response in pages.items() if "text/html" in response["Content-Type"]]),
        (None, ["/", "/sign-in/", people.invite(pair, None).url, "/nowhere/"]),
    ]
    faults = []
    for who, addresses in visits:
        page = browser.page(who, PHONE)
        for address in addresses:
            page.goto(address)
            if address == "/api/":
                page.wait_for_selector(".opblock-tag")
            if page.title():  # not a fragment of another page
                too_wide = page.evaluate("document.documentElement.scrollWidth") > PHONE["viewport"]["width"]
                faults += [(address, fault) for fault in serious_violations(page) + ["too wide"] * too_wide]
    assert not faults, "\n".join(map(str, faults))
