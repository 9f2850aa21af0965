"""Two versions of a game's teams: which sets still hold when one replaces the other."""

from collections.abc import Mapping, Sequence

# A player's id, or the key of a name that is new.
Seat = int | str
# Players, rank, score, stats and sets, as in a `StoredTeam`.
TeamFacts = tuple[Sequence[Seat], int, float | None, Sequence[Mapping[str, float]], tuple[int, ...]]


def with_fitting_sets(teams: Sequence[TeamFacts], sources: Sequence[Sequence[TeamFacts]]) -> list[TeamFacts]:
    """With the sets of the first version that has their scores, or else with none.

    Teams that have only its places take its scores too.
    """
    for source in sources:
        has_sets = any(sets for *_, sets in source)
        for order in _likeliest_orders(teams, source) if has_sets and len(teams) == 2 else ():
            pairs = list(zip(teams, order, strict=True))
            has_same_scores = all(team[2] == other[2] for team, other in pairs)
            has_same_places = all(team[1:3] == (other[1], None) for team, other in pairs)
            if has_same_scores or has_same_places:
                return [
                    (players, rank, score, lines, sets)
                    for (players, rank, _, lines, _), (_, _, score, _, sets) in pairs
                ]
    return [(players, rank, score, lines, ()) for players, rank, score, lines, _ in teams]


def _likeliest_orders(teams: Sequence[TeamFacts], source: Sequence[TeamFacts]) -> list[Sequence[TeamFacts]]:
    """The source's two teams, whichever way round leaves the most players on their own side."""
    orders = [source, source[::-1]]
    staying = [
        sum(len(set(team[0]) & set(other[0])) for team, other in zip(teams, order, strict=True))
        for order in orders
    ]
    return [order for order, count in zip(orders, staying, strict=True) if count == max(staying)]
