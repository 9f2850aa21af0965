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


class Numbers(dict[str, int]):
    """Numbers players as they appear, working out each spelling only once."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._by_key: dict[str, int] = {}

    def __missing__(self, name: str) -> int:
        number = self[name] = self._by_key.setdefault(name_key(name), len(self.names))
        if number == len(self.names):
            self.names.append(name)
        return number

    def match(self, game: GameResult, high_score_wins: bool = True) -> Match:
        sides = tuple(
            Side(
                tuple(map(self.__getitem__, team.players)),
                team.rank or 1,
                oriented(team.score, high_score_wins),
                team.stats,
            )
            for team in game.teams
        )
        return Match(sides, day_number(game.played_at))


def to_matches(games: Iterable[GameResult], *, high_score_wins: bool = True) -> tuple[list[str], list[Match]]:
    """The names in order of first appearance, and the games with each player as an index into them."""
    numbers = Numbers()
    matches = [numbers.match(game, high_score_wins) for game in games]
    return numbers.names, matches
