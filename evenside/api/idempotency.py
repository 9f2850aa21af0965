"""Making a POST safe to send again."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.models import Receipt
from league.errors import Conflict
from league.models import League
from league.services.changes import writing
from league.tokens import hash_token


def answer_once(league: League, request: Request, key: str, handle: Callable[[], Response]) -> Response:
    """The receipt and the change share a transaction, so there is never one without the other."""
    asked = [request.get_full_path(), request.headers.get("On-Behalf-Of"), request.data]
    request_hash = hash_token(json.dumps(asked, sort_keys=True, default=_fingerprint))
    with writing(league):
        if receipt := Receipt.objects.filter(league=league, key_hash=hash_token(key)).first():
            if receipt.request_hash != request_hash:
                message = "This Idempotency-Key was used for a different request."
                raise Conflict(message, code="idempotency_key_reused")
            return Response(
                json.loads(receipt.body or "null"), receipt.status, headers={"Idempotent-Replayed": "true"}
            )
        response = handle()
        Receipt.objects.create(
            league=league,
            key_hash=hash_token(key),
            request_hash=request_hash,
            status=response.status_code,
            body=JSONRenderer().render(_without_secret(response.data)).decode(),
        )
        return response


def _fingerprint(value: object) -> str:
    """An upload counts by its content, since next week's file has the same name."""
    if not isinstance(value, UploadedFile):
        return str(value)
    digest = hashlib.sha256()
    for chunk in value.chunks():
        digest.update(chunk)
    value.seek(0)
    return digest.hexdigest()


def _without_secret(body: Any) -> Any:
    """Keys and links are stored only as hashes, and a receipt must not undo that."""
    return {**body, "secret": None} if isinstance(body, dict) and "secret" in body else body
