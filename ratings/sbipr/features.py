"""From each player's stat lines to their features, such as KDA. NaN is unknown throughout."""

from collections.abc import Sequence

import numpy as np

from ratings.sbipr.lines import Array
from ratings.sbipr.recipe import Recipe

# A smaller divisor counts as zero, so that no rate overflows.
NEARLY_ZERO = 1e-9


def quotient(above: Array, below: Array, otherwise: float = np.nan) -> Array:
    return np.divide(above, below, out=np.full(below.shape, otherwise), where=below > NEARLY_ZERO)


def term_rates(recipe: Recipe, lines: Array, counts: Sequence[int]) -> Array:
    """A row for each player, whose `counts` lines follow each other, and a column for each term.

    1. Sum a term's stat and its divisor over the games in which both are known.
    2. Divide. No deaths count as one death, as on a scoreboard.
    3. Call a feature unknown if all of it is 0 / 0: a player who never shot has no hit rate.
    """
    above = lines[:, [recipe.columns[term.stat] for term in recipe.terms]]
    below = lines[:, [recipe.columns[term.per] for term in recipe.terms]]
    unknown = np.isnan(above) | np.isnan(below)
    above[unknown] = below[unknown] = 0
    firsts = _firsts(counts)
    above, below = np.add.reduceat(above, firsts), np.add.reduceat(below, firsts)
    rates = above / np.where(below > NEARLY_ZERO, below, 1)
    sizes = [len(feature.terms) for feature in recipe.features]
    empty = np.logical_and.reduceat((above == 0) & (below == 0), _firsts(sizes), axis=1)
    rates[np.logical_and.reduceat(unknown, firsts) | np.repeat(empty, sizes, axis=1)] = np.nan
    return rates


def typical_rates(rates: Array) -> Array:
    """Each term's mean over the players who have it."""
    return quotient(np.nansum(rates, axis=0), (~np.isnan(rates)).sum(axis=0))


def feature_values(recipe: Recipe, rates: Array, typical: Array) -> Array:
    """A row for each player and a column for each feature: the weighted sum of its terms.

    A term that nobody has is dropped. One that only some lack is dropped for them, and the rest is rescaled
    by the share of a typical player's total that it makes up. Rescaling by the weights alone would put
    anyone known only by a common stat (headshots) far above those who also have rare ones (five-kills).
    """
    weights = np.array([term.weight for term in recipe.terms])
    firsts = _firsts([len(feature.terms) for feature in recipe.features])
    known = ~np.isnan(rates + typical)
    own, usual = np.where(known, rates * weights, 0), np.where(np.isnan(typical), 0, typical * weights)

    def summed(terms: Array) -> Array:
        return np.add.reduceat(terms, firsts, axis=1)

    level = quotient(summed(np.abs(own)), summed(np.abs(usual) * known), otherwise=1.0)
    values = summed(own) + level * summed(usual * ~known)
    return np.where(np.logical_or.reduceat(known, firsts, axis=1), values, np.nan)


def stat_totals(recipe: Recipe, lines: Array, counts: Sequence[int]) -> Array:
    """Each player's sum of each stat. One known for only some games is scaled up to them all."""
    firsts = _firsts(counts)
    known = ~np.isnan(lines)
    known[:, recipe.columns["opponents"]] = False  # A headcount, whose sum means nothing.
    games = np.nan_to_num(lines[:, [recipe.columns["games"]]], nan=1)
    scale = quotient(np.add.reduceat(games, firsts), np.add.reduceat(games * known, firsts))
    return np.add.reduceat(np.where(known, lines, 0), firsts) * scale


def _firsts(sizes: Sequence[int]) -> np.ndarray:
    return np.cumsum([0, *sizes[:-1]])
