"""A league's fairness history, as plain data of bounded size.

A download that needs every row takes `series.game_points` and `players.player_figures` instead.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from matchmaking.analysis.fairness import series
from matchmaking.analysis.fairness.calibration import Calibration, calibrate
from matchmaking.analysis.fairness.partners import has_fixed_teams
from matchmaking.analysis.fairness.players import PlayerFigures, player_figures
from matchmaking.analysis.fairness.verdict import Verdict, judge
from matchmaking.analysis.records import GameRecord

# What a chart or table can show and still open at once on a phone.
MOST_ROWS = 500


@dataclass(frozen=True, slots=True)
class FairnessReport:
    verdict: Verdict
    # None without games.
    summary: series.Summary | None
    # The latest games and rounds. `periods` covers the whole history.
    games: tuple[series.GamePoint, ...]
    rounds: tuple[series.RoundPoint, ...]
    periods: tuple[series.Period, ...]
    origins: tuple[series.Origin, ...]
    calibration: Calibration
    player_count: int
    flagged_count: int
    # The flagged first, then the most active.
    players: tuple[PlayerFigures, ...]


def analyse_fairness(records: Sequence[GameRecord]) -> FairnessReport:
    """`records` are in played order."""
    points, calibration, players = series.game_points(records), calibrate(records), player_figures(records)
    many_sides = 2 * sum(len(record.teams) > 2 for record in records) > len(records)
    flagged = sum(bool(player.flags) for player in players)
    return FairnessReport(
        verdict=judge(points, calibration, style=_style(records), many_sides=many_sides, flagged=flagged),
        summary=series.summarise(points) if points else None,
        games=tuple(points[-MOST_ROWS:]),
        rounds=tuple(series.round_points(records, points)[-MOST_ROWS:]),
        periods=tuple(series.periods(points)),
        origins=tuple(series.by_origin(points)),
        calibration=calibration,
        player_count=len(players),
        flagged_count=flagged,
        players=tuple(players[:MOST_ROWS]),
    )


def _style(records: Sequence[GameRecord]) -> str:
    if 2 * sum(max(map(len, record.teams)) == 1 for record in records) > len(records):
        return "solo"
    return "fixed" if has_fixed_teams(records) else "picked"
