"""Who is calling, what they may do, and how often."""

from typing import Any

from django.conf import settings
from rest_framework import authentication, exceptions, permissions, throttling
from rest_framework.request import Request

from evenside.hosting.rates import count_request, seconds_left
from league.models import ApiKey, League
from league.queries import row_with
from league.tokens import hash_token


class KeyAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, ApiKey] | None:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() != "bearer":
            return None
        key = row_with(ApiKey, token_hash=hash_token(secret.strip()))
        league = row_with(League, id=key.league_id) if key and not key.revoked_at else None
        if not (key and league):
            raise exceptions.AuthenticationFailed("This key is unknown or has been revoked.", "bad_key")
        key.league = league
        return None, key

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class KeyPermission(permissions.BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        key = request.auth
        if not isinstance(key, ApiKey):
            raise exceptions.NotAuthenticated("Send a key, as “Authorization: Bearer KEY”.", "no_key")
        # The same answer whether or not the other league exists.
        if key.league.slug != view.kwargs["slug"]:
            raise exceptions.PermissionDenied("This key belongs to another league.", "wrong_league")
        if request.method not in permissions.SAFE_METHODS and not key.can_write:
            raise exceptions.PermissionDenied("This key can only read.", "read_only_key")
        return True


class KeyThrottle(throttling.BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        if not isinstance(request.auth, ApiKey):
            return True
        return count_request(request.auth.token_hash, 60) <= settings.API_REQUESTS_A_MINUTE

    def wait(self) -> float:
        return seconds_left(60)
