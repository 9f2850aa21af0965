from collections.abc import Sequence
from dataclasses import dataclass, replace

from league.results import outcome

POINTS, POINTS_PER_GAME, SCORED, RATING = "points", "points_per_game", "scored", "rating"
# Any other `rank_by` is a stat, after this, so that one called "points" can rank a table too.
STAT = "stat:"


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

    @property
    def criteria(self) -> tuple[str, ...]:
        return (self.rank_by, *self.tie_breaks)
