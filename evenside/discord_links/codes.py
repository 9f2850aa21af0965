"""One-time codes, which carry what a page knows about someone over to Discord."""

from datetime import timedelta

from django.utils import timezone

from evenside.models.discord import DiscordCode
from league.errors import Refusal
from league.models import League, User
from league.tokens import hash_token, new_token

CODE_LIFETIME = timedelta(minutes=15)


def issue_code(league: League, user: User | None = None) -> str:
    """It replaces the last one that was made for the same thing."""
    code, now = new_token(), timezone.now()
    DiscordCode.objects.filter(league=league, user=user).delete()
    DiscordCode.objects.create(
        league=league, user=user, code_hash=hash_token(code), expires_at=now + CODE_LIFETIME
    )
    return code


def find_code(code: str, *, personal: bool) -> DiscordCode:
    live = DiscordCode.objects.filter(expires_at__gt=timezone.now(), user__isnull=not personal)
    if found := live.filter(code_hash=hash_token(code.strip())).first():
        return found
    raise _spent()


def spend_code(code: DiscordCode) -> None:
    """Call it in the transaction that does what the code is for."""
    deleted, _ = DiscordCode.objects.filter(pk=code.pk).delete()
    if not deleted:
        raise _spent()


def _spent() -> Refusal:
    return Refusal("That code is wrong, used or expired. Make a new one.", code="bad_code", field="code")
