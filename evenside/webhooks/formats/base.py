from abc import ABC, abstractmethod
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from evenside.models.webhooks import Webhook
from evenside.presenters.discord.messages import Message
from evenside.webhooks.announcements import ANNOUNCERS, has_its_ratings, message_for
from evenside.webhooks.client import Answer
from league.models import Event, League

Post = dict[str, Any]


class Format(ABC):
    # Those that it can be sent. No other event ever leaves.
    actions: Collection[str]
    stale_after: timedelta

    def is_ready(self, event: Event) -> bool:
        return True

    @abstractmethod
    def posts(self, event: Event) -> list[Post]:
        """No post if it is no longer news."""

    @abstractmethod
    def send(self, webhook: Webhook, event: Event, post: Post) -> Answer: ...

    @abstractmethod
    def is_gone(self, answer: Answer) -> bool:
        """Whether the other side has said that it wants nothing more."""


class Chat(Format):
    actions = ANNOUNCERS.keys()
    # Older news would only puzzle a channel.
    stale_after = timedelta(hours=6)

    def is_ready(self, event: Event) -> bool:
        return has_its_ratings(event)

    def posts(self, event: Event) -> list[Post]:
        message = message_for(event)
        return self.written(message, event.league) if message else []

    @abstractmethod
    def written(self, message: Message, league: League) -> list[Post]: ...
