"""The group's consensus on its players, as it stood at any time."""

from collections.abc import Collection
from datetime import date, datetime
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from league.models import Mode


class News(NamedTuple):
    """The scores that changed at one moment."""

    at: datetime
    day: date
    scores: dict[int, float]


def news_after(mode: Mode, moment: datetime | None) -> list[News]:
    rows = mode.consensus.filter(at__gt=moment) if moment else mode.consensus.all()
    return [
        News(at, day, {player: score for _, _, player, score in group})
        for (at, day), group in groupby(rows.values_list("at", "day", "player", "score"), itemgetter(0, 1))
    ]


def consensus_of(
    mode: Mode, players: Collection[int] | None = None, until: datetime | None = None
) -> dict[int, float]:
    """The latest score of those who have one. Left out, of everyone and as of now."""
    rows = mode.consensus.filter(at__lte=until) if until else mode.consensus.all()
    rows = rows if players is None else rows.filter(player__in=players)
    return {player: score for player, score in dict(rows.values_list("player", "score")).items() if score}
