"""Choosing maps from a pool."""

import random
from collections import Counter
from collections.abc import Sequence


def by_lot(pool: Sequence[str], count: int, latest: Sequence[str], rng: random.Random) -> list[str]:
    """Up to half of the pool rests: the `latest` played, newest first. The rest stays a surprise."""
    resting = [name for name in dict.fromkeys(latest) if name in pool][
        : min(len(pool) // 2, len(pool) - count)
    ]
    return rng.sample([name for name in pool if name not in resting], count)


def by_votes(pool: Sequence[str], count: int, votes: Sequence[str], rng: random.Random) -> list[str]:
    """Most votes first, and ties by lot."""
    tally = Counter(votes)
    return sorted(rng.sample(pool, len(pool)), key=lambda name: -tally[name])[:count]


def is_vote_over(count: int, votes: Sequence[str], voters: int) -> bool:
    """Everyone has voted, or those who have not could change nothing."""
    first, second, *_ = [*sorted(Counter(votes).values(), reverse=True), 0, 0]
    return len(votes) >= voters or (count == 1 and first - second > voters - len(votes))
