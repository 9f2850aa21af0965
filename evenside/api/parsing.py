from collections.abc import Iterable, Mapping
from typing import IO, Any

from rest_framework import exceptions, parsers
from rest_framework.utils import json


class BoundedJSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            text = stream.read().decode((parser_context or {}).get("encoding", "utf-8"))
            return json.loads(text, object_pairs_hook=_joined)
        except ValueError as error:
            raise exceptions.ParseError(f"JSON parse error - {error}") from None
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply.") from None


def _joined(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Python would keep only the last of two values for one key, such as two lines for one player."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        earlier = found.setdefault(key, value)
        if earlier is value:
            continue
        if isinstance(earlier, dict) and isinstance(value, dict):
            found[key] = _joined([*earlier.items(), *value.items()])
        elif earlier != value:
            raise ValueError(f"{key!a} is given twice, with different values")
    return found
