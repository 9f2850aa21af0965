"""Runs of results. Every function takes a player's results newest first."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby, takewhile

from league.results import ResultWord
from ratings.queries.results import Result


@dataclass(frozen=True)
class Run:
    games: int
    first_game: int
    first_day: date
    last_game: int
    last_day: date


@dataclass(frozen=True)
class Streak:
    """The latest result, and how many like it came in a row."""

    outcome: ResultWord
    games: int


def current_streak(results: Sequence[Result]) -> Streak:
    latest = results[0].outcome
    return Streak(latest, len(list(takewhile(lambda result: result.outcome == latest, results))))


def longest_run(results: Sequence[Result], outcomes: Collection[ResultWord]) -> Run | None:
    """Of equal runs, the first keeps the record."""
    groups = groupby(reversed(results), lambda result: result.outcome in outcomes)
    run = max((list(group) for is_wanted, group in groups if is_wanted), key=len, default=None)
    return Run(len(run), run[0].game, run[0].day, run[-1].game, run[-1].day) if run else None
