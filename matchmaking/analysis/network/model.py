"""The model of the study "Matchmaking Networks": players seek opponents near their own rating."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from matchmaking.analysis.network.shape import Shape, group_of, measure_shape, undirected

# The study's own number of links, which gives the assortativity to about 0.005.
FITTING_LINKS = 30_000
MOST_LINKS = 1_000_000
# In rating spreads. At the wide end assortativity is 0.01: opponents are as good as random.
NARROWEST_REACH, WIDEST_REACH = 0.01, 10.0
# With fewer, the model's own draw of ratings decides the fit more than the league does.
FEWEST_PLAYERS = 10


@dataclass(frozen=True, slots=True)
class FittedModel:
    """`reach` is the study's `a`: how far from their own rating players look for an opponent."""

    mean: float
    spread: float
    reach: float
    # True where the league shows no liking for its own level, so that the widest reach comes closest.
    is_random: bool
    meetings: int
    assortativity: float
    shape: Shape


def target(rating: np.ndarray, mean: float, spread: float, reach: float) -> tuple[np.ndarray, float]:
    """The mean and deviation of the product of Normal(mean, spread) and Normal(rating, reach)."""
    both = spread**2 + reach**2
    return (mean * reach**2 + rating * spread**2) / both, spread * reach / math.sqrt(both)


def draw_network(
    players: int, links: int, *, mean: float, spread: float, reach: float, seed: int = 0
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The ratings, and the two ends of each link.

    1. Draw the ratings from Normal(mean, spread).
    2. For each link pick a player, and draw a target rating for them.
    3. Link them to the other player nearest that target.
    """
    rng = np.random.default_rng(seed)
    ratings = np.sort(rng.normal(mean, spread, players))
    first = rng.integers(players, size=links)
    wanted = rng.normal(*target(ratings[first], mean, spread, reach))
    above = np.searchsorted(ratings, wanted)
    below = above - 1
    above += above == first
    below -= below == first
    padded = np.r_[-np.inf, ratings, np.inf]
    return ratings, first, np.where(wanted - padded[below + 1] <= padded[above + 1] - wanted, below, above)


def fit_model(ratings: np.ndarray, meetings: int, assortativity: float, seed: int) -> FittedModel | None:
    """The model of a league's size whose assortativity is closest to the league's.

    None for a league that is too small, or more assortative than any reach can make it.
    """
    players, mean, spread = len(ratings), float(ratings.mean()), float(ratings.std())
    if players < FEWEST_PLAYERS or np.ptp(ratings) == 0:
        return None

    def drawn(reach: float, links: int) -> tuple[float, np.ndarray, np.ndarray]:
        values, first, second = draw_network(players, links, mean=mean, spread=spread, reach=reach, seed=seed)
        return float(np.corrcoef(values[first], values[second])[0, 1]), first, second

    def excess(reach: float) -> float:
        return drawn(reach, FITTING_LINKS)[0] - assortativity

    narrowest, widest = NARROWEST_REACH * spread, WIDEST_REACH * spread
    if not excess(narrowest) > 0:
        return None
    is_random = excess(widest) >= 0
    reach = (
        widest if is_random else float(scipy.optimize.brentq(excess, narrowest, widest, xtol=spread / 1000))
    )
    links = min(meetings, MOST_LINKS)
    correlation, first, second = drawn(reach, links)
    opponents = undirected(
        scipy.sparse.csr_array((np.ones(links), (first, second)), shape=(players, players))
    )
    shape = measure_shape(opponents, group_of(opponents), np.random.default_rng(seed))
    return FittedModel(mean, spread, reach, is_random, links, correlation, shape)
