"""The OpenAPI document is valid, and nothing that Schemathesis makes from it brings down an endpoint."""

import json
import os
import re
from contextlib import suppress

import pytest
from django.core.management import call_command
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, settings
from hypothesis.errors import Unsatisfiable
from knox.models import AuthToken

from curation.accounts.models import User
from tests.site_wide.community import populate

EXAMPLES = int(os.environ.get("SCHEMATHESIS_EXAMPLES", 2))


@pytest.mark.django_db(transaction=True, reset_sequences=True)
def test_no_request_gets_a_server_error(pair, tmp_path, request):
    import schemathesis
    from schemathesis.core.control import SkipTest

    from lexsphere.wsgi import application

    call_command("spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", file=tmp_path / "api.json")
    schema = schemathesis.openapi.from_dict(json.loads((tmp_path / "api.json").read_text()))
    schema.app = application
    admin = populate(pair)
    User.objects.filter(pk=admin.user_id).update(is_superuser=True)
    for signal in (request_started, request_finished):
        # As Django's own test client does, to keep each request's transaction open.
        signal.disconnect(close_old_connections)
        request.addfinalizer(lambda signal=signal: signal.connect(close_old_connections))

    modes, statuses, failures = schemathesis.GenerationMode, set(), []
    for operation in (result.ok() for result in schema.get_all_operations()):
        if operation.path == "/api/v1/demo/":
            continue  # takes no input, and seconds
        # Writes are limited for each token.
        headers = {"Authorization": f"Token {AuthToken.objects.create(admin.user)[1]}"}
        places = {name: pair.slug if name == "slug" else 1 for name in re.findall(r"{(\w+)}", operation.path)}
        takes_input = bool(list(operation.body) or list(operation.query))
        # Of things that exist, with valid and with invalid input; then of any address.
        attempts = [(modes.POSITIVE, places, EXAMPLES if takes_input else 1)]
        attempts += [(modes.NEGATIVE, places, EXAMPLES)] * takes_input
        attempts += [(modes.POSITIVE, {"slug": pair.slug}, EXAMPLES)] * (len(places) > 1)
        for mode, fixed, examples in attempts:

            @settings(max_examples=examples, phases=[Phase.generate])
            @given(case=operation.as_strategy(generation_mode=mode, path_parameters=fixed))
            def call(case):
                with transaction.atomic():
                    response = case.call(headers=headers)  # noqa: B023
                    transaction.set_rollback(True)
                statuses.add(response.status_code)
                if response.status_code >= 500:
                    failures.append((case.method, case.path, case.path_parameters, case.query, case.body))

            with suppress(Unsatisfiable, SkipTest):  # some input cannot be invalid
                call()
    assert failures == []
    assert {200, 201, 400, 404} <= statuses
