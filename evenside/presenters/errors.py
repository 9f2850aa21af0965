"""One shape for every error: {"message": ..., "errors": [{"code", "field", "message"}]}."""

from typing import Any


def problem(code: str, message: str, field: str | None = None) -> dict[str, Any]:
    # A message may quote the request, and JSON allows text that UTF-8 cannot hold.
    return {"code": code, "field": field and _encodable(field), "message": _encodable(message)}


def error_body(*problems: dict[str, Any]) -> dict[str, Any]:
    return {"message": problems[0]["message"], "errors": list(problems)}


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
