from matchmaking.models import Ticket
from matchmaking.queues.suspensions import until_when

_DROPPED = {
    Ticket.Outcome.EXPIRED: "your place ran out before a game was found",
    Ticket.Outcome.MISSED: "a game was found, and you did not answer its ready check in time",
    Ticket.Outcome.CLOSED: "an organizer closed it or changed its teams",
    Ticket.Outcome.SUSPENDED: "you were suspended",
}


def why_dropped(ticket: Ticket) -> str:
    why = f"You are no longer in {ticket.queue.name}: {_DROPPED[Ticket.Outcome(ticket.outcome)]}."
    return why + (f" You cannot queue {until_when(ticket.player)}." if ticket.player.is_suspended else "")
