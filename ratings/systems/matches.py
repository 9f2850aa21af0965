"""Turn results, which name their players, into matches, which number them."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time

from league.names import name_key
from league.results import GameResult
from ratings.systems.base import Match, Side

SECONDS_A_DAY = 86_400


def day_number(moment: date | datetime | None) -> float | None:
    if moment is None:
        return None
    if not isinstance(moment, datetime):
        moment = datetime.combine(moment, time())
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() / SECONDS_A_DAY


def oriented(score: float | None, high_score_wins: bool) -> float | None:
    return score if score is None or high_score_wins else -score


def to_matches(games: Iterable[GameResult], *, high_score_wins: bool = True) -> tuple[list[str], list[Match]]:
    """The names in order of first appearance, and the games with each player as an index into them."""
    names: list[str] = []
    numbers: dict[str, int] = {}

    def number(name: str) -> int:
        found = numbers.setdefault(name_key(name), len(names))
        if found == len(names):
            names.append(name)
        return found

    matches = []
    for game in games:
        sides = tuple(
            Side(
                tuple(map(number, team.players)),
                team.rank or 1,
                oriented(team.score, high_score_wins),
                team.stats,
            )
            for team in game.teams
        )
        matches.append(Match(sides, day_number(game.played_at)))
    return names, matches
