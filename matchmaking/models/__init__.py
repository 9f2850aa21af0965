from matchmaking.models import queues, rounds
from matchmaking.models.lobbies import BenchSeat, Draft, Lobby, Seat
from matchmaking.models.nights import Attendance, Night
from matchmaking.models.wishes import MatchingRules, RoleChoice, Wish

__all__ = [
    "Attendance",
    "BenchSeat",
    "Draft",
    "Lobby",
    "MatchingRules",
    "Night",
    "RoleChoice",
    "Seat",
    "Wish",
    "queues",
    "rounds",
]
