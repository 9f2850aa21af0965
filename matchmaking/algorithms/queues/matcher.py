"""One pass over a queue: the games to start now, and why everyone else still waits."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from matchmaking.algorithms.queues.pool import Pool
from matchmaking.algorithms.queues.quality import Candidate
from matchmaking.algorithms.queues.reasons import Waiting, explain_waiting
from matchmaking.algorithms.queues.roles import all_seated
from matchmaking.algorithms.queues.rules import QueueRules, Ticket
from matchmaking.algorithms.queues.search import around_each, at_random, good_games, in_order
from matchmaking.algorithms.queues.seekers import Seeker, to_seeker
from ratings.systems.base import RatingSystem

__all__ = ["Matching", "QueueGame", "QueueRules", "Ticket", "Waiting", "match_queue"]


@dataclass(frozen=True, slots=True)
class QueueGame:
    tickets: tuple[int, ...]
    # Players, in full teams with every party whole, level on the ratings that they were matched on.
    teams: tuple[tuple[int, ...], ...]
    # "fill", "quality", "longest_wait" or "newcomers".
    rule: str
    # At most 1, and without the allowance for waiting.
    quality: float
    # Whether a newcomer's eased rating was used, so that the true odds differ from what was matched on.
    eased: bool


@dataclass(frozen=True, slots=True)
class Matching:
    """Every ticket is in exactly one game or in `waiting`."""

    games: tuple[QueueGame, ...]
    waiting: tuple[Waiting, ...]


def match_queue(
    tickets: Iterable[Ticket],
    rules: QueueRules,
    system: RatingSystem[Any],
    *,
    games_played: Mapping[int, int],
    now: float,
    grades: Mapping[int, str] | None = None,
    quotas: Mapping[str, int] | None = None,
    seed: int = 0,
) -> Matching:
    """`games_played` counts this mode alone, and a player it leaves out has none. Nothing is changed.

    With `quotas` every team fills those roles, and every ticket says which seats its players will take.
    """
    usable, waiting = _screened(tickets, rules)
    graded = grades if grades and rules.within_grades else {}
    seekers = [to_seeker(ticket, rules, system, games_played, graded, now) for ticket in usable]
    if rules.policy == "fill":
        found = [("fill", game) for game in in_order(seekers, rules)]
    else:
        found = _by_skill(seekers, rules, random.Random(seed))
    games = tuple(
        QueueGame(
            tickets=tuple(seeker.ticket.id for seeker in game.members),
            teams=tuple(tuple(p for seeker in team for p in seeker.ticket.players) for team in game.teams),
            rule=rule,
            quality=game.quality,
            eased=rules.ease_newcomers and any(seeker.newcomer for seeker in game.members),
        )
        for rule, game in found
    )
    return Matching(games, (*waiting, *explain_waiting(_without(seekers, found), rules, quotas)))


def _screened(tickets: Iterable[Ticket], rules: QueueRules) -> tuple[list[Ticket], list[Waiting]]:
    """The tickets that can play, oldest first. One that cannot must not stop the queue for the others."""
    usable, waiting = [], []
    seen: set[int] = set()
    for ticket in sorted(tickets, key=lambda ticket: (ticket.joined_at, ticket.id)):
        if not 1 <= len(ticket.players) <= rules.team_size:
            reason = f"A party of {len(ticket.players)} does not fit a team of {rules.team_size}."
            waiting.append(Waiting(ticket.id, "bad_party_size", reason))
        elif len(set(ticket.players) - seen) < len(ticket.players):
            waiting.append(Waiting(ticket.id, "already_waiting", "Someone here is in this queue twice."))
        elif 0 in ticket.willing:
            who = (
                "Each of your party must say which roles they"
                if ticket.willing[1:]
                else "Say which roles you"
            )
            waiting.append(Waiting(ticket.id, "no_role", f"{who} will play."))
        elif not all_seated(ticket.willing):
            reason = "Your party's roles do not fit in one team. One of you must take another."
            waiting.append(Waiting(ticket.id, "party_roles_clash", reason))
        else:
            usable.append(ticket)
            seen.update(ticket.players)
    return usable, waiting


def _by_skill(
    seekers: Sequence[Seeker], rules: QueueRules, rng: random.Random
) -> list[tuple[str, Candidate]]:
    """The skill policy.

    1. Whoever has reached the longest wait gets the best game there is, before others take their opponents.
    2. Take the best set of good games found.
    3. Pair the newcomers left at random.

    With grades, each grade does this in turn, and players without a grade may join any. Only then do those
    past the longest wait look across grades.
    """
    found: list[tuple[str, Candidate]] = []
    grades = sorted({seeker.grade for seeker in seekers if seeker.grade})
    for grade in grades or [""]:
        pool = Pool(seeker for seeker in _without(seekers, found) if seeker.grade in (grade, None))
        found += _overdue(pool, rules)
        found += [("quality", game) for game in good_games(pool, rules)]
        if rules.pair_newcomers:
            found += [("newcomers", game) for game in at_random(pool.weakest_first(), rules, rng)]
    if grades:
        found += [("longest_wait", game) for _, game in _overdue(Pool(_without(seekers, found)), rules)]
    return found


def _overdue(pool: Pool, rules: QueueRules) -> list[tuple[str, Candidate]]:
    overdue = [seeker for seeker in pool.weakest_first() if 0 < rules.longest_wait <= seeker.waited]
    return [
        ("quality" if game.margin >= 0 else "longest_wait", game)
        for game in around_each(overdue, pool, rules)
    ]


def _without(seekers: Sequence[Seeker], found: Iterable[tuple[str, Candidate]]) -> list[Seeker]:
    playing = {seeker for _, game in found for seeker in game.members}
    return [seeker for seeker in seekers if seeker not in playing]
