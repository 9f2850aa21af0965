"""What a column can be taken for."""

from typing import NamedTuple, Self

from league.errors import Refusal
from league.results import MAX_TEAMS
from league.sheets.problems import quoted

_PLAIN = {
    "ignore": "Not used",
    "date": "Date",
    "time": "Time of day",
    "map": "Map",
    "notes": "Notes",
    "rated": "Whether the game is rated",
    "forfeit": "Whether it was a forfeit",
    "winners": "Winners",
    "losers": "Losers",
    "winner_score": "Winners’ score",
    "loser_score": "Losers’ score",
    "scores": "Both scores, as in 10-7",
    "sets": "The sets behind the score, as in 6-4 3-6 10-7",
    "part": "Both scores of a half or quarter, to be added up",
    "score_list": "A score for each player, as in 41, 37, 12",
    "decider": "Tie-break or penalties, as in 4-3",
    "winner": "Which side won",
    "loser": "Which side lost",
    "draw": "Whether it was a draw",
    "lineup": "Both sides, as in Ana vs Bo",
    "everyone": "All the players, each alone",
    "named_scores": "Players with their scores, as in Ana 41, Bo 37",
    "own_score": "Score of the player in the heading",
    "own_rank": "Place of the player in the heading",
    "own_team": "Team, win or loss of the player in the heading",
    "game": "Game (a row per player)",
    "player": "Player (a row per player)",
    "members": "Players (a row per team)",
    "team": "Team (a row per player)",
    "rank": "Place (a row per player)",
    "score": "Score (a row per player)",
    "side_score": "Score of the team in the heading (a row per player)",
    "outcome": "Won or lost (a row per player)",
    "stat": "A stat (a row per player)",
}
_SIDED = {
    "players": "Players of side {}",
    "score": "Score of side {}",
    "decider": "Tie-break or penalties of side {}",
    "rank": "Place of side {}",
    "outcome": "Whether side {} won",
    "team": "Name of side {}",
    "place": "Players in place {}",
}

# In a sheet with a row per game, those that say who played and those that say how it ended.
OWN_ROLES = ("own_score", "own_rank", "own_team")
SIDE_ROLES = ("players", "winners", "losers", "place")
SEAT_ROLES = (*SIDE_ROLES, "lineup", "everyone", "named_scores", *OWN_ROLES)
SCORE_ROLES = ("scores", "part", "score", "score_list", "side_score", "winner_score", "loser_score")
RESULT_ROLES = ("winner", "loser", "outcome", "rank", "decider", *SCORE_ROLES)
# Those that say who played in a sheet with a row per player, or per team.
ROW_ROLES = ("player", "members")
# These name players and, in doing so, give the result.
TELLING_SEATS = ("winners", "place", "named_scores", *OWN_ROLES)


class Role(NamedTuple):
    kind: str
    # Counted from 1; 0 for a role that belongs to no side.
    side: int = 0

    def __str__(self) -> str:
        return f"{self.kind}:{self.side}" if self.side else self.kind

    @property
    def label(self) -> str:
        return _SIDED[self.kind].format(self.side) if self.side else _PLAIN[self.kind]

    @classmethod
    def parse(cls, text: str) -> Self:
        kind, _, side = text.partition(":")
        if text in _PLAIN:
            return cls(text)
        if kind in _SIDED and side.isdecimal() and len(side) < 4 and 1 <= int(side) <= MAX_TEAMS:
            return cls(kind, int(side))
        known = ", ".join([*_PLAIN, *(f"{kind}:N" for kind in _SIDED)])
        raise Refusal(
            f"{quoted(text)} is not a role. The roles are {known}.", code="bad_choice", field="roles"
        )


IGNORE = Role("ignore")


def possible_roles(sides: int) -> list[tuple[str, str]]:
    """Each role and its label, for games of up to so many sides."""
    sided = [Role(kind, side) for kind in _SIDED for side in range(1, min(sides, MAX_TEAMS) + 1)]
    plain = [Role(kind) for kind in _PLAIN]
    return [(str(role), role.label) for role in [*plain[:3], *sided, *plain[3:]]]
