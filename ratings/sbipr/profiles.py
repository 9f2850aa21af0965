"""What a page or a command shows of one player's SBIPR."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress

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
    parts = [part.name for part in recipe.parts]
    features = [feature.name for feature in recipe.features]

    @cache
    def used_and_missing(terms: bytes) -> tuple[tuple[str, ...], tuple[str, ...]]:
        used = recipe.stats_in(compress(recipe.terms, terms))
        return used, tuple(name for name in recipe.weighed_stats if name not in used)

    profiles = []
    for row, reasons in enumerate(left_out):
        sbipr = float(scores.sbipr[row])
        profiles.append(
            Profile(
                None if math.isnan(sbipr) else sbipr,
                "" if math.isnan(sbipr) else grade(float(scores.standing[row])),
                _known(parts, scores.parts[row]),
                _known(features, scores.features[row]),
                _known(recipe.columns, totals[row]),
                *used_and_missing(scores.used[row].tobytes()),
                tuple(reasons),
            )
        )
    return profiles


def _known(names: Iterable[str], values: Array) -> dict[str, float]:
    return {name: value for name, value in zip(names, values.tolist(), strict=True) if not math.isnan(value)}
