"""From features to SBIPR: rank each among all players, and mix the ranks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ratings.sbipr.features import feature_values, quotient, typical_rates
from ratings.sbipr.lines import Array, to_data
from ratings.sbipr.ranks import EXACT_LIMIT, Distribution, fit
from ratings.sbipr.recipe import Recipe


@dataclass(frozen=True, eq=False)
class Yardstick:
    """What a league's players looked like at one moment. Any one player can be measured against it."""

    typical: Array
    distributions: Mapping[str, Distribution]

    def rank(self, key: str, values: Array) -> Array:
        return (
            self.distributions[key].rank(values)
            if key in self.distributions
            else np.full(len(values), np.nan)
        )

    def dump(self) -> list[Any]:
        return [to_data(self.typical), {key: found.dump() for key, found in self.distributions.items()}]

    @classmethod
    def load(cls, data: list[Any]) -> "Yardstick":
        typical, distributions = data
        loaded = {key: Distribution.load(found) for key, found in distributions.items()}
        return cls(np.array(typical, dtype=float), loaded)


@dataclass(frozen=True, eq=False)
class Scores:
    """A row for each player. NaN is unknown."""

    used: np.ndarray  # Whether each term counted.
    features: Array
    parts: Array
    sbipr: Array
    standing: Array  # rank(SBIPR), from which the grade is cut.


def score_league(recipe: Recipe, rates: Array, exact_limit: int = EXACT_LIMIT) -> tuple[Scores, Yardstick]:
    """Measure these players against each other."""
    distributions: dict[str, Distribution] = {}
    yardstick = Yardstick(typical_rates(rates), distributions)

    def fit_and_rank(key: str, values: Array) -> Array:
        if found := fit(values, exact_limit):
            distributions[key] = found
        return yardstick.rank(key, values)

    return _score(recipe, rates, yardstick.typical, fit_and_rank), yardstick


def score_against(recipe: Recipe, rates: Array, yardstick: Yardstick) -> Scores:
    return _score(recipe, rates, yardstick.typical, yardstick.rank)


def _score(recipe: Recipe, rates: Array, typical: Array, rank: Callable[[str, Array], Array]) -> Scores:
    """
    1. Rank each feature.
    2. A part with one feature is that rank. A part with more is the rank of their weighted mean.
    3. SBIPR is the weighted mean of the parts, from 0 to 100.
    """
    features = feature_values(recipe, rates, typical)
    columns = iter(features.T)
    parts = []
    for part in recipe.parts:
        ranks = [rank(f"feature {feature.name}", next(columns)) for feature in part.features]
        if len(ranks) > 1:
            mixed = _mean_of_known(ranks, [feature.weight for feature in part.features])
            ranks = [rank(f"part {part.name}", mixed)]
        parts.append(100 * ranks[0])
    sbipr = _mean_of_known(parts, [part.weight for part in recipe.parts])
    return Scores(~np.isnan(rates + typical), features, np.array(parts).T, sbipr, rank("sbipr", sbipr))


def _mean_of_known(columns: Sequence[Array], weights: Sequence[float]) -> Array:
    values = np.array(columns)
    known = ~np.isnan(values)
    shares = known * np.array(weights)[:, None]
    return quotient((np.where(known, values, 0) * shares).sum(axis=0), shares.sum(axis=0))
