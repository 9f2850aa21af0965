"""A ticket as the matcher sees it, with ratings moved to one scale."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from matchmaking.algorithms.queues.rules import QueueRules, Ticket
from ratings.systems.base import RatingSystem
from ratings.systems.transfer import NEWCOMER_GAMES, eased_mean

# Tickets of one kind can take each other's place in a game.
Kind = tuple[int, tuple[int, ...]]


@dataclass(slots=True, eq=False)
class Seeker:
    """Ratings are in starting sigmas from a newcomer's mean, and eased where the rules say so."""

    ticket: Ticket
    size: int
    total: float
    squares: float
    level: float
    variance: float
    waited: float
    rounds: int
    newcomer: bool
    top: bool
    grade: str | None

    @property
    def kind(self) -> Kind:
        return self.size, self.ticket.willing


def to_seeker(
    ticket: Ticket,
    rules: QueueRules,
    system: RatingSystem[Any],
    games: Mapping[int, int],
    grades: Mapping[int, str],
    now: float,
) -> Seeker:
    start, spread = system.scale
    total = squares = variance = 0.0
    newcomer = top = False
    for player in ticket.players:
        skill, played = system.skill(player), games.get(player, 0)
        new = played < NEWCOMER_GAMES
        mean = eased_mean(system, player, played) if new and rules.ease_newcomers else skill.mean
        level = (mean - start) / spread
        total += level
        squares += level**2
        variance += (skill.uncertainty / spread) ** 2
        newcomer |= new
        top |= skill.mean > start + rules.top_above * spread
    size, waited = len(ticket.players), max(now - ticket.joined_at, 0.0)
    # A party plays in its best member's grade, and A is the best.
    grade = min((grades[player] for player in ticket.players if player in grades), default=None)
    rounds = int(waited // rules.round_seconds)
    return Seeker(ticket, size, total, squares, total / size, variance, waited, rounds, newcomer, top, grade)


def longest_waiting_first(seeker: Seeker) -> tuple[float, int]:
    return seeker.ticket.joined_at, seeker.ticket.id
