"""Events for programs, as JSON that is signed by the Standard Webhooks spec."""

import base64
import json
import secrets
from datetime import timedelta

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone
from requests import Request
from standardwebhooks import Webhook as Signer

from evenside import __version__
from evenside.models.references import players_in_json
from evenside.models.webhooks import Webhook
from evenside.webhooks.client import Answer, send
from evenside.webhooks.formats.base import Format, Post
from league.models import Event
from league.queries.players import player_names

# Any member could read each of these in the activity log.
_VERBS = {
    "queue": "joined left dropped_from party_broke",
    "ready_check": "started extended passed failed",
    "lobby": "created changed called reopened cancelled best_of_ended",
    "draft": "started picked left undone",
    "map": "banned chosen",
    "report": "made corrected disputed referred confirmed overruled withdrawn",
    "game": "recorded edited voided restored",
    "tier": "changed",
    "ratings": "caught_up",
    "night": "planned replanned opened called_off started round_started ended "
    "signed_up declined moved_up moved_down",
    "cup": "started questioned won",
    "season": "crowned recrowned",
}


def new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


class SignedJson(Format):
    actions = tuple(f"{noun}.{verb}" for noun, verbs in _VERBS.items() for verb in verbs.split())
    # A program that was away for longer reads the feed.
    stale_after = timedelta(days=1)

    def posts(self, event: Event) -> list[Post]:
        data = {
            "id": event.pk,
            "league": event.league.slug,
            **{name: getattr(event, name) for name in ("subject_id", "subject_name", "before", "after")},
            "names": player_names(event.league, players_in_json([event.before, event.after])),
        }
        return [{"type": event.action, "timestamp": event.at, "data": data}]

    def send(self, webhook: Webhook, event: Event, post: Post) -> Answer:
        # The same in a retry, by which the receiver knows it.
        message_id, now = f"msg_{webhook.pk}_{event.pk}", timezone.now()
        body = json.dumps(post, cls=DjangoJSONEncoder)
        headers = {
            "Content-Type": "application/json",
            "User-Agent": f"Evenside/{__version__}",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Signer(webhook.secret).sign(message_id, now, body),
        }
        return send(Request("POST", webhook.url, headers, data=body.encode()), webhook.host[:100])

    def is_gone(self, answer: Answer) -> bool:
        return answer.status == 410
