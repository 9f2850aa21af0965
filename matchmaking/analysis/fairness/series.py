"""Fairness game by game, and summed over periods, rounds and ways of making teams."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import numpy as np

from matchmaking.analysis.records import GameRecord, favourite_chance
from ratings.sbipr.team import sbatr

# 45 to 55%, with room for rounding error.
EVEN_UP_TO = 0.55 + 1e-9
# An upset's winner had at most this share of an equal chance: 35% with two teams.
UPSET_SHARE = 0.7
# A blowout's margin is over half the higher score, as in 13 to 6, and at least this, so that 2 to 0 is not.
BLOWOUT_MARGIN = 3
# Shorter stretches make a chart of shares jump about by luck alone.
MOST_PERIODS = 12
GAMES_IN_A_PERIOD = 20


@dataclass(frozen=True, slots=True)
class GamePoint:
    id: int
    number: int
    played_at: str | None
    origin: str
    round_id: int | None
    favourite: float
    best_favourite: float | None
    # The gap in SBATR between the strongest and weakest team.
    sbgf: float
    # Between first and second place.
    margin: float | None
    blowout: bool | None
    draw: bool
    upset: bool


@dataclass(frozen=True, slots=True)
class Summary:
    """Means over some games. A figure that none of them has is None."""

    games: int
    even_games: int
    even_share: float
    favourite: float
    sbgf: float
    draws: int
    upsets: int
    scored_games: int
    blowouts: int
    margin: float | None
    # Over the games whose best split is known: the odds as played, and as they could have been.
    compared_games: int
    compared_favourite: float | None
    best_favourite: float | None
    best_even_share: float | None


@dataclass(frozen=True, slots=True)
class Period:
    first_number: int
    last_number: int
    first_played_at: str | None
    last_played_at: str | None
    summary: Summary


@dataclass(frozen=True, slots=True)
class Origin:
    origin: str
    summary: Summary


@dataclass(frozen=True, slots=True)
class RoundPoint:
    round_id: int
    played_at: str | None
    games: int
    # The round's largest SBGF, and the game that had it.
    sbgmf: float
    worst_game: int
    mean_sbgf: float
    sbgf_variance: float
    # Best minus worst player in a game, averaged: mixing strong with weak makes SBGMF look good.
    spread: float


def game_points(records: Iterable[GameRecord]) -> list[GamePoint]:
    return [_point(record, number) for number, record in enumerate(records, 1)]


def _point(record: GameRecord, number: int) -> GamePoint:
    first, second, *_ = sorted(range(len(record.ranks)), key=record.ranks.__getitem__)
    draw = record.ranks[first] == record.ranks[second]
    strengths = [sbatr(team) for team in record.ratings]
    margin = blowout = None
    if (
        record.scores
        and (won := record.scores[first]) is not None
        and (lost := record.scores[second]) is not None
    ):
        margin = abs(won - lost)
        blowout = margin >= BLOWOUT_MARGIN and 2 * margin > max(abs(won), abs(lost))
    return GamePoint(
        id=record.id,
        number=number,
        played_at=record.played_at.isoformat() if record.played_at else None,
        origin=record.origin,
        round_id=record.round_id,
        favourite=favourite_chance(record.chances),
        best_favourite=_best_favourite(record),
        sbgf=max(strengths) - min(strengths),
        margin=margin,
        blowout=blowout,
        draw=draw,
        upset=not draw and record.chances[first] * len(record.teams) <= UPSET_SHARE,
    )


def _best_favourite(record: GameRecord) -> float | None:
    """The split that was played was possible too."""
    return min(map(favourite_chance, (record.best_chances, record.chances))) if record.best_chances else None


def summarise(points: Sequence[GamePoint]) -> Summary:
    """Needs at least one game."""
    even = sum(point.favourite <= EVEN_UP_TO for point in points)
    margins = [point.margin for point in points if point.margin is not None]
    best = [point.best_favourite for point in points if point.best_favourite is not None]
    return Summary(
        games=len(points),
        even_games=even,
        even_share=even / len(points),
        favourite=fmean([point.favourite for point in points]),
        sbgf=fmean([point.sbgf for point in points]),
        draws=sum(point.draw for point in points),
        upsets=sum(point.upset for point in points),
        scored_games=len(margins),
        blowouts=sum(point.blowout is True for point in points),
        margin=_mean(margins),
        compared_games=len(best),
        compared_favourite=_mean([point.favourite for point in points if point.best_favourite is not None]),
        best_favourite=_mean(best),
        best_even_share=_mean([chance <= EVEN_UP_TO for chance in best]),
    )


def periods(points: Sequence[GamePoint]) -> list[Period]:
    """The whole history in stretches of equally many games."""
    count = min(max(len(points) // GAMES_IN_A_PERIOD, 1), MOST_PERIODS)
    cuts = [len(points) * index // count for index in range(count + 1)]
    stretches = (points[start:end] for start, end in pairwise(cuts) if start < end)
    return [
        Period(s[0].number, s[-1].number, s[0].played_at, s[-1].played_at, summarise(s)) for s in stretches
    ]


def by_origin(points: Iterable[GamePoint]) -> list[Origin]:
    """The commonest first."""
    groups = defaultdict(list)
    for point in points:
        groups[point.origin].append(point)
    origins = [Origin(origin, summarise(group)) for origin, group in groups.items()]
    return sorted(origins, key=lambda origin: -origin.summary.games)


def round_points(records: Sequence[GameRecord], points: Sequence[GamePoint]) -> list[RoundPoint]:
    rounds = defaultdict(list)
    for record, point in zip(records, points, strict=True):
        if record.round_id is not None:
            spread = max(map(max, record.ratings)) - min(map(min, record.ratings))
            rounds[record.round_id].append((point, spread))
    found = []
    for round_id, games in rounds.items():
        gaps = [point.sbgf for point, _ in games]
        found.append(
            RoundPoint(
                round_id=round_id,
                played_at=games[0][0].played_at,
                games=len(games),
                sbgmf=max(gaps),
                worst_game=games[gaps.index(max(gaps))][0].id,
                mean_sbgf=fmean(gaps),
                sbgf_variance=float(np.var(gaps)),
                spread=fmean([spread for _, spread in games]),
            )
        )
    return found


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None
