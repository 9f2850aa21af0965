"""What a page or a command shows of one player's SBIPR."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress

import numpy as np

from ratings.sbipr.grades import grade
from ratings.sbipr.lines import Array
from ratings.sbipr.recipe import Recipe
from ratings.sbipr.scores import Scores


@dataclass(frozen=True, slots=True)
class Profile:
    """The mappings omit whatever is unknown. With nothing known, `sbipr` is None and `grade` is empty."""

    sbipr: float | None
    grade: str
    # From 0 to 100. Counter-Strike's are op, bp and whr.
    parts: dict[str, float]
    # In their own units. Counter-Strike's are kda, adr, wr, bp and whr.
    features: dict[str, float]
    # Over the latest games; `games` says how many.
    totals: dict[str, float]
    stats_used: tuple[str, ...]
    stats_missing: tuple[str, ...]
    # Why, for each of the player's lines that was left out.
    left_out: tuple[str, ...]


def build_profiles(
    recipe: Recipe, scores: Scores, totals: Array, left_out: Iterable[Sequence[str]]
) -> list[Profile]:
    @cache
    def used_and_missing(terms: bytes) -> tuple[tuple[str, ...], tuple[str, ...]]:
        used = recipe.stats_in(compress(recipe.terms, terms))
        return used, tuple(name for name in recipe.weighed_stats if name not in used)

    rows = zip(
        scores.sbipr.tolist(),
        scores.standing.tolist(),
        _known([part.name for part in recipe.parts], scores.parts),
        _known([feature.name for feature in recipe.features], scores.features),
        _known(list(recipe.columns), totals),
        scores.used,
        left_out,
        strict=True,
    )
    return [
        Profile(
            None if math.isnan(sbipr) else sbipr,
            "" if math.isnan(sbipr) else grade(standing),
            parts,
            features,
            sums,
            *used_and_missing(used.tobytes()),
            tuple(reasons),
        )
        for sbipr, standing, parts, features, sums, used, reasons in rows
    ]


def _known(names: Sequence[str], table: Array) -> Iterator[dict[str, float]]:
    """Most rows have every stat that any row has, and are quicker made without a look at each value."""
    held = np.flatnonzero(~np.isnan(table).all(axis=0))
    names, table = [names[column] for column in held.tolist()], table[:, held]
    for values, gaps in zip(table, np.isnan(table).sum(axis=1).tolist(), strict=True):
        row = dict(zip(names, values.tolist(), strict=True))
        yield {name: value for name, value in row.items() if not math.isnan(value)} if gaps else row
