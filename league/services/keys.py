"""API keys."""

from django.utils import timezone

from league.actors import Actor
from league.models import ApiKey, League
from league.services.changes import log_event, validate, writing
from league.tokens import hash_token, new_token

# Lets people and secret scanners recognise a key.
KEY_PREFIX = "evs_"


def create_api_key(league: League, actor: Actor, name: str, *, can_write: bool) -> tuple[ApiKey, str]:
    """The stored key and its secret, which cannot be shown again."""
    secret = KEY_PREFIX + new_token()
    key = ApiKey(
        league=league, name=name, prefix=secret[:10], token_hash=hash_token(secret), can_write=can_write
    )
    key.made_by_id = actor.answerable_id
    with writing(league):
        validate(key)
        key.save()
        log_event(league, actor, "key.created", key, after={"can_write": can_write}, organizers_only=True)
    return key, secret


def revoke_api_key(key: ApiKey, actor: Actor) -> None:
    with writing(key.league):
        if ApiKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now()):
            log_event(key.league, actor, "key.revoked", key, organizers_only=True)
