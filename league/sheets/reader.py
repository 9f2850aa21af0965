"""Games from a file."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime

from league.errors import Refusal
from league.results import GameResult, TeamResult, checked
from league.sheets.table import read_table


@dataclass(frozen=True)
class Choices:
    high_score_wins: bool = True
    skip_bad_rows: bool = False
    today: date | None = None


@dataclass(frozen=True)
class Sheet:
    games: list[GameResult]
    lines: list[int]
    stat_names: tuple[str, ...]
    notices: tuple[str, ...]


def read_games(data: bytes, choices: Choices = Choices()) -> Sheet:  # noqa: B008
    table = read_table(data)
    if table.header[:6] != ("game", "played_at", "team", "player", "rank", "score"):
        raise Refusal("This is not a games file.")
    ids, dates, sides, players = table.columns[:4]
    ranks, scores = table.numbers(4), table.numbers(5)
    stats = {table.header[c]: table.numbers(c) for c in range(6, len(table.header))}
    grouped: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, game in enumerate(ids):
        grouped[game][sides[row]].append(row)
    games, lines = [], []
    for by_side in grouped.values():
        teams = tuple(
            TeamResult(
                tuple(players[r] for r in rows),
                int(ranks[rows[0]] or 0) or None,
                scores[rows[0]],
                tuple({n: v for n, c in stats.items() if (v := c[r]) is not None} for r in rows if stats),
            )
            for rows in by_side.values()
        )
        first = next(iter(by_side.values()))[0]
        text = dates[first]
        when = (datetime if "T" in text else date).fromisoformat(text) if text else None
        games.append(checked(GameResult(teams, when), high_score_wins=choices.high_score_wins))
        lines.append(table.lines[first])
    return Sheet(games, lines, tuple(stats), ())
