"""What each kind of destination is sent, and how."""

from collections.abc import Mapping

from evenside.models.webhooks import Webhook
from evenside.webhooks.formats.base import Format
from evenside.webhooks.formats.chats import Mattermost, Slack
from evenside.webhooks.formats.discord import Discord
from evenside.webhooks.formats.signed import SignedJson

FORMATS: Mapping[str, Format] = {
    Webhook.Format.DISCORD: Discord(),
    Webhook.Format.SLACK: Slack(),
    Webhook.Format.MATTERMOST: Mattermost(),
    Webhook.Format.JSON: SignedJson(),
}
