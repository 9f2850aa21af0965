"""What, between two OpenAPI documents, would break a client that was written for the first."""

LOWER_BOUNDS = ("minimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")


def operations(document):
    return {
        f"{method.upper()} {path}": operation
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def breaking_changes(old, new):
    """A request that was accepted must still be, and an answer must still hold what it held.

    New routes, optional inputs, fields in answers and values in an answer's list of choices are allowed.
    """
    comparison, current = _Comparison(old, new), operations(new)
    for name, operation in operations(old).items():
        if name in current:
            yield from comparison.operation(name, operation, current[name])
        else:
            yield f"{name} is gone"


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def operation(self, name, old, new):
        yield from self.schema(f"{name} parameters", _parameters(old), _parameters(new), is_input=True)
        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{name} now needs a body"
        yield from self.content(f"{name} body", old_body, new_body, is_input=True)
        for status, answer in old["responses"].items():
            if status in new["responses"]:
                yield from self.content(f"{name} {status}", answer, new["responses"][status], is_input=False)
            elif status.startswith("2"):
                yield f"{name} no longer answers {status}"

    def content(self, where, old, new, *, is_input):
        for kind, media in old.get("content", {}).items():
            if kind in new.get("content", {}):
                yield from self.schema(
                    where, media["schema"], new["content"][kind]["schema"], is_input=is_input
                )
            else:
                yield f"{where} is no longer {kind}"

    def schema(self, where, old, new, *, is_input, seen=()):
        if (references := (old.get("$ref"), new.get("$ref"))) in seen:
            return
        seen = (*seen, references) if any(references) else seen
        old, new = _resolved(self.old, old), _resolved(self.new, new)
        # Whatever the narrow side may send, the wide side has to take.
        narrow, wide = (old, new) if is_input else (new, old)
        if narrow.get("nullable") and not wide.get("nullable"):
            yield f"{where} changed whether it may be null"
        if "oneOf" in old or "oneOf" in new:
            for choice in narrow.get("oneOf", [narrow | {"nullable": False}]):
                pairs = (
                    (choice, other) if is_input else (other, choice) for other in wide.get("oneOf", [wide])
                )
                if all(any(self.schema(where, *pair, is_input=is_input, seen=seen)) for pair in pairs):
                    yield f"{where} changed its alternatives"
            return
        if "type" in wide and (narrow.get("type"), wide["type"]) not in {
            (wide["type"],) * 2,
            ("integer", "number"),
        }:
            yield f"{where} changed its type"
            return
        if "format" in wide and wide["format"] != narrow.get("format"):
            yield f"{where} changed its format"
        yield from _tightened(where, old, new) if is_input else ()
        yield from self.parts(where, old, new, is_input=is_input, seen=seen)

    def parts(self, where, old, new, *, is_input, seen):
        narrow, wide = (old, new) if is_input else (new, old)
        for name in sorted(set(wide.get("required", ())) - set(narrow.get("required", ()))):
            yield f"{where}.{name} is {'now required' if is_input else 'no longer always there'}"
        for name, part in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.schema(
                    f"{where}.{name}", part, new["properties"][name], is_input=is_input, seen=seen
                )
            else:
                yield f"{where}.{name} is gone"
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict):
                part = new[key] if isinstance(new.get(key), dict) else {}
                yield from self.schema(f"{where}[]", old[key], part, is_input=is_input, seen=seen)


def _parameters(operation):
    """As the properties of one object."""
    named = {f"{each['in']}:{each['name']}": each for each in operation.get("parameters", ())}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _resolved(document, schema):
    schema = dict(schema)
    if reference := schema.pop("$ref", None):
        schema = _resolved(document, document["components"]["schemas"][reference.rpartition("/")[2]]) | schema
    for part in schema.pop("allOf", ()):
        schema = _resolved(document, part) | schema
    return schema


def _tightened(where, old, new):
    if "enum" in new and ("enum" not in old or any(value not in new["enum"] for value in old["enum"])):
        yield f"{where} takes fewer choices"
    if "pattern" in new and new["pattern"] != old.get("pattern"):
        yield f"{where} has a new pattern"
    for bound in (*LOWER_BOUNDS, *UPPER_BOUNDS):
        sign = 1 if bound in LOWER_BOUNDS else -1
        if bound in new and (bound not in old or sign * new[bound] > sign * old[bound]):
            yield f"{where} has a tighter {bound}"
