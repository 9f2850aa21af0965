"""One run of a duty's requests to Discord: obeying its limits, and noting what it refuses."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from evenside.models.discord import BotDuty, BotItem
from evenside.webhooks.client import Answer
from evenside.webhooks.discord_api import call_as_bot
from league.work.leases import HeldLease

# So that servers take turns at the threads.
MOST_REQUESTS = 100
# An id's upper bits are the milliseconds since then.
DISCORD_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)
CLOCK_DRIFT = timedelta(minutes=5)
NO_ANSWER = "answer"
# Discord's error codes that more than one duty meets.
UNKNOWN_CHANNEL, UNKNOWN_MEMBER = 10003, 10007
# Of a channel or a role.
MAX_NAME = 100
# By the kind of request, what it does and what it takes.
NEEDS = {
    "message": ("write in that channel", "View Channel and Send Messages there"),
    "channels": ("make or remove voice channels", "Manage Channels"),
    "move": ("move players", "Move Members, and View Channel and Connect in both channels"),
    "roles": ("make, rename or remove roles", "Manage Roles"),
    "give": ("give or take a tier's role", "Manage Roles, and its own role above the tiers' in the list"),
}


class Later(Exception):
    """The run stops here, and the next goes on from what has been stored."""


class Bot:
    def __init__(self, duty: BotDuty, lease: HeldLease) -> None:
        self.duty, self.lease = duty, lease
        self.guild = ["guilds", duty.guild_id]
        self.last = Answer(200, "")
        # The kinds of request that were refused in this run, and are not made again in it.
        self.refused: set[str] = set()
        self._requests = 0

    def ask(
        self, kind: str, method: str, path: Sequence[str], body: Any = None, *, expect: Collection[int] = ()
    ) -> Answer | None:
        """None if it is refused. `expect` has the error codes that the caller deals with."""
        if kind in self.refused:
            return None
        if self.last.wait or self._requests >= MOST_REQUESTS:
            raise Later
        self.lease.keep_alive()
        self._requests += 1
        answer, problems = call_as_bot(method, path, body), self.duty.problems
        problems.pop(NO_ANSWER, None)
        if answer.get("code") in expect:
            return answer
        self.last = answer
        if answer.may_pass:
            problems |= {} if answer.status == 429 else {NO_ANSWER: f"{answer.summary} The bot keeps trying."}
            raise Later
        if not answer.is_ok:
            self.refuse(kind, _explained(kind, answer))
            return None
        # Looking takes fewer permissions than doing.
        if method != "GET":
            problems.pop(kind, None)
        return answer

    def refuse(self, kind: str, why: str) -> None:
        self.refused.add(kind)
        self.duty.problems[kind] = why

    def item(self, key: str, name: str = "") -> BotItem:
        self.lease.keep_alive()
        return self.duty.items.get_or_create(key=key, defaults={"name": name})[0]

    def make(self, item: BotItem, kind: str, body: Mapping[str, Any]) -> bool:
        """One of the server's "channels" or "roles", unless it is there. Whether it now is."""
        if item.discord_id or kind in self.refused:
            return bool(item.discord_id)
        if (strays := self._strays(item, kind)) is None:
            return False
        if not strays:
            item.unanswered += 1
            item.save()
            answer = self.ask(kind, "POST", [*self.guild, kind], {"name": item.name, **body})
            strays = [str(answer.get("id") or "")] if answer else [""]
        item.discord_id, item.unanswered = strays[0], item.unanswered - 1
        item.save()
        return bool(item.discord_id)

    def remove(self, item: BotItem, kind: str, path: Sequence[str], unknown: int) -> None:
        """With any twin that an unanswered request made. `unknown` is the code for one that has gone."""
        if (strays := self._strays(item, kind)) is None:
            return
        for each in filter(None, [*strays, item.discord_id]):
            if not self.ask(kind, "DELETE", [*path, each], expect=[unknown]):
                return
        item.delete()

    def _strays(self, item: BotItem, kind: str) -> list[str] | None:
        """Those of its name that are no older than the request, and that grant nothing."""
        if not item.unanswered:
            return []
        answer = self.ask(kind, "GET", [*self.guild, kind])
        if answer is None or not isinstance(answer.body, list):
            return None
        known = set(
            BotItem.objects.filter(duty__guild_id=self.duty.guild_id).values_list("discord_id", flat=True)
        )
        least = ((item.created_at - CLOCK_DRIFT - DISCORD_EPOCH) // timedelta(milliseconds=1)) << 22
        return [
            each["id"]
            for each in answer.body
            if each.get("name") == item.name and each.get("permissions", "0") == "0"
            if int(each["id"]) >= least and each["id"] not in known
        ]


def _explained(kind: str, answer: Answer) -> str:
    what, needs = NEEDS[kind]
    if answer.status == 401:
        return "Discord does not accept the bot's token. Whoever runs this site must set DISCORD_BOT_TOKEN."
    if answer.status == 403:
        return f"The bot may not {what}. It must be in the server, with {needs}. {answer.summary}"
    return f"The bot could not {what}. {answer.summary}"
