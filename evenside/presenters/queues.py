from matchmaking.models import Ticket

_DROPPED = {
    Ticket.Outcome.EXPIRED: "your place ran out before a game was found",
    Ticket.Outcome.MISSED: "a game was found, and you did not answer its ready check in time",
    Ticket.Outcome.CLOSED: "an organizer closed it or changed its teams",
}


def why_dropped(ticket: Ticket) -> str:
    return f"You are no longer in {ticket.queue.name}: {_DROPPED[Ticket.Outcome(ticket.outcome)]}."
