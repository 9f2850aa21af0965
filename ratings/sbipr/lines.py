"""Stat lines as rows of numbers, NaN where a stat is unknown, and the cleaning of impossible ones."""

import base64
import math
import zlib
from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from league.stats import impossibility
from ratings.sbipr.recipe import Limit, Recipe
from ratings.systems.base import Match
from ratings.systems.pairs import win_share

Array = NDArray[np.float64]

# A player is judged on this many of their latest games, as in the paper.
WINDOW = 100
WINS_LIMIT = Limit("wins", ("games",))


def to_lines(recipe: Recipe, stats: Iterable[Mapping[str, float | None]]) -> Array:
    """A row for each mapping, and a column for each of `recipe.columns`. Other stats are ignored."""
    rows = [[line.get(name) for name in recipe.columns] for line in stats]
    return np.array(rows, dtype=float).reshape(len(rows), len(recipe.columns))


def to_data(line: Array) -> list[float | None]:
    return [None if math.isnan(value) else value for value in line.tolist()]


def compact(lines: Array) -> np.ndarray:
    """In half the memory where that loses nothing, as with counts. Widen them again before adding them up."""
    narrow = lines.astype(np.float32)
    return narrow if np.array_equal(narrow, lines, equal_nan=True) else lines


def pack_lines(lines: Array) -> str:
    """Exactly, as text. A player's thousands of numbers are ten times slower to store as JSON."""
    # Column by column, since many are unknown throughout and so pack to nothing.
    return base64.b64encode(zlib.compress(lines.T.astype("<f8").tobytes(), level=1)).decode()


def unpack_lines(recipe: Recipe, text: str) -> Array:
    return np.frombuffer(zlib.decompress(base64.b64decode(text)), "<f8").reshape(len(recipe.columns), -1).T


def impossible(recipe: Recipe, lines: Array) -> dict[int, str]:
    """The rows that cannot be true, each with the first reason why. An unknown stat breaks no limit."""
    reasons: dict[int, str] = {}
    names = list(recipe.columns)
    for row, column in np.argwhere(lines < 0).tolist():
        if names[column] not in recipe.may_be_negative:
            reasons.setdefault(row, f"negative {_words(names[column])} ({lines[row, column]:g})")
    for limit in (*recipe.limits, WINS_LIMIT):
        values = lines[:, recipe.columns[limit.stat]]
        most = math.prod(lines[:, recipe.columns[name]] for name in limit.at_most)
        for row in np.flatnonzero(values > most).tolist():
            bound = " × ".join(
                f"{_words(name)} ({lines[row, recipe.columns[name]]:g})" for name in limit.at_most
            )
            reasons.setdefault(row, f"more {_words(limit.stat)} ({values[row]:g}) than {bound}")
    if {"kills", "headshots"} <= recipe.columns.keys():
        kills, headshots = lines[:, recipe.columns["kills"]], lines[:, recipe.columns["headshots"]]
        for row in np.flatnonzero(headshots > np.maximum(kills, 0)).tolist():
            reasons.setdefault(row, impossibility({"kills": kills[row], "headshots": headshots[row]}))
    return dict(sorted(reasons.items()))


def match_lines(recipe: Recipe, match: Match) -> tuple[Array, dict[int, str]]:
    """A clean line for each player in lineup order, and the reason for each whose stats were left out.

    The result of a game is not in doubt, so such a line keeps it and loses only its stats.
    """
    headcount = sum(len(side.players) for side in match.sides)
    stats = []
    for team, side in enumerate(match.sides):
        result = {"games": 1, "wins": win_share(match, team), "opponents": headcount - len(side.players)}
        stats += [{**line, **result} for line in side.stats or [{}] * len(side.players)]
    lines = to_lines(recipe, stats)
    reasons = impossible(recipe, lines)
    # What no door would store today, whether or not the recipe has these stats.
    reasons |= {
        row: why for row, line in enumerate(stats) if row not in reasons and (why := impossibility(line))
    }
    for row in reasons:
        lines[row, len(recipe.columns) - len(recipe.stats) :] = np.nan
    return lines, reasons


def _words(name: str) -> str:
    return name.replace("_", " ")
