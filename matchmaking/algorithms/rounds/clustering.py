"""The methods of Wu et al.: cluster the players' profiles, then bring every group to a lobby's size."""

import warnings

import numpy as np

from matchmaking.algorithms.rounds.request import Pool


def kmeans(pool: Pool) -> np.ndarray:
    return _lobbies(pool, shed_farthest(pool.points, *_kmeans(pool, "k-means++")))


def kmeans_wave(pool: Pool) -> np.ndarray:
    return _lobbies(pool, wave(pool.points, *_kmeans(pool, "k-means++")))


def bkpp(pool: Pool) -> np.ndarray:
    return _lobbies(pool, shed_farthest(pool.points, *_kmeans(pool, _distant_centres(pool))))


def bkpp_wave(pool: Pool) -> np.ndarray:
    return _lobbies(pool, wave(pool.points, *_kmeans(pool, _distant_centres(pool))))


def agglomerative(pool: Pool) -> np.ndarray:
    """Ward's clustering. Surplus members, drawn at random, fill the groups that are short."""
    from sklearn.cluster import AgglomerativeClustering

    labels = AgglomerativeClustering(pool.lobbies).fit_predict(pool.points)
    groups = [pool.rng.permutation(np.flatnonzero(labels == group)) for group in range(pool.lobbies)]
    # Kept in order of group: shuffling them all together does three times worse than the paper reports.
    surplus = np.concatenate([group[pool.lobby_size :] for group in groups])
    lacking = [max(pool.lobby_size - len(group), 0) for group in groups]
    labels[surplus] = np.repeat(np.arange(pool.lobbies), lacking)
    return _lobbies(pool, labels)


def at_random(pool: Pool) -> np.ndarray:
    return pool.rng.permutation(len(pool.players)).reshape(pool.lobbies, -1)


def shed_farthest(points: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Each overfull group gives its members farthest from its centre to the underfull group nearest them."""
    labels, size = labels.copy(), len(points) // len(centres)
    counts = np.bincount(labels, minlength=len(centres))
    for group in np.flatnonzero(counts > size):
        members = np.flatnonzero(labels == group)
        for member in members[np.argsort(_distances(points[members], centres[group]))[size:][::-1]]:
            labels[member] = np.where(counts < size, _distances(centres, points[member]), np.inf).argmin()
            counts[labels[member]] += 1
    return labels


def wave(points: np.ndarray, labels: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Until all groups are full, pass a player from the largest to the smallest.

    1. Of the groups whose centre is closer to both than they are to each other, take the least detour.
    2. Move one player into that group and one out of it, or move one directly if there is no such group.
    3. A move takes the member nearest the receiving centre, and updates both centres.
    """
    labels, centres = labels.copy(), centres.copy()

    def move(giver: int, taker: int) -> None:
        members = np.flatnonzero(labels == giver)
        labels[members[_distances(points[members], centres[taker]).argmin()]] = taker
        for group in (giver, taker):
            if (inside := labels == group).any():
                centres[group] = points[inside].mean(axis=0)

    while np.ptp(counts := np.bincount(labels, minlength=len(centres))):
        largest, smallest = int(counts.argmax()), int(counts.argmin())
        from_largest, to_smallest = (_distances(centres, centres[end]) for end in (largest, smallest))
        between = np.maximum(from_largest, to_smallest) < from_largest[smallest]
        if between.any():
            middle = int(np.where(between, from_largest + to_smallest, np.inf).argmin())
            move(largest, middle)
            move(middle, smallest)
        else:
            move(largest, smallest)
    return labels


def _kmeans(pool: Pool, start: str | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    model = KMeans(pool.lobbies, init=start, n_init=1, random_state=pool.rng.integers(2**32))
    with warnings.catch_warnings():
        # Equal players leave some clusters empty, and evening out fills them.
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(pool.points)
    return model.labels_, model.cluster_centers_


def _distant_centres(pool: Pool) -> np.ndarray:
    """The first at random, each next with odds by its distance (not squared) from the nearest chosen."""
    nearest = np.full(len(pool.points), np.inf)
    chosen: list[int] = []
    for _ in range(pool.lobbies):
        odds = nearest / nearest.sum() if chosen and nearest.any() else None
        chosen.append(pool.rng.choice(len(nearest), p=odds))
        nearest = np.minimum(nearest, _distances(pool.points, pool.points[chosen[-1]]))
    return pool.points[chosen]


def _distances(points: np.ndarray, origin: np.ndarray) -> np.ndarray:
    return np.linalg.norm(points - origin, axis=1)


def _lobbies(pool: Pool, labels: np.ndarray) -> np.ndarray:
    return np.argsort(labels, kind="stable").reshape(pool.lobbies, -1)
