"""Checks against Discord's own OpenAPI description, where DISCORD_API_SPEC names a copy of it."""

import json
import os
import re
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from jsonschema import Draft202012Validator

CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"


@cache
def _spec():
    path = os.environ.get("DISCORD_API_SPEC")
    return json.loads(Path(path).read_text(encoding="utf-8")) if path else None


def check_request(request):
    """What is wrong with it. The description leaves out the route that gives a login's token."""
    address = urlsplit(request.path.removeprefix("/api"))
    if _spec() is None or address.path == "/oauth2/token":
        return []
    fitting = [
        each for each in _spec()["paths"] if re.fullmatch(re.sub(r"{\w+}", "[^/]+", each), address.path)
    ]
    route = _spec()["paths"].get(min(fitting, key=lambda each: each.count("{"), default=""), {})
    if not (operation := route.get(request.method.lower())):
        return [f"There is no {request.method} {address.path}."]
    known = {each["name"] for each in operation.get("parameters", ())}
    unknown = [f"There is no parameter {name}." for name, _ in parse_qsl(address.query) if name not in known]
    return unknown + _faults(operation, request.body)


def check_reply(body):
    return _faults(_spec()["paths"][CALLBACK]["post"], body) if _spec() else []


def _faults(operation, body):
    if "requestBody" not in operation:
        return [] if body is None else ["It takes no body."]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator(schema | {"components": _spec()["components"]})
    faults = [f"{operation['operationId']}: {error.message[:300]}" for error in validator.iter_errors(body)]
    # The description allows any other field, which would hide a misspelt one.
    return faults + [
        f"{operation['operationId']}: no schema has {name}." for name in set(_keys(body)) - _fields()
    ]


@cache
def _fields():
    return set(_keys(_spec()))


def _keys(value):
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from _keys(inner)
