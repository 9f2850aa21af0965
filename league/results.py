"""A game's result as plain data, and the rules that every result obeys, whichever door it came through."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import pairwise

from league.errors import Refusal
from league.names import name_key

MAX_TEAMS = 128
MAX_PLAYERS = 256
MAX_STATS = 64
MAX_RANK = 10_000
MAX_NUMBER = 1e12


@dataclass(frozen=True, slots=True)
class TeamResult:
    players: tuple[str, ...]
    rank: int | None = None
    score: float | None = None
    # Empty, or one mapping for each player. A stat that is absent is unknown, not zero.
    stats: tuple[Mapping[str, float], ...] = ()


@dataclass(frozen=True, slots=True)
class GameResult:
    teams: tuple[TeamResult, ...]
    # As precise as its source: a day, a clock time in the league's zone (naive), or an instant (aware).
    played_at: date | datetime | None = None
    map: str = ""
    notes: str = ""
    rated: bool = True

    @property
    def players(self) -> list[str]:
        """Team by team."""
        return [name for team in self.teams for name in team.players]

    @property
    def is_level(self) -> bool:
        return len({team.rank for team in self.teams}) == 1


def checked(game: GameResult, *, high_score_wins: bool = True) -> GameResult:
    """The game with every rank filled in, or a refusal that names what is wrong with it."""
    check_lineup([team.players for team in game.teams])
    for team in game.teams:
        _check_numbers(team)
    if all(team.rank is not None for team in game.teams):
        check_ranks_follow_scores(game.teams, high_score_wins)
        return game
    if any(team.rank is not None for team in game.teams):
        raise Refusal("Give a rank for every team, or for none.", code="missing_rank", field="teams")
    scores = [team.score for team in game.teams if team.score is not None]
    if len(scores) < len(game.teams):
        raise Refusal("Say who won: give every team a rank or a score.", code="missing_result", field="teams")
    ranks = ranks_from_scores(scores, high_score_wins=high_score_wins)
    teams = tuple(replace(team, rank=rank) for team, rank in zip(game.teams, ranks, strict=True))
    return replace(game, teams=teams)


def ranks_from_scores(scores: Sequence[float], *, high_score_wins: bool = True) -> list[int]:
    """Equal scores share a rank, and the next rank is skipped: 1, 1, 3."""
    best_first = sorted(scores, reverse=high_score_wins)
    return [best_first.index(score) + 1 for score in scores]


def check_size(teams: Sequence[Sequence[object]]) -> None:
    if len(teams) < 2:
        raise Refusal("A game needs at least two teams.", code="too_few_teams", field="teams")
    if len(teams) > MAX_TEAMS or sum(map(len, teams)) > MAX_PLAYERS:
        message = f"A game has at most {MAX_TEAMS} teams and {MAX_PLAYERS} players."
        raise Refusal(message, code="game_too_large", field="teams")


def check_lineup(teams: Sequence[Sequence[str]]) -> None:
    check_size(teams)
    team_of: dict[str, int] = {}
    for number, names in enumerate(teams, 1):
        if not names:
            raise Refusal(f"Team {number} has no players.", code="empty_team", field="teams")
        for name in names:
            key = name_key(name)
            if key in team_of:
                where = f"twice in team {number}" if team_of[key] == number else "on both sides"
                raise Refusal(f"{name} is {where}.", code="duplicate_player", field="teams")
            team_of[key] = number


def check_number(value: float, what: str, *, field: str = "teams") -> None:
    # The size comes first: an integer too large for a float makes isnan raise.
    if abs(value) > MAX_NUMBER or math.isnan(value):
        message = f"{what} must be an ordinary number, no larger than {MAX_NUMBER:,.0f}."
        raise Refusal(message, code="bad_number", field=field)


def _check_numbers(team: TeamResult) -> None:
    if team.rank is not None and not 1 <= team.rank <= MAX_RANK:
        raise Refusal(f"A rank runs from 1 (the winner) to {MAX_RANK:,}.", code="bad_rank", field="teams")
    if team.score is not None:
        check_number(team.score, "A score")
    for name, line in zip(team.players, team.stats, strict=bool(team.stats)):
        if len(line) > MAX_STATS:
            raise Refusal(f"A player has at most {MAX_STATS} stats.", code="too_many_stats", field="teams")
        for stat, value in line.items():
            check_number(value, f"{name}'s {stat}")


def check_ranks_follow_scores(teams: Sequence[TeamResult], high_score_wins: bool) -> None:
    """Level scores may still have a winner (a tie-break), but a better score never ranks level or lower."""
    sign = -1 if high_score_wins else 1
    scored = sorted(
        (sign * team.score, team.rank or 0, number)
        for number, team in enumerate(teams, 1)
        if team.score is not None
    )
    for (better, rank, number), (worse, next_rank, next_number) in pairwise(scored):
        if better < worse and rank >= next_rank:
            raise Refusal(
                f"The ranks contradict the scores: team {number} scored {sign * better:g} and team "
                f"{next_number} scored {sign * worse:g}, and the {'high' if high_score_wins else 'low'} "
                "score wins.",
                code="ranks_contradict_scores",
                field="teams",
            )
