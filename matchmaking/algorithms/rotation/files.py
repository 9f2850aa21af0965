"""Planned rounds as the rows of a table, and in a line."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from statistics import fmean

from matchmaking.algorithms.rotation.request import CourtRound


def schedule_rows(
    rounds: Sequence[CourtRound], names: Mapping[int, str]
) -> Iterator[tuple[int, int | str, int | str, str]]:
    """Round, court, team and player. All count from 1, and court and team are empty on the bench."""
    for number, each in enumerate(rounds, 1):
        for court, game in enumerate(each.games, 1):
            for side, team in enumerate(game, 1):
                yield from ((number, court, side, names[player]) for player in team)
        yield from ((number, "", "", names[player]) for player in each.bench)


def summary(rounds: Sequence[CourtRound], ratings: Mapping[int, float]) -> str:
    """The file's scale is unknown, so this gives the gap between teams instead of a chance."""
    games = [game for each in rounds for game in each.games]
    partners = Counter(frozenset(pair) for game in games for team in game for pair in combinations(team, 2))
    opponents = Counter(frozenset(pair) for game in games for pair in product(*game))
    means = [[fmean(ratings[player] for player in team) for team in game] for game in games]
    return (
        f"Rounds: {len(rounds)}. Courts: {len(rounds[0].games)}. "
        f"Sitting out each round: {len(rounds[0].bench)}. "
        f"Repeated partners: {partners.total() - len(partners):,}. "
        f"Most meetings of two opponents: {max(opponents.values())}. "
        f"Mean gap between teams: {fmean(abs(left - right) for left, right in means):.3g}."
    )
