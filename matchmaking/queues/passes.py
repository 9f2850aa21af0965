"""What the matcher makes of a queue as it stands. Nothing here writes, or waits for a lock."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.core.cache import caches
from django.utils import timezone

from league.queries.leagues import revision_of
from matchmaking.algorithms.queues import matcher
from matchmaking.models import Queue, Ticket
from matchmaking.queues.queries import busy_among, open_tickets, parties_of
from matchmaking.queues.roles import roles_in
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
HELD = Reason("larger_game", "Your place in a larger queue has come up, so you get no game here.")
AFTER_WARM_UP = Reason("after_warm_up", "There are enough for a game. It starts when a warm-up ends.")
ASKED = Reason("party_broke", "Someone in your party has gone. Join again to play without them, or leave.")
EXPIRED = Reason("expired", "This place has run out. Join again to keep waiting.")


def work_out_pass(queue: Queue) -> Pass:
    now, waiting = timezone.now(), queue.tickets.filter(ended_at=None)
    fields = ("pk", "player", "party", "joined_at", "expires_at", "ready_check", "is_asked", "keeps_place")
    rows = list(waiting.values_list(*fields, named=True))
    busy = busy_among(queue.league, waiting.order_by().values_list("player", flat=True))
    wanted = _wanted_by_larger(queue)
    resting = {row.party: HELD for row in rows if row.player in wanted}
    resting |= {row.party: BUSY for row in rows if row.player in busy}

    reasons, free, warming_up = {}, [], []
    for row in rows:
        if row.ready_check or row.is_asked or row.expires_at <= now:
            reasons[row.pk] = CALLED if row.ready_check else ASKED if row.is_asked else EXPIRED
        elif row.party in resting:
            reasons[row.pk] = resting[row.party]
            warming_up += [row] * (row.keeps_place and resting[row.party] is BUSY)
        else:
            free.append(row)

    games, waiting_for = _match(queue, free, now.timestamp())
    reasons |= waiting_for | {ticket: FOUND for game in games for ticket in game.tickets}
    if warming_up:
        # As if the warm-ups were over. Whoever would then play waits for them, and starts no other.
        left = [row for row in free if row.pk in waiting_for]
        later, waiting_for = _match(queue, left + warming_up, now.timestamp())
        reasons |= {row.pk: waiting_for.get(row.pk, AFTER_WARM_UP) for row in left}
        reasons |= {ticket: AFTER_WARM_UP for game in later for ticket in game.tickets}
    return Pass(games, reasons)


def why_waiting(queue: Queue) -> dict[int, Reason]:
    """By ticket id. One that has only just joined a long line is left out."""
    revision = revision_of(queue.league)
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
    reasons = reasons | {each.pk: ASKED for each in tickets if each.is_asked}
    return [Waiter(each, CALLED if each.ready_check_id else reasons.get(each.pk, NEW)) for each in tickets]


def _wanted_by_larger(queue: Queue) -> set[int]:
    """Those whose kept place in a larger queue has come up. Warm-ups would otherwise go on for ever."""
    here = queue.tickets.filter(ended_at=None).values("player")
    kept = open_tickets(queue.league).filter(keeps_place=True, player__in=here).exclude(queue=queue)
    waiters = with_reasons(
        [each for each in kept.select_related("queue") if each.queue.is_larger_than(queue)]
    )
    return {each.ticket.player_id for each in waiters if each.reason in (FOUND, AFTER_WARM_UP)}


def _match(queue: Queue, rows: Sequence[Any], now: float) -> tuple[list[FoundGame], dict[int, Reason]]:
    """And, by ticket id, why the others wait."""
    rules, ticket_of = queue.rules, {row.player: row.pk for row in rows}
    if rules.policy == "fill":
        rules = replace(rules, ease_newcomers=False, within_grades=False)
    roles = roles_in(queue, ticket_of)
    roles = roles if roles and roles.wish.must else None
    groups = {}
    for party in parties_of(rows):
        players: tuple[Any, ...] = tuple(row.player for row in party)
        willing = tuple(map(roles.willing, players)) if roles else ()
        groups[party[0].pk] = matcher.Ticket(party[0].pk, players, party[0].joined_at.timestamp(), willing)
    forecaster = load_forecaster(official_ladder(queue.mode), list(ticket_of))
    profiles = profiles_of(queue.mode, list(ticket_of)) if rules.within_grades else {}
    matching = matcher.match_queue(
        groups.values(),
        rules,
        forecaster.system,
        games_played=forecaster.games,
        now=now,
        grades={player: profile.grade for player, profile in profiles.items() if profile.grade},
        quotas=roles.wish.quotas if roles else None,
        # The same for as long as the same people wait, so that racing workers find the same games.
        seed=sum(groups),
    )
    games = [
        FoundGame([[ticket_of[player] for player in team] for team in game.teams], game.rule, game.eased)
        for game in matching.games
    ]
    return games, {
        ticket_of[player]: Reason(left.code, left.reason)
        for left in matching.waiting
        for player in groups[left.ticket].players
    }
