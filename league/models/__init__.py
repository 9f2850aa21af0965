from league.models.access import AccessLink, ApiKey, Membership, Role, User
from league.models.devices import Device, GroupLink
from league.models.events import Event
from league.models.games import Game, ImportBatch, Participation, Team
from league.models.imports import CorrectedRow, HeldGames, HeldPlayer
from league.models.leagues import League, Mode, RankBy, Season
from league.models.players import Alias, Player
from league.models.work import Job, Lease

__all__ = [
    "AccessLink",
    "Alias",
    "ApiKey",
    "CorrectedRow",
    "Device",
    "Event",
    "Game",
    "GroupLink",
    "HeldGames",
    "HeldPlayer",
    "ImportBatch",
    "Job",
    "League",
    "Lease",
    "Membership",
    "Mode",
    "Participation",
    "Player",
    "RankBy",
    "Role",
    "Season",
    "Team",
    "User",
]
