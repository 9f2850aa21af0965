from collections.abc import Sequence
from dataclasses import dataclass

from league.errors import Refusal, listed
from league.models import Mode
from league.results import MAX_PLAYERS
from matchmaking.algorithms.request import MAX_TEAMS, check_headcount, even_sizes

# As a number of teams: as many as the players fill.
AS_MANY = 0


@dataclass(frozen=True)
class Shape:
    """How many teams of what sizes. Whoever has no seat is on the bench."""

    teams: int = 2
    # One size for every team, or one for each. Empty, the sizes follow the headcount.
    sizes: tuple[int, ...] = ()
    # Without sizes: whether those left over sit out, rather than making some teams larger.
    equal: bool = False
    # Without sizes: the largest that a team gets. Too few players for that make smaller teams.
    most: int | None = None

    def teams_for(self, headcount: int) -> int:
        if len(self.sizes) > 1:
            return len(self.sizes)
        if self.teams == AS_MANY and self.most:
            size = max(self.sizes[0] if self.sizes else self.most, 1)
            return min(max(headcount // size, 2), MAX_TEAMS)
        return self.teams

    def sizes_for(self, headcount: int) -> tuple[int, ...]:
        if headcount > MAX_PLAYERS:
            message = f"A game has at most {MAX_PLAYERS} players. Make a round of several games instead."
            raise Refusal(message, code="game_too_large", field="players")
        teams = self.teams_for(headcount)
        check_headcount(headcount, teams)
        if not self.sizes:
            if self.most and headcount >= teams * self.most:
                return (self.most,) * teams
            return (headcount // teams,) * teams if self.equal else even_sizes(headcount, teams)
        sizes = self.sizes if len(self.sizes) > 1 else self.sizes * teams
        if min(sizes) < 1:
            raise Refusal("Every team needs at least one player.", code="bad_teams", field="sizes")
        if sum(sizes) > headcount:
            message = f"Teams of {listed(sizes)} need {sum(sizes)} players, and only {headcount} are here."
            raise Refusal(message, code="too_few_players", field="sizes")
        return sizes


def shape_in(mode: Mode, teams: int | None = None, sizes: Sequence[int] = (), equal: bool = False) -> Shape:
    """What is left out is as usual in the mode. Where places count, that is everyone for themselves."""
    if mode.scoring != Mode.Scoring.PLACES:
        return Shape(teams or 2, tuple(sizes), equal, mode.team_size)
    if teams:
        return Shape(teams, tuple(sizes), equal)
    return Shape(AS_MANY, tuple(sizes), equal, mode.team_size or 1)
