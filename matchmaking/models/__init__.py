from matchmaking.models.lobbies import BenchSeat, Draft, Lobby, Seat
from matchmaking.models.nights import Attendance, Night
from matchmaking.models.queues import Queue, ReadyCheck, Ticket
from matchmaking.models.reports import Report, ReportRules, Vote
from matchmaking.models.rounds import Round, RoundEntry, RoundLobby
from matchmaking.models.wishes import MatchingRules, RoleChoice, Wish

__all__ = [
    "Attendance",
    "BenchSeat",
    "Draft",
    "Lobby",
    "MatchingRules",
    "Night",
    "Queue",
    "ReadyCheck",
    "Report",
    "ReportRules",
    "RoleChoice",
    "Round",
    "RoundEntry",
    "RoundLobby",
    "Seat",
    "Ticket",
    "Vote",
    "Wish",
]
