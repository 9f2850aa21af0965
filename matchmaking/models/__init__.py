from matchmaking.models.contests import Contest, MapVote
from matchmaking.models.courts import CourtPlan
from matchmaking.models.cups import Cup, Entrant, Tie
from matchmaking.models.honours import BestPlayerVote, Crowning, Honour
from matchmaking.models.lobbies import Draft, Lobby, LobbyDetails, Seat
from matchmaking.models.nights import Attendance, BenchSeat, Night, Series, SignUp, Turn
from matchmaking.models.queues import Queue, ReadyCheck, Ticket
from matchmaking.models.reports import Report, ReportRules, Vote
from matchmaking.models.rounds import Round, RoundEntry
from matchmaking.models.wishes import MatchingRules, RoleChoice, Wish

__all__ = [
    "Attendance",
    "BenchSeat",
    "BestPlayerVote",
    "Contest",
    "CourtPlan",
    "Crowning",
    "Cup",
    "Draft",
    "Entrant",
    "Honour",
    "Lobby",
    "LobbyDetails",
    "MapVote",
    "MatchingRules",
    "Night",
    "Queue",
    "ReadyCheck",
    "Report",
    "ReportRules",
    "RoleChoice",
    "Round",
    "RoundEntry",
    "Seat",
    "Series",
    "SignUp",
    "Ticket",
    "Tie",
    "Turn",
    "Vote",
    "Wish",
]
