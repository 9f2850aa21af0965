"""Learning from Discord who a visitor is. Its token is used twice and forgotten."""

from dataclasses import dataclass
from urllib.parse import urlencode, urljoin

from django.conf import settings

from evenside.webhooks.client import Answer
from evenside.webhooks.discord_api import call
from league.errors import Refusal


@dataclass(frozen=True)
class Visitor:
    discord_id: str
    names: list[str]
    servers: list[str]


def is_offered() -> bool:
    return bool(settings.DISCORD_APPLICATION_ID and settings.DISCORD_CLIENT_SECRET)


def authorize_url(**query: str) -> str:
    query = {"client_id": settings.DISCORD_APPLICATION_ID, **query}
    return urljoin(settings.DISCORD_API_URL or "https://discord.com", f"/oauth2/authorize?{urlencode(query)}")


def login_url(return_to: str, state: str) -> str:
    return authorize_url(response_type="code", scope="identify guilds", redirect_uri=return_to, state=state)


def who_is(code: str, return_to: str) -> Visitor:
    form = {"grant_type": "authorization_code", "code": code, "redirect_uri": return_to}
    form |= {"client_id": settings.DISCORD_APPLICATION_ID, "client_secret": settings.DISCORD_CLIENT_SECRET}
    bearer = f"Bearer {_heard(call('POST', ['oauth2', 'token'], form=form), dict).get('access_token')}"
    user = _heard(call("GET", ["users", "@me"], authorization=bearer), dict)
    servers = _heard(call("GET", ["users", "@me", "guilds"], authorization=bearer), list)
    names = [name for name in (user.get("global_name"), user.get("username")) if name]
    return Visitor(user.body["id"], names, [server["id"] for server in servers.body])


def _heard(answer: Answer, shape: type) -> Answer:
    if not (answer.is_ok and isinstance(answer.body, shape)):
        raise Refusal(f"{answer.summary} You are not logged in. Try again.", code="login_failed")
    return answer
