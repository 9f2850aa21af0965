import json
from pathlib import Path

import pytest
import yaml
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from tests.hosting.breaking_changes import breaking_changes, operations

STORED = Path(__file__).parents[2] / "docs" / "openapi.yaml"


@pytest.fixture(scope="module")
def stored():
    return yaml.load(STORED.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@pytest.fixture(scope="module")
def current():
    return json.loads(
        OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), renderer_context={})
    )


def test_nothing_breaks_a_client_of_the_stored_schema(stored, current):
    assert list(breaking_changes(stored, current)) == []


def test_the_stored_schema_has_every_route(stored, current):
    assert operations(current).keys() <= operations(stored).keys(), "Run `make openapi`."


TEXT, WHOLE, NUMBER = ({"type": kind} for kind in ("string", "integer", "number"))


def fields(*required, **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


def document(body=TEXT, answer=TEXT, parameters=(), status="201", path="/games/"):
    def content(name):
        return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}

    operation = {
        "parameters": parameters,
        "requestBody": content("In"),
        "responses": {status: content("Out")},
    }
    return {"paths": {path: {"post": operation}}, "components": {"schemas": {"In": body, "Out": answer}}}


def parameter(**options):
    return [{"in": "query", "name": "mode", "schema": TEXT} | options]


NESTED = {"$ref": "#/components/schemas/Out"}
# Each of these breaks a client, and the opposite change breaks none.
ONE_WAY = [
    ("parameters", parameter(), [], "query:mode is gone"),
    ("parameters", parameter(), parameter(required=True), "is now required"),
    ("body", fields(a=TEXT), fields("a", a=TEXT), "a is now required"),
    ("body", fields(a=TEXT), fields(), "a is gone"),
    ("body", NUMBER, WHOLE, "changed its type"),
    ("body", TEXT | {"nullable": True}, TEXT, "may be null"),
    ("body", {"enum": ["a", "b"]}, {"enum": ["a"]}, "fewer choices"),
    ("body", TEXT | {"maxLength": 9}, TEXT | {"maxLength": 8}, "tighter maxLength"),
    ("body", WHOLE, WHOLE | {"minimum": 0}, "tighter minimum"),
    ("body", TEXT, TEXT | {"pattern": "^a"}, "new pattern"),
    ("body", {"oneOf": [TEXT, WHOLE]}, TEXT, "alternatives"),
    ("answer", fields(a=TEXT, more=NESTED), fields(more=NESTED), "201.a is gone"),
    ("answer", fields("a", a=TEXT), fields(a=TEXT), "no longer always there"),
    ("answer", TEXT, {"allOf": [TEXT], "nullable": True}, "may be null"),
    ("answer", TEXT | {"format": "date"}, TEXT, "changed its format"),
    ("answer", {"items": fields(a=WHOLE)}, {"items": fields(a=NUMBER)}, "201[].a changed its type"),
    ("answer", {"additionalProperties": WHOLE}, {}, "changed its type"),
    ("answer", TEXT, {"oneOf": [TEXT, WHOLE]}, "alternatives"),
]


@pytest.mark.parametrize(("part", "before", "after", "expected"), ONE_WAY)
def test_a_change_is_judged_by_its_direction(part, before, after, expected):
    old, new = document(**{part: before}), document(**{part: after})
    (found,) = breaking_changes(old, new)
    assert expected in found
    assert list(breaking_changes(new, old)) == []


def test_a_lost_route_or_status_is_a_break():
    assert list(breaking_changes(document(), document(path="/matches/"))) == ["POST /games/ is gone"]
    assert list(breaking_changes(document(), document(status="200"))) == [
        "POST /games/ no longer answers 201"
    ]
