"""The table of one group of a cup."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from matchmaking.algorithms.cups.ties import Tie, Verdict
from ratings.tables.ranking import tidy
from ratings.tables.tallies import Totals

Decided = Sequence[tuple[Tie, Verdict]]


@dataclass(frozen=True)
class Points:
    win: float = 3
    draw: float = 1
    loss: float = 0
    high_score_wins: bool = True

    def of(self, seed: int, verdict: Verdict) -> float:
        if verdict.how == "draw":
            return self.draw
        return self.win if verdict.winner == seed else self.loss


@dataclass(frozen=True)
class GroupRow:
    seed: int
    # It counts ties, and the scores of their games.
    totals: Totals
    # Nothing but the seed puts it behind the row above.
    is_by_seed: bool


def group_table(
    seeds: Sequence[int], decided: Decided, points: Points, out: Collection[int]
) -> list[GroupRow]:
    """By points, points among those who are level, difference, difference in sets, score, and then seed.

    Those who are `out` come last, and their results stand.
    """
    totals = {seed: Totals() for seed in seeds}
    for tie, verdict in decided:
        for side, seed in enumerate(tie.sides):
            assert seed
            _count(totals[seed], tie, side, verdict, points)
    level = {seed: (seed in out, -tidy(own.points)) for seed, own in totals.items()}
    mutual = Counter[int]()
    for tie, verdict in decided:
        first, second = tie.sides
        if first and second and level[first] == level[second]:
            mutual.update({seed: points.of(seed, verdict) for seed in (first, second)})
    sign = -1 if points.high_score_wins else 1
    keys = {
        seed: (
            level[seed],
            -tidy(mutual[seed]),
            sign * tidy(own.difference),
            -own.set_difference,
            sign * tidy(own.scored),
        )
        for seed, own in totals.items()
    }
    order = sorted(seeds, key=lambda seed: (keys[seed], seed))
    return [
        GroupRow(seed, totals[seed], keys[seed] == keys.get(above))
        for above, seed in zip([0, *order], order, strict=False)
    ]


def _count(totals: Totals, tie: Tie, side: int, verdict: Verdict, points: Points) -> None:
    seed = tie.sides[side] or 0
    totals.played += 1
    totals.won += verdict.winner == seed
    totals.drawn += verdict.how == "draw"
    totals.points += points.of(seed, verdict)
    for game in tie.counted if verdict.how in ("games", "draw") else ():
        totals.set_difference += -game.set_difference if side else game.set_difference
        if game.scores:
            totals.scored_games += 1
            totals.scored += game.scores[side]
            totals.conceded += game.scores[1 - side]
