"""Every way to divide a pool, by name. A line here puts one on the pages, in the API and in the tests."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from league.errors import Refusal, listed
from matchmaking.algorithms.rounds import clustering, fair
from matchmaking.algorithms.rounds.request import Pool

LARGE_POOL = 100_000
# Clustering takes time, and agglomeration memory, by the square of the pool.
CLUSTERED_POOL = 5_000


@dataclass(frozen=True)
class Matcher:
    title: str
    # Gives a row of positions in the pool for each lobby.
    divide: Callable[[Pool], np.ndarray]
    most_players: int = CLUSTERED_POOL
    # The others leave wishes and variety aside, and the round lists the wishes that they break.
    honours_wishes: bool = False
    # Those of Wu et al. are matched on SBIPR unless told otherwise. The rest go by the better predictor.
    is_from_paper: bool = True


MATCHERS = {
    "fair": Matcher("Fair", fair.divide, LARGE_POOL, honours_wishes=True, is_from_paper=False),
    "kmeans": Matcher("K-means", clustering.kmeans),
    "kmeans_wave": Matcher("K-means with Wave", clustering.kmeans_wave),
    "bkpp": Matcher("BK++", clustering.bkpp),
    "bkpp_wave": Matcher("BK++ with Wave", clustering.bkpp_wave),
    "agg": Matcher("Agglomerative", clustering.agglomerative),
    "random": Matcher("Random", clustering.at_random, LARGE_POOL, is_from_paper=False),
}


def matcher(name: str) -> Matcher:
    if name not in MATCHERS:
        message = f"There is no pool method “{name}”. Choose {listed(MATCHERS, 'or')}."
        raise Refusal(message, code="unknown_method", field="method")
    return MATCHERS[name]
