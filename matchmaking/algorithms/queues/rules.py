"""A queue's settings, and the tickets that wait in it."""

from dataclasses import dataclass

from league.errors import Refusal
from league.results import MAX_PLAYERS, MAX_TEAMS
from ratings.systems.settings import setting

POLICIES = {"fill": "The longest waiting play", "skill": "Players of like skill play"}
# Fitting parties into teams is bin packing, which stays quick up to about here.
MAX_TEAM_SIZE = 32


@dataclass(frozen=True, slots=True)
class Ticket:
    """One player, or a party that plays on one team."""

    id: int
    players: tuple[int, ...]
    # Seconds, on the same clock as `now`.
    joined_at: float
    # In a role queue, for each player, a bit for each of a team's seats that they will take.
    willing: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class QueueRules:
    """Make one from outside data with `parse_settings`, which checks the bounds.

    Everything after `policy` applies to the skill policy alone. The defaults are those of Forged Alliance
    Forever; ratings are measured from a newcomer's mean in starting sigmas.
    """

    team_size: int = setting(1, "Players in a team", low=1, high=MAX_TEAM_SIZE)
    team_count: int = setting(2, "Teams in a game", low=2, high=MAX_TEAMS)
    policy: str = setting("skill", "Who plays next")
    ease_newcomers: bool = setting(True, "Match newcomers as weaker than their rating")
    widen: bool = setting(True, "Accept less even games as players wait")
    pair_newcomers: bool = setting(True, "Pair newcomers at random when they have no good game")
    protect_top: bool = setting(True, "Keep top players out of random pairings")
    within_grades: bool = setting(False, "Match players within their grade")
    longest_wait: int = setting(0, "Seconds before any game will do (0 for never)", low=0, high=86_400)
    round_seconds: int = setting(30, "Seconds between widenings", low=1, high=3_600)
    top_above: float = setting(0.2, "Starting sigmas above which a player is a top player", low=-3, high=10)
    duel_quality: float = setting(0.8, "Share of a perfect 1v1's quality that will do", low=0, high=1)
    team_quality: float = setting(0.4, "Quality of a team game that will do", low=-10, high=1)

    def __post_init__(self) -> None:
        if not isinstance(self.policy, str) or self.policy not in POLICIES:
            raise Refusal("A queue's policy is “fill” or “skill”.", code="bad_setting", field="policy")
        if not (1 <= self.team_size <= MAX_TEAM_SIZE and self.team_count >= 2 and self.seats <= MAX_PLAYERS):
            message = (
                f"A queue needs at least two teams of 1 to {MAX_TEAM_SIZE}, and at most {MAX_PLAYERS} "
                "players in a game."
            )
            raise Refusal(message, code="bad_setting", field="team_size")

    @property
    def seats(self) -> int:
        return self.team_size * self.team_count
