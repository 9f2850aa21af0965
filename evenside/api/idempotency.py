"""Making a POST safe to send again."""

import hashlib
import json
from contextlib import ExitStack

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponseBase
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from evenside.models import Receipt
from league.errors import Conflict
from league.models import ApiKey
from league.queries import row_with
from league.services.changes import before_first_write, writing
from league.tokens import hash_token


class AnsweredBefore(Exception):
    def __init__(self, receipt: Receipt) -> None:
        body = json.loads(receipt.body or "null")
        self.response = Response(body, receipt.status, headers={"Idempotent-Replayed": "true"})


class Once:
    """The receipt and the change share a transaction, so there is never one without the other.

    That transaction begins with the request's first write, and so holds nobody up during a search.
    """

    def __init__(self, sender: ApiKey, request: Request, key: str, until_answered: ExitStack) -> None:
        asked = [request.get_full_path(), request.headers.get("On-Behalf-Of"), request.data]
        request_hash = hash_token(json.dumps(asked, sort_keys=True, default=_fingerprint))
        # Programs choose their keys without knowing of each other, so two may choose the same.
        key_hash = hash_token(sender.token_hash + hash_token(key))
        self._receipt = Receipt(league=sender.league, key_hash=key_hash, request_hash=request_hash)
        self._until_answered = until_answered
        self.check_new()
        until_answered.enter_context(before_first_write(self._lock))

    def keep(self, response: HttpResponseBase) -> None:
        """A refusal does not use the key up."""
        if (
            isinstance(response, Response)
            and response.status_code < 400
            and "Idempotent-Replayed" not in response
        ):
            self._receipt.status = response.status_code
            self._receipt.body = _body_of(response)
            # A request that wrote nothing took no lock, so its twin may have been quicker.
            Receipt.objects.bulk_create([self._receipt], ignore_conflicts=True)

    def complete(self, response: Response) -> None:
        """With an answer that was built after the transaction."""
        ours = self._receipt
        Receipt.objects.filter(league__slug=ours.league.slug, key_hash=ours.key_hash).update(
            body=_body_of(response)
        )

    def check_new(self) -> None:
        ours = self._receipt
        if earlier := row_with(Receipt, league_id=ours.league_id, key_hash=ours.key_hash):
            if earlier.request_hash != ours.request_hash:
                raise Conflict(
                    "This Idempotency-Key was used for a different request.", code="idempotency_key_reused"
                )
            raise AnsweredBefore(earlier)

    def _lock(self) -> None:
        self._until_answered.enter_context(writing(self._receipt.league))
        self.check_new()


def _fingerprint(value: object) -> str:
    """An upload counts by its content, since next week's file has the same name."""
    if not isinstance(value, UploadedFile):
        return str(value)
    digest = hashlib.sha256()
    for chunk in value.chunks():
        digest.update(chunk)
    value.seek(0)
    return digest.hexdigest()


def _body_of(response: Response) -> str:
    """Keys and links are stored only as hashes, and a receipt must not undo that."""
    body = response.data
    body = {**body, "secret": None} if isinstance(body, dict) and "secret" in body else body
    return JSONRenderer().render(body).decode()
