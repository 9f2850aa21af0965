"""Who waits in a queue, and where a player stands."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain
from typing import TypeAlias

from django.db.models import Func, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils import timezone

from league.errors import Refusal, listed
from league.models import League, Player
from league.names import name_key
from matchmaking.models import Lobby, Queue, ReadyCheck, Seat, Ticket
from matchmaking.models.queues import LOBBY_MINUTES

PlayerIds: TypeAlias = "list[int] | QuerySet[Ticket, int]"


@dataclass(frozen=True)
class Standing:
    """A player has a ready check or a lobby, never both. Their tickets rest meanwhile."""

    tickets: list[Ticket]
    ready_check: ReadyCheck | None
    lobby: Lobby | None


def find_queue(league: League, wanted: str | None = None) -> Queue:
    """By name; if none is wanted, the league's only open queue."""
    queues = list(league.queues.select_related("mode"))
    found = [each for each in queues if (name_key(each.name) == name_key(wanted) if wanted else each.is_open)]
    if len(found) == 1:
        return found[0]
    names = listed((queue.name for queue in queues if queue.is_open), "or")
    message = f"Name a queue: {names}." if names else f"{league.name} has no open queue."
    raise Refusal(message, code="unknown_queue", field="queue")


def with_counts(queues: QuerySet[Queue]) -> QuerySet[Queue]:
    """Each says how many players are `waiting`."""
    waiting = Ticket.objects.filter(queue=OuterRef("pk"), ended_at=None).order_by()
    return queues.annotate(waiting=Subquery(waiting.values(count=Func("pk", function="COUNT"))))


def open_tickets(league: League) -> QuerySet[Ticket]:
    """Longest waiting first, with those in a ready check."""
    return Ticket.objects.filter(queue__league=league, ended_at=None)


def waiting_in(queue: Queue) -> QuerySet[Ticket]:
    """Longest waiting first, with those in a ready check."""
    return queue.tickets.filter(ended_at=None).select_related("player")


def parties_of(tickets: Iterable[Ticket]) -> list[list[Ticket]]:
    parties = defaultdict[str, list[Ticket]](list)
    for ticket in tickets:
        parties[ticket.party].append(ticket)
    return list(parties.values())


def with_players(checks: QuerySet[ReadyCheck]) -> QuerySet[ReadyCheck]:
    tickets = Prefetch("tickets", Ticket.objects.select_related("player"))
    return checks.select_related("queue__league", "queue__mode").prefetch_related(tickets)


def pending_checks(league: League) -> QuerySet[ReadyCheck]:
    return ReadyCheck.objects.filter(queue__league=league, status=ReadyCheck.Status.PENDING)


def live_lobbies(league: League) -> QuerySet[Lobby]:
    """Those being played: not ended, and with no report yet.

    Nothing cancels a lobby that an organizer made and forgot, so those stop counting after a while.
    """
    lately = timezone.now() - timedelta(minutes=LOBBY_MINUTES)
    return league.lobbies.filter(status__in=[Lobby.Status.OPEN, Lobby.Status.DRAFTING]).filter(
        Q(created_at__gt=lately) | Q(ready_check__isnull=False), report=None
    )


def playing_among(
    league: League, players: PlayerIds, lobbies: QuerySet[Lobby] | None = None
) -> dict[int, int]:
    """The live lobby of each player who has one. A draft's players have no seats yet."""
    live = live_lobbies(league) if lobbies is None else lobbies
    seats = Seat.objects.filter(player__in=players, lobby__in=live).order_by("lobby_id")
    drafts = live.filter(status=Lobby.Status.DRAFTING).values_list("pk", "draft__teams", "draft__available")
    drafted = {player: lobby for lobby, teams, rest in drafts for player in chain(*teams, rest)}
    wanted = set(players) if drafted else set()
    return dict(seats.values_list("player", "lobby")) | {
        each: drafted[each] for each in wanted & drafted.keys()
    }


def busy_among(league: League, players: PlayerIds) -> set[int]:
    """Those who are in a ready check or a live lobby."""
    called = open_tickets(league).filter(player__in=players, holds_player=True).order_by()
    return {*called.values_list("player", flat=True), *playing_among(league, players)}


def standing_of(player: Player) -> Standing:
    league = player.league
    return Standing(
        tickets=list(player.tickets.filter(ended_at=None).select_related("queue__league", "queue__mode")),
        ready_check=with_players(pending_checks(league).filter(tickets__player=player)).first(),
        lobby=league.lobbies.filter(pk__in=playing_among(league, [player.pk]).values()).first(),
    )


def lately_dropped(player: Player) -> Ticket | None:
    """Their latest ticket, if it ended a short while ago without their asking."""
    last = player.tickets.select_related("queue").last()
    unasked = (Ticket.Outcome.EXPIRED, Ticket.Outcome.MISSED, Ticket.Outcome.CLOSED)
    lately = last and last.ended_at and last.ended_at > timezone.now() - timedelta(hours=1)
    return last if last and lately and last.outcome in unasked else None
