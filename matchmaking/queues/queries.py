"""Who waits in a queue, and where a player stands."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, Func, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils import timezone

from league.errors import Refusal, listed
from league.models import League, Player
from league.names import name_key
from matchmaking.lobbies.queries import live_seats
from matchmaking.models import Lobby, Queue, ReadyCheck, Seat, Ticket

# For so long a player is told why they lost their place.
TOLD_FOR = timedelta(hours=1)


@dataclass(frozen=True)
class Whereabouts:
    """A player has a ready check or a lobby, never both."""

    tickets: list[Ticket]
    ready_check: ReadyCheck | None
    lobby: Lobby | None
    dropped: Ticket | None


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


def busy_among(league: League, players: "list[int] | QuerySet[Ticket, int]") -> set[int]:
    """Those who are in a ready check or a live lobby."""
    called = open_tickets(league).filter(player__in=players).exclude(ready_check=None).order_by()
    return {
        *called.values_list("player", flat=True),
        *live_seats(league, players).values_list("player", flat=True),
    }


def free_parties(queue: Queue, now: datetime) -> list[list[Ticket]]:
    """Those who could play at once, longest waiting first."""
    waiting = waiting_in(queue).filter(expires_at__gt=now, is_asked=False)
    busy = busy_among(queue.league, waiting.order_by().values_list("player", flat=True))
    return [party for party in parties_of(waiting) if not any(each.player_id in busy for each in party)]


def checks_of(lobby: Lobby) -> QuerySet[ReadyCheck]:
    """The one that led to it, or to the first game of its contest."""
    lobbies = Lobby.objects.filter(Q(contest=lobby.contest_id) if lobby.contest_id else Q(pk=lobby.pk))
    return ReadyCheck.objects.filter(lobby__in=lobbies)


def tickets_of(lobby: Lobby) -> QuerySet[Ticket]:
    return Ticket.objects.filter(ready_check__in=checks_of(lobby))


def began_unasked(lobby: Lobby) -> bool:
    """With no ready check, for someone who has come back to the queue from another of its games."""
    if not lobby.queue_id:
        return False
    earlier = Ticket.objects.filter(
        queue=OuterRef("queue"),
        player=OuterRef("player"),
        outcome=Ticket.Outcome.MATCHED,
        pk__lt=OuterRef("pk"),
    )
    return tickets_of(lobby).filter(Exists(earlier), rejoins=True, queue__ready_seconds=0).exists()


def standing_of(player: Player) -> Whereabouts:
    league = player.league
    return Whereabouts(
        tickets=list(player.tickets.filter(ended_at=None).select_related("queue__league", "queue__mode")),
        ready_check=with_players(pending_checks(league).filter(tickets__player=player)).first(),
        lobby=league.lobbies.live().filter(seats__player=player).first(),
        dropped=lately_dropped(player),
    )


def lately_dropped(player: Player) -> Ticket | None:
    """Their latest ticket, if it ended a short while ago without their asking."""
    last = player.tickets.select_related("queue").last()
    unasked = (Ticket.Outcome.EXPIRED, Ticket.Outcome.MISSED, Ticket.Outcome.CLOSED, Ticket.Outcome.SUSPENDED)
    lately = last and last.ended_at and last.ended_at > timezone.now() - TOLD_FOR
    return last if last and lately and last.outcome in unasked else None


def has_queued(player: Player) -> bool:
    """Or is in a queue's game, as a substitute may be without a ticket."""
    seats = player.seats.filter(lobby__in=player.league.lobbies.unfinished().exclude(queue=None))
    return Player.objects.filter(Exists(player.tickets.all()) | Exists(seats), pk=player.pk).exists()


def standing_marks(league: League) -> dict[int, int]:
    """By player, a number that changes when their tickets or their unfinished games do."""
    seats = Seat.objects.filter(lobby__in=league.lobbies.unfinished())
    facts: list[tuple[Any, ...]] = [
        *seats.order_by().values_list("player", "lobby", "lobby__version", "lobby__status"),
        *open_tickets(league).order_by().values_list("player", "pk", "ready_check", "is_ready", "is_asked"),
    ]
    marks: dict[int, int] = defaultdict(int)
    for fact in facts:
        marks[fact[0]] ^= hash(fact)
    return marks
