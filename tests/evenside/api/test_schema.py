"""The API against its own schema. EVENSIDE_FUZZ=50 makes a long run, and EVENSIDE_FUZZ_SEED another one."""

import json
import os
import random
from copy import deepcopy
from io import StringIO

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.db import close_old_connections, transaction
from hypothesis import Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from tests.evenside.api.furnished import GOOD_BODIES, furnish
from tests.support.leagues import NAMES

# One worker takes both tests, and generates the schema once.
pytestmark = pytest.mark.xdist_group("schema")

EXAMPLES = int(os.environ.get("EVENSIDE_FUZZ", 4))
SEED = int(os.environ.get("EVENSIDE_FUZZ_SEED", 0))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
PREFIX = "/api/v1/leagues/{slug}/"
# Every route has these, and generating them anew for each would take most of the time.
SHARED = {"mode", "On-Behalf-Of", "Idempotency-Key"}
ODD_TEXTS = ["%00", "%ED%A0%80", "id:" + "9" * 20, "0", "-1", "9" * 18, "x" * 300]
NAMING_PLAYERS = {
    "player",
    "players",
    "party",
    "leaving",
    "joining",
    "captains",
    "one",
    "other",
    "leaders",
    "into",
}


@pytest.fixture(scope="module")
def document():
    text = StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", "--format", "openapi-json", stdout=text)
    return json.loads(text.getvalue())


@pytest.fixture
def site(db, settings):
    """As Django's own test client does, it leaves the test's transaction open."""
    settings.API_REQUESTS_A_MINUTE = 10**9
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield WSGIHandler()
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def test_the_schema_is_valid_and_every_post_takes_an_idempotency_key(document):
    posts = {path: methods["post"] for path, methods in document["paths"].items() if "post" in methods}
    assert f"{PREFIX}games/" in posts
    for path, post in posts.items():
        assert "Idempotency-Key" in [parameter["name"] for parameter in post["parameters"]], path


def test_no_request_gets_a_server_error_or_an_answer_outside_the_schema(
    document, site, league, api, resolver
):
    ids, failures, answered, sent = furnish(league), {}, set(), 0
    schema = schemathesis.openapi.from_dict(without_shared_parameters(document))
    schema.app = site
    operations = [each.ok() for each in schema.get_all_operations()]
    for operation in operations:
        for case in aimed_cases(operation, ids):
            # Its client asks for gzip, but does not unpack it.
            case.headers.update({"Authorization": f"Bearer {api.secret}", "Accept-Encoding": "identity"})
            sent += 1
            # Every request meets the same league, with its key unrevoked.
            with transaction.atomic():
                try:
                    if case.call_and_validate(checks=CHECKS).status_code < 300:
                        answered.add(operation.label)
                except (Exception, FailureGroup) as error:
                    failures[operation.label] = (getattr(error, "exceptions", error), case.query, case.body)
                transaction.set_rollback(True)
    refusing = sorted({operation.label for operation in operations} - answered)
    print(f"{sent} requests to {len(operations)} operations. These never succeeded:", *refusing, sep="\n")
    assert not failures, "\n\n".join(f"{label}: {failure!a}"[:1500] for label, failure in failures.items())
    # Or it would only have shown that the API can say no.
    assert len(answered) > 0.8 * len(operations)


def without_shared_parameters(document):
    document = deepcopy(document)
    del document["components"]["securitySchemes"]
    for methods in document["paths"].values():
        for operation in methods.values():
            del operation["security"]
            own = [each for each in operation["parameters"] if each["name"] not in SHARED]
            operation["parameters"] = [each for each in own if each["in"] != "path"]
    return document


def generated_cases(operation):
    """Some that the schema allows, and some that it does not."""
    if not (operation.body or operation.query):
        return [operation.Case() for _ in range(min(EXAMPLES, 12))]
    cases = []
    strategy = operation.as_strategy(GenerationMode.POSITIVE) | operation.as_strategy(GenerationMode.NEGATIVE)

    @seed(SEED)
    @settings(max_examples=EXAMPLES, phases=[Phase.generate], derandomize=False)
    @given(strategy)
    def collect(case):
        cases.append(case)

    collect()
    return cases


def aimed_cases(operation, ids):
    """Random text seldom names anything, so three cases in four are aimed at what the league really has."""
    rng = random.Random(f"{SEED} {operation.label}")
    route, *parameters = operation.path.removeprefix(PREFIX).split("/{")
    real = ids.get(route, [1])
    if body := GOOD_BODIES.get(operation.label.replace(PREFIX, "")):
        for target in real[:3]:
            path = path_parameters(parameters, target)
            yield operation.Case(path_parameters=path, headers={}, body=body, media_type="application/json")
    for number, case in enumerate(generated_cases(operation)):
        target, case.headers = real[number % len(real)], {}
        if number % 4 < 3:
            case.query, case.body = with_real_names(case.query, rng), with_real_names(case.body, rng)
        else:
            target = rng.choice([target, target, *ODD_TEXTS])
        if number % 4 >= 2:
            case.headers = {"Idempotency-Key": "k", "On-Behalf-Of": rng.choice([*NAMES, "", *ODD_TEXTS[:3]])}
        case.path_parameters = path_parameters(parameters, target)
        yield case


def path_parameters(parameters, target):
    return {"slug": "crew"} | {each.partition("}")[0]: target for each in parameters}


def with_real_names(value, rng, field=""):
    if isinstance(value, dict):
        return {name: with_real_names(inner, rng, name) for name, inner in value.items() if name != "mode"}
    if field in NAMING_PLAYERS and isinstance(value, list | str):
        return rng.sample(NAMES, rng.choice([2, 4])) if isinstance(value, list) else rng.choice(NAMES)
    return [with_real_names(inner, rng) for inner in value] if isinstance(value, list) else value
