"""Adding, changing, testing and removing a league's webhooks."""

from collections.abc import Sequence

from django.utils import timezone

from evenside.models.webhooks import Announcement, Webhook
from evenside.webhooks.addresses import check_address
from evenside.webhooks.announcements import TESTED
from evenside.webhooks.formats import FORMATS, discord
from evenside.webhooks.formats.signed import new_secret
from league.actors import Actor
from league.errors import Conflict, Refusal, listed
from league.models import Event, League
from league.services.changes import log_event, validate, writing

# Fewer than there are threads to send in.
MOST_WEBHOOKS = 10

Format = Webhook.Format


def checked_webhook(league: League, url: str, format: str = "", actions: Sequence[str] = ()) -> Webhook:
    """Not stored yet. It may ask the resolver, so hold no lock. Left out, the format is told by the host."""
    url = url.strip()
    format = format or _format_of(url)
    if format == Format.DISCORD:
        url = discord.address_of(*discord.read_address(url))
    webhook = Webhook(
        league=league, format=format, url=url, secret=new_secret() if format == Format.JSON else ""
    )
    validate(webhook, constraints=False)
    webhook.actions = _checked_actions(format, actions)
    if format != Format.DISCORD:
        check_address(url)
    return webhook


def add_webhook(webhook: Webhook, actor: Actor) -> Webhook:
    """It hears what happens from now on. A chat is greeted, which shows at once whether the address works."""
    league = webhook.league
    with writing(league):
        if league.webhooks.filter(url=webhook.url).exists():
            raise Conflict("This league already sends to that address.", code="webhook_exists", field="url")
        if league.webhooks.count() >= MOST_WEBHOOKS:
            raise Conflict(f"A league has at most {MOST_WEBHOOKS} webhooks.", code="too_many_webhooks")
        webhook.save()
        webhook.cursor = _log(webhook, actor, "webhook.added").pk
        webhook.save(update_fields=["cursor"])
        if webhook.format != Format.JSON:
            send_test(webhook, actor)
    return webhook


def first_in_discord(league: League) -> Webhook | None:
    return league.webhooks.filter(format=Format.DISCORD).first()


def set_discord_channel(league: League, actor: Actor, url: str) -> None:
    """In place of the league's first there, whose chosen events and waiting announcements it takes."""
    new = checked_webhook(league, url, Format.DISCORD)
    with writing(league):
        if not (webhook := first_in_discord(league)):
            add_webhook(new, actor)
            return
        league.webhooks.filter(url=new.url).exclude(pk=webhook.pk).delete()
        webhook.url, webhook.not_before = new.url, timezone.now()
        webhook.save(update_fields=["url", "not_before"])
        _log(webhook, actor, "webhook.changed")
        send_test(webhook, actor)


def choose_actions(webhook: Webhook, actor: Actor, actions: Sequence[str]) -> Webhook:
    actions = _checked_actions(webhook.format, actions)
    with writing(webhook.league):
        _reload(webhook)
        if actions != webhook.actions:
            webhook.actions = actions
            webhook.save(update_fields=["actions"])
            _log(webhook, actor, "webhook.changed")
    return webhook


def send_test(webhook: Webhook, actor: Actor) -> Announcement:
    """What waits for a retry is tried at once too, and so is a destination that had stopped."""
    with writing(webhook.league):
        _reload(webhook)
        waiting = webhook.announcements.filter(status=Announcement.Status.WAITING)
        waiting.update(due_at=timezone.now())
        if earlier := waiting.filter(event__action=TESTED).first():
            return earlier
        event = _log(webhook, actor, TESTED)
        if webhook.is_gone:
            webhook.is_gone, webhook.cursor = False, event.pk
            webhook.save(update_fields=["is_gone", "cursor"])
        return webhook.announcements.create(event=event)


def remove_webhook(webhook: Webhook, actor: Actor) -> None:
    with writing(webhook.league):
        if Webhook.objects.filter(pk=webhook.pk).delete()[0]:
            _log(webhook, actor, "webhook.removed")


def nouns_of(format: str) -> list[str]:
    return list(dict.fromkeys(action.partition(".")[0] for action in FORMATS[format].actions))


def _format_of(url: str) -> str:
    if discord.HOSTS.match(url):
        return Format.DISCORD
    return Format.SLACK if url.startswith("https://hooks.slack.com/") else Format.JSON


def _checked_actions(format: str, actions: Sequence[str]) -> list[str]:
    nouns = nouns_of(format)
    for action in actions:
        if action not in (*nouns, *FORMATS[format].actions):
            message = f"“{action[:50]}” is not sent in this format. It has events of {listed(nouns)}."
            raise Refusal(message, code="unknown_action", field="actions")
    return list(dict.fromkeys(actions))


def _reload(webhook: Webhook) -> None:
    try:
        webhook.refresh_from_db()
    except Webhook.DoesNotExist:
        raise Conflict("That webhook has been removed.", code="webhook_removed") from None


def _log(webhook: Webhook, actor: Actor, action: str) -> Event:
    return log_event(webhook.league, actor, action, webhook, organizers_only=True)
