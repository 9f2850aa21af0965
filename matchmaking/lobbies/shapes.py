from dataclasses import dataclass

from league.errors import Refusal, listed
from league.results import MAX_PLAYERS
from matchmaking.algorithms.request import check_headcount, even_sizes


@dataclass(frozen=True)
class Shape:
    """How many teams of what sizes. Whoever has no seat is on the bench."""

    teams: int = 2
    # One size for every team, or one for each. Empty, the sizes follow the headcount.
    sizes: tuple[int, ...] = ()
    # Without sizes: whether those left over sit out, rather than making some teams larger.
    equal: bool = False

    def sizes_for(self, headcount: int) -> tuple[int, ...]:
        if headcount > MAX_PLAYERS:
            message = f"A game has at most {MAX_PLAYERS} players. Make a round of several lobbies instead."
            raise Refusal(message, code="game_too_large", field="players")
        teams = len(self.sizes) if len(self.sizes) > 1 else self.teams
        check_headcount(headcount, teams)
        if not self.sizes:
            return (headcount // teams,) * teams if self.equal else even_sizes(headcount, teams)
        sizes = self.sizes if len(self.sizes) > 1 else self.sizes * teams
        if min(sizes) < 1:
            raise Refusal("Every team needs at least one player.", code="bad_teams", field="sizes")
        if sum(sizes) > headcount:
            message = f"Teams of {listed(sizes)} need {sum(sizes)} players, and only {headcount} are here."
            raise Refusal(message, code="too_few_players", field="sizes")
        return sizes
