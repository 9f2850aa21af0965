"""Each entrant's chance of the title, from playing out what is left of a cup many times."""

from collections.abc import Callable
from functools import cache
from itertools import combinations

import numpy as np

from matchmaking.algorithms.cups.progress import Progress
from matchmaking.algorithms.cups.ties import GROUP, KNOCKOUT, NOBODY, Source, Tie

# A chance is then within one point of the exact one, 19 times in 20.
RUNS = 10_000


def title_chances(progress: Progress, entrants: int, beats: Callable[[int, int], float]) -> dict[int, float]:
    """By seed. `beats` is the chance that one wins a game against another. Draws are left out."""
    odds = np.full((entrants + 1, entrants + 1), 0.5)
    beaten = {
        each.loser for number, each in progress.verdicts.items() if progress.ties[number].stage != GROUP
    }
    # Until a question is answered, one who has lost may still be in the bracket.
    left = [seed for seed in range(1, entrants + 1) if seed not in beaten or progress.questions]
    for first, second in combinations(left, 2):
        odds[first, second] = beats(first, second)
        odds[second, first] = 1 - odds[first, second]
    for gone in (NOBODY, *progress.rulings.withdrawn):
        odds[:, gone], odds[gone] = 1, 0
    counts = np.bincount(_Runs(progress, odds).champions(), minlength=entrants + 1)
    withdrawn = progress.rulings.withdrawn
    return {seed: 0.0 if seed in withdrawn else int(counts[seed]) / RUNS for seed in range(1, entrants + 1)}


def tie_chance(game: np.ndarray, tie: Tie) -> np.ndarray:
    """The first side's, from its chance in one game and the games so far."""
    won, lost = tie.wins

    @cache
    def chance(lead: int, to_play: int) -> np.ndarray | float:
        if abs(lead) > to_play:
            return float(lead > 0)
        if not to_play:
            return game
        return game * chance(lead + 1, to_play - 1) + (1 - game) * chance(lead - 1, to_play - 1)

    return np.asarray(chance(won - lost, max(tie.best_of - len(tie.counted), 0)))


class _Runs:
    """Every array has a value for each run."""

    def __init__(self, progress: Progress, odds: np.ndarray) -> None:
        self._progress, self._odds = progress, odds
        # The same cup shows the same figures each time.
        self._random = np.random.default_rng(0)
        self._orders = {group: self._order(group) for group in progress.groups}
        self._winners: dict[int, np.ndarray] = {}

    def champions(self) -> np.ndarray:
        if (final := self._progress.final) is None:
            return self._orders[1][0]
        for tie in self._progress.ties.values():
            if tie.stage == KNOCKOUT:
                self._winners[tie.number] = self._winner(tie)
        return self._winners[final.number]

    def _winner(self, tie: Tie) -> np.ndarray:
        if verdict := self._progress.verdicts.get(tie.number):
            return np.full(RUNS, verdict.winner)
        first, second = (
            self._side(source) if side is None else np.array(side)
            for side, source in zip(tie.sides, tie.sources, strict=True)
        )
        return np.where(self._random.random(RUNS) < tie_chance(self._odds[first, second], tie), first, second)

    def _side(self, source: Source) -> np.ndarray:
        if source.kind == "group":
            return self._orders[source.number][source.place - 1]
        return self._winners[source.number]

    def _order(self, group: int) -> np.ndarray:
        """Places by runs. While any of its ties is open, the lot decides between those level on points."""
        progress, rules = self._progress, self._progress.rulings.points
        rows = progress.tables[group]
        seeds = np.array([row.seed for row in rows])
        if progress.is_complete(group):
            return np.repeat(seeds[:, None], RUNS, axis=1)
        points = {row.seed: row.totals.points + self._random.random(RUNS) * 1e-6 for row in rows}
        for tie in progress.groups[group]:
            if tie.number not in progress.verdicts:
                first, second = (source.number for source in tie.sources)
                won = self._random.random(RUNS, np.float32) < tie_chance(self._odds[first, second], tie)
                gain = won * (rules.win - rules.loss)
                points[first] += rules.loss + gain
                points[second] += rules.win - gain
        for seed in progress.out_of_groups.intersection(points):
            points[seed][:] = -np.inf
        return seeds[np.argsort(-np.array(list(points.values())), axis=0)]
