"""A league's fairness history, as plain data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from matchmaking.analysis.fairness import series
from matchmaking.analysis.fairness.calibration import Calibration, calibrate
from matchmaking.analysis.fairness.hindsight import Estimate, look_back
from matchmaking.analysis.fairness.partners import has_fixed_teams
from matchmaking.analysis.fairness.players import PlayerFigures, player_figures
from matchmaking.analysis.fairness.verdict import Verdict, judge
from matchmaking.analysis.records import GameRecord


@dataclass(frozen=True, slots=True)
class Overview:
    """Of bounded size, however long the history."""

    verdict: Verdict
    # "picked" where teams are made for each game, "fixed" for clubs, or "solo" for no teams.
    style: str
    # Whether most games have more than two teams.
    many_sides: bool
    # These and the summary are None without games. The first two are the stronger side's true chance,
    # averaged over the games: as they were played, and had the teams been drawn by lot.
    true_favourite: Estimate | None
    random_favourite: Estimate | None
    true_even_share: float | None
    summary: series.Summary | None
    periods: tuple[series.Period, ...]
    origins: tuple[series.Origin, ...]
    calibration: Calibration
    player_count: int
    flagged_count: int


@dataclass(frozen=True, slots=True)
class FairnessReport(Overview):
    games: tuple[series.GamePoint, ...]
    rounds: tuple[series.RoundPoint, ...]
    # The flagged first, then the most active.
    players: tuple[PlayerFigures, ...]


def analyse_fairness(
    records: Sequence[GameRecord],
    progress: Callable[[float], None] = lambda share: None,
    *,
    consensus: Mapping[int, float] | None = None,
) -> FairnessReport:
    """`records` are in played order."""
    points, calibration, style = series.game_points(records), calibrate(records), _style(records)
    progress(0.3)
    players = player_figures(records)
    progress(0.7)
    hindsight = (
        look_back(records, consensus or {}, lambda share: progress(0.7 + 0.3 * share)) if records else None
    )
    many_sides = 2 * sum(len(record.teams) > 2 for record in records) > len(records)
    flagged = sum(player.is_flagged for player in players)
    return FairnessReport(
        verdict=judge(
            points,
            calibration,
            hindsight,
            style=style,
            many_sides=many_sides,
            flagged=flagged,
            has_opinions=bool(consensus),
        ),
        true_favourite=hindsight.favourite if hindsight else None,
        random_favourite=hindsight.random_favourite if hindsight else None,
        true_even_share=hindsight.even_share if hindsight else None,
        style=style,
        many_sides=many_sides,
        summary=series.summarise(points) if points else None,
        periods=tuple(series.periods(points)),
        origins=tuple(series.by_origin(points)),
        calibration=calibration,
        player_count=len(players),
        flagged_count=flagged,
        games=tuple(points),
        rounds=tuple(series.round_points(records, points)),
        players=tuple(players),
    )


def _style(records: Sequence[GameRecord]) -> str:
    if 2 * sum(max(map(len, record.teams)) == 1 for record in records) > len(records):
        return "solo"
    return "fixed" if has_fixed_teams(records) else "picked"
