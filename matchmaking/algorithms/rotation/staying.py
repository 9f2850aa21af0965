"""Teams that stay together all night, and take turns. They are known by their numbers."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple


class Meeting(NamedTuple):
    teams: tuple[int, int]
    # None for a draw, and while it is being played.
    winner: int | None = None


def in_line(free: Collection[int], past: Sequence[Meeting]) -> list[int]:
    """Whoever has waited longest comes first. Of two who came off together, the one who was on longer."""
    games = {team: [index for index, game in enumerate(past) if team in game.teams] for team in free}
    return sorted(free, key=lambda team: (games[team][-1:], -len(games[team][-2:]), games[team][-2:-1], team))


def by_rota(free: Collection[int], past: Sequence[Meeting]) -> tuple[int, int] | None:
    """Everyone plays as often, and meets everyone else as often."""
    line = in_line(free, past)
    played = Counter(team for game in past for team in game.teams)
    met = Counter(frozenset(game.teams) for game in past)
    return min(
        combinations(line, 2),
        key=lambda pair: (
            met[frozenset(pair)],
            played[pair[0]] + played[pair[1]],
            line.index(pair[0]) + line.index(pair[1]),
        ),
        default=None,
    )


def winner_stays(
    free: Collection[int], past: Sequence[Meeting], last: Meeting | None
) -> tuple[int, int] | None:
    """`last` is the court's own last game. After a draw, whoever was on longer goes off first."""
    line = in_line(free, past)
    if last and last.winner in line:
        line.insert(0, line.pop(line.index(last.winner)))
    elif last and len(drew := [team for team in line if team in last.teams]) == 2:
        longer, shorter = drew
        line = [*(team for team in line if team not in drew), shorter, longer]
    return (line[0], line[1]) if len(line) > 1 else None
