"""A game of any number of teams, seen as a result between each pair of them."""

from collections.abc import Iterator

from ratings.systems.base import Match


def outcomes(match: Match, team: int) -> Iterator[tuple[int, float]]:
    """Each other team's index, with this team's result against it: 1 for a win, 0.5 or 0."""
    rank = match.sides[team].rank
    for index, other in enumerate(match.sides):
        if index != team:
            yield index, 1.0 if rank < other.rank else 0.5 if rank == other.rank else 0.0


def win_share(match: Match, team: int) -> float:
    """The share of the other teams that this one beat, a draw counting half."""
    return sum(outcome for _, outcome in outcomes(match, team)) / (len(match.sides) - 1)


def everyone_in(match: Match) -> list[int]:
    return [player for side in match.sides for player in side.players]
