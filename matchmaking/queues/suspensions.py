"""Keeping a player out of the queues for a while: by an organizer's word, or for dodging ready checks."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import formats, timezone

from league.actors import EVENSIDE, Actor
from league.errors import Conflict, Refusal
from league.models import Player
from league.names import tidy
from league.services.changes import log_event, save_changes, writing
from matchmaking.models import Queue, Ticket
from matchmaking.queues.dropping import drop
from matchmaking.queues.queries import open_tickets

# Dodges count for this long, and no cooldown is longer.
REMEMBERED = timedelta(days=1)
LONGEST = timedelta(days=3660)


def suspend(player: Player, actor: Actor, until: datetime | None, reason: str | None = None) -> Player:
    """They leave every queue, and play out any game. An end that is None or past lifts it.

    With no `reason`, a suspension that goes on keeps its own.
    """
    now = timezone.now()
    if until and until > now + LONGEST:
        message = "A suspension lasts ten years at most. To keep someone out for good, put them out."
        raise Refusal(message, code="too_long", field="suspended_until")
    until = until if until and until > now else None
    with writing(player.league):
        player.refresh_from_db()
        was_suspended = player.is_suspended
        kept = player.suspension_reason if was_suspended else ""
        reason = (kept if reason is None else tidy(reason)) if until else ""
        changes = {"suspended_until": until, "suspension_reason": reason}
        if save_changes(player, changes)[1] and (until or was_suspended):
            action, after = ("player.suspended", changes) if until else ("player.suspension_lifted", {})
            log_event(player.league, actor, action, player, after=after, organizers_only=True)
        if until:
            drop(open_tickets(player.league).filter(player=player), actor, Ticket.Outcome.SUSPENDED)
    return player


def note_dodges(tickets: QuerySet[Ticket]) -> list[int]:
    """Before they are dropped. Someone whom a friend brought may not even know that they wait."""
    brought = Ticket.objects.filter(
        queue=OuterRef("queue"), party=OuterRef("party"), pk__lt=OuterRef("pk"), ended_at=None
    )
    dodges = dict(tickets.filter(~Exists(brought) | Q(is_ready=True)).values_list("pk", "player"))
    Ticket.objects.filter(pk__in=dodges).update(is_dodge=True)
    return list(dodges.values())


def cool_down(queue: Queue, players: Sequence[int]) -> None:
    """Anyone may be called away once, so the first dodge in a day is free. Call it while `writing`."""
    now = timezone.now()
    for player in queue.league.players.filter(pk__in=players if queue.dodge_minutes else ()):
        dodges = player.tickets.filter(is_dodge=True, ended_at__gt=now - REMEMBERED).count()
        until = now + min(timedelta(minutes=queue.dodge_minutes) * 2 ** min(dodges - 2, 11), REMEMBERED)
        if dodges > 1 and until > (player.suspended_until or now):
            suspend(player, EVENSIDE, until, f"Declined or missed {dodges} ready checks within a day")


def check_not_suspended(player: Player, actor: Actor) -> None:
    if player.is_suspended:
        told = player.suspension_reason if actor.may_act_for(player.pk) else ""
        message = f"{player.name} cannot queue {until_when(player)}" + (f": {told}" if told else ".")
        raise Conflict(message, code="suspended")


def until_when(player: Player) -> str:
    """Such as "for 5 more minutes", or "until Tue 5 Jan, 19:00"."""
    assert player.suspended_until
    minutes = -((timezone.now() - player.suspended_until) // timedelta(minutes=1))
    if minutes <= 90:
        return f"for {minutes} more minute{'s' * (minutes != 1)}"
    moment = player.suspended_until.astimezone(player.league.zone)
    return f"until {formats.date_format(moment, 'D j M Y, H:i' if minutes > 200_000 else 'D j M, H:i')}"
