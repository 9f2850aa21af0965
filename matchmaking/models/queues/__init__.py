from matchmaking.models.queues.reports import Report, ReportRules, Vote
from matchmaking.models.queues.tickets import Queue, ReadyCheck, Ticket

__all__ = ["Queue", "ReadyCheck", "Report", "ReportRules", "Ticket", "Vote"]
