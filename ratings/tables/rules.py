from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from league.results import outcome

POINTS, POINTS_PER_GAME, SCORED, RATING = "points", "points_per_game", "scored", "rating"
SCORED_PER_GAME, DIFFERENCE_PER_GAME = "scored_per_game", "difference_per_game"
SET_DIFFERENCE_PER_GAME = "set_difference_per_game"
# Any other `rank_by` is a stat, after this, so that one called "points" can rank a table too.
STAT = "stat:"
# Ratings and scores of different modes cannot be added up.
OF_ONE_MODE = (RATING, SCORED, "difference", "set_difference")


@dataclass(frozen=True)
class Rules:
    rank_by: str
    tie_breaks: tuple[str, ...]
    min_games: int
    win_points: float
    draw_points: float
    loss_points: float
    place_points: tuple[float, ...]
    counts_unrated: bool
    high_score_wins: bool

    def counts(self, is_rated: bool, is_forfeit: bool) -> bool:
        return is_rated or is_forfeit or self.counts_unrated

    def points_for(self, rank: int, ranks: Sequence[int]) -> float:
        """Teams that share a place each get its points, and the next place is skipped."""
        if self.place_points and len(ranks) > 2:
            ahead = sum(other < rank for other in ranks)
            return self.place_points[ahead] if ahead < len(self.place_points) else 0
        points = {"won": self.win_points, "drew": self.draw_points, "lost": self.loss_points}
        return points[outcome(rank, ranks)]

    def ranked_by(self, rank_by: str) -> "Rules":
        """The tie-breaks belong to the mode's own ranking. A total of a stat needs no minimum of games."""
        if not rank_by or rank_by == self.rank_by:
            return self
        min_games = 1 if rank_by.startswith(STAT) else self.min_games
        return replace(self, rank_by=rank_by, tie_breaks=(), min_games=min_games)

    def without(self, criteria: Collection[str]) -> "Rules":
        """Points take the place of a ranking that goes."""
        rank_by = POINTS if self.rank_by in criteria else self.rank_by
        tie_breaks = tuple(each for each in self.tie_breaks if each not in (*criteria, rank_by))
        return replace(self, rank_by=rank_by, tie_breaks=tie_breaks)

    def per_game(self, most_played: int, *, by_score: bool) -> "Rules":
        """Where some sat out more than others. A place takes half as many games as the busiest player had."""
        rules = replace(self, min_games=max((most_played + 1) // 2, 1))
        if (by_score or self.rank_by == SCORED) and self.high_score_wins:
            return replace(rules, rank_by=SCORED_PER_GAME, tie_breaks=(POINTS_PER_GAME,))
        by_sets = (SET_DIFFERENCE_PER_GAME,) if "set_difference" in self.tie_breaks else ()
        return replace(rules, rank_by=POINTS_PER_GAME, tie_breaks=(DIFFERENCE_PER_GAME, *by_sets))

    @property
    def criteria(self) -> tuple[str, ...]:
        return (self.rank_by, *self.tie_breaks)
