"""What the matcher makes of a queue as it stands. Nothing here writes, or waits for a lock."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.core.cache import caches
from django.utils import timezone

from league.models import League
from matchmaking.algorithms.queues import matcher
from matchmaking.models import Queue, Ticket
from matchmaking.queues.queries import busy_among
from ratings.queries.ladders import load_forecaster, official_ladder
from ratings.queries.profiles import profiles_of

# How long a pass stays good while the league does not change: only the clock can alter its answer.
PASS_SECONDS = 5
# In a longer line reasons may be that old even if it has changed, so that each join does not cost a pass.
LONG_LINE = 200


@dataclass(frozen=True)
class FoundGame:
    # Ticket ids.
    teams: list[list[int]]
    rule: str
    eased: bool

    @property
    def tickets(self) -> list[int]:
        return [ticket for team in self.teams for ticket in team]


@dataclass(frozen=True)
class Reason:
    code: str
    message: str


@dataclass(frozen=True)
class Pass:
    games: list[FoundGame]
    # By ticket id, for every ticket that has not ended.
    reasons: dict[int, Reason]


@dataclass(frozen=True)
class Waiter:
    ticket: Ticket
    reason: Reason


NEW = Reason("just_joined", "Looking for a game.")
FOUND = Reason("game_found", "A game has been found, and is about to start.")
CALLED = Reason("ready_check", "A game has been found. It starts when everyone is ready.")
BUSY = Reason("playing", "This place is kept while you, or someone in your party, is in another game.")
EXPIRED = Reason("expired", "This place has run out. Join again to keep waiting.")


def work_out_pass(queue: Queue) -> Pass:
    now, waiting = timezone.now(), queue.tickets.filter(ended_at=None)
    rows = list(waiting.values_list("pk", "player", "party", "joined_at", "expires_at", "ready_check"))
    busy = busy_among(queue.league, waiting.order_by().values_list("player", flat=True))
    resting = {party for _, player, party, *_ in rows if player in busy}

    reasons, ticket_of, joined = {}, {}, {}
    parties = defaultdict[str, list[int]](list)
    for ticket, player, party, joined_at, expires_at, check in rows:
        if check or party in resting or expires_at <= now:
            reasons[ticket] = CALLED if check else BUSY if party in resting else EXPIRED
        else:
            ticket_of[player], joined[party] = ticket, joined_at.timestamp()
            parties[party].append(player)
    groups = {
        ticket_of[players[0]]: matcher.Ticket(ticket_of[players[0]], tuple(players), joined[party])
        for party, players in parties.items()
    }

    matching = _match(queue, list(groups.values()), now.timestamp())
    games = [
        FoundGame([[ticket_of[player] for player in team] for team in game.teams], game.rule, game.eased)
        for game in matching.games
    ]
    reasons |= {ticket: FOUND for game in games for ticket in game.tickets}
    for left in matching.waiting:
        reasons |= {
            ticket_of[player]: Reason(left.code, left.reason) for player in groups[left.ticket].players
        }
    return Pass(games, reasons)


def why_waiting(queue: Queue) -> dict[int, Reason]:
    """By ticket id. One that has only just joined a long line is left out."""
    revision = League.objects.values_list("revision", flat=True).get(pk=queue.league_id)
    key = f"queue-reasons:{queue.pk}"
    seen, reasons = caches["process"].get(key, (None, {}))
    if seen != revision and len(reasons) <= LONG_LINE:
        reasons = work_out_pass(queue).reasons
        caches["process"].set(key, (revision, reasons), PASS_SECONDS)
    return reasons


def with_reasons(tickets: Sequence[Ticket]) -> list[Waiter]:
    reasons: dict[int, Reason] = {}
    for queue in {ticket.queue for ticket in tickets}:
        reasons |= why_waiting(queue)
    return [Waiter(each, CALLED if each.ready_check_id else reasons.get(each.pk, NEW)) for each in tickets]


def _match(queue: Queue, tickets: list[matcher.Ticket], now: float) -> matcher.Matching:
    rules, players = queue.rules, [player for ticket in tickets for player in ticket.players]
    if rules.policy == "fill":
        rules = replace(rules, ease_newcomers=False, within_grades=False)
    forecaster = load_forecaster(official_ladder(queue.mode), players)
    profiles = profiles_of(queue.mode, players) if rules.within_grades else {}
    return matcher.match_queue(
        tickets,
        rules,
        forecaster.system,
        games_played=forecaster.games,
        now=now,
        grades={player: profile.grade for player, profile in profiles.items() if profile.grade},
        # The same for as long as the same people wait, so that racing workers find the same games.
        seed=sum(ticket.id for ticket in tickets),
    )
