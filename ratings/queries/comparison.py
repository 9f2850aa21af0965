"""Which rating suits a mode: its own history through every system."""

from dataclasses import asdict
from typing import Any

from league.models import Mode
from league.queries.games import Position, position_of, read_history
from league.work.jobs import Progress
from league.work.kept import KeptReport, kept_report
from ratings.queries.constants import settings_in
from ratings.queries.ladders import new_replay, replay_version
from ratings.replay import to_match
from ratings.systems.base import Match, RatingSystem
from ratings.systems.registry import DEFAULT_SYSTEM, create_system

COMPARISON = "ratings.comparison"


def comparison_report(mode: Mode) -> KeptReport:
    return kept_report(mode.league, COMPARISON, {"mode": mode.pk}, replay_version(mode))


def compare_systems(mode: Mode, progress: Progress = lambda share: None) -> dict[str, Any]:
    """A `Comparison` as JSON data. Each system has a ladder's constants, starts, seasons and opinions."""
    from ratings.systems.evaluation.comparison import compare

    settings, calendar = settings_in(mode), new_replay(mode, DEFAULT_SYSTEM, {})
    matches: list[Match] = []
    openings: list[tuple[list[dict[int, float]], list[float], list[int], Position]] = []
    seen: set[int] = set()
    for chunk in read_history(mode.games.counted()):
        for game, teams in chunk:
            heard = [
                {player: score for player, score in news.scores.items() if player in seen}
                for news in calendar.news_by(game.sort_time)
            ]
            newcomers = [player for team in teams for player in team.players if player not in seen]
            seen.update(newcomers)
            matches.append(to_match(mode, game, teams))
            openings.append((heard, calendar.widenings_by(game.day), newcomers, position_of(game)))
            calendar.last_day = max(game.day, calendar.last_day or game.day)
        progress(0)

    def prepare(system: RatingSystem[Any], game: int) -> None:
        heard, widenings, newcomers, position = openings[game]
        for scores in heard:
            system.hear(scores)
        for widening in widenings:
            system.widen(widening)
        calendar.starter(system, newcomers, position)

    return asdict(
        compare(
            matches,
            build=lambda name: create_system(name, settings[name]),
            prepare=prepare,
            progress=lambda done, total: progress(done / total),
        )
    )
