from collections.abc import Iterable

from league.work.chores import chore
from matchmaking.lobbies import reports
from matchmaking.queues import services as queues


def overdue_reports() -> Iterable[int]:
    return list(reports.overdue_reports().values_list("pk", flat=True))


@chore("matchmaking.run_queue", lane="quick", due=queues.due_queues)
def run_queue(queue_id: int) -> None:
    queues.run_queue(queue_id)


@chore("matchmaking.close_report", lane="quick", due=overdue_reports)
def close_report(lobby_id: int) -> None:
    reports.close_report(lobby_id)
