"""Putting players' totals in order."""

import math
from collections.abc import Mapping
from typing import Any

from ratings.tables.rules import DIFFERENCE_PER_GAME, RATING, SCORED, STAT, Rules
from ratings.tables.tallies import Totals

# Figures that agree this far are level: 0.1 + 0.2 is not 0.3 to a computer.
DECIMALS = 6


def tidy(value: float) -> float:
    """Without the noise of a long sum, and whole where it is whole."""
    value = round(value, DECIMALS)
    return int(value) if value == int(value) else value


def figure(rules: Rules, criterion: str, totals: Totals, rating: float | None) -> float | None:
    """None where there is nothing to go by."""
    if criterion == RATING:
        return rating
    if criterion.startswith(STAT):
        return totals.stats.get(criterion.removeprefix(STAT), 0)
    if criterion == SCORED and not rules.high_score_wins:
        # The lowest total would be that of whoever played least.
        return totals.scored / totals.scored_games if totals.scored_games else None
    return getattr(totals, criterion)


def shared_places(keys: Mapping[int, Any]) -> dict[int, int]:
    """The lowest key comes first. Equal ones share a place, and the next is skipped: 1, 1, 3."""
    first_with: dict[Any, int] = {}
    in_order = enumerate(sorted(keys, key=keys.__getitem__), 1)
    return {player: first_with.setdefault(keys[player], number) for number, player in in_order}


def ranked(rules: Rules, totals: Mapping[int, Totals], ratings: Mapping[int, float]) -> dict[int, int | None]:
    """Each player's place, best first. Those with too few games have none, and come last."""
    keys = {player: _key(rules, own, ratings.get(player)) for player, own in totals.items()}
    return {player: None if keys[player][0] else place for player, place in shared_places(keys).items()}


def _key(rules: Rules, totals: Totals, rating: float | None) -> tuple[float, ...]:
    """The lowest is best."""
    key = []
    for criterion in rules.criteria:
        value = figure(rules, criterion, totals, rating)
        is_low_best = criterion in (SCORED, "difference", DIFFERENCE_PER_GAME) and not rules.high_score_wins
        key.append(math.inf if value is None else round(value if is_low_best else -value, DECIMALS))
    return (totals.played < rules.min_games or key[0] == math.inf, *key)
