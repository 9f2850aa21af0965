"""Lobbies whose game was played on a server, which knows best who took part."""

from collections.abc import Collection, Sequence
from datetime import datetime

from league.actors import Actor
from league.queries.games import StoredTeam
from matchmaking.lobbies.ending import log_report
from matchmaking.lobbies.queries import lineup_of, reload
from matchmaking.lobbies.signals import result_awaited
from matchmaking.models import Lobby, Report


def strangers(
    lineup: Sequence[Sequence[int]], played: Sequence[Sequence[int]], seen: Sequence[Collection[int]]
) -> int | None:
    """How many seats differ, or None if these are other teams. `seen` has all who were on each side.

    Most of each team must be as planned, and no more than one of it may have gone over to the other side:
    any two splits of the same ten players have most of each team in common.
    """
    for planned, actual, own, others in zip(lineup, played, seen, seen[::-1], strict=True):
        came = sum(player in own for player in planned)
        crossed = sum(player in others and player not in own for player in planned)
        if 2 * came <= max(len(planned), len(actual)) or crossed > 1:
            return None
    return sum(len(set(planned) ^ set(actual)) for planned, actual in zip(lineup, played, strict=True))


def refer_stopped(lobby: Lobby, actor: Actor, teams: Sequence[StoredTeam], stopped_at: datetime) -> None:
    """Have an organizer say what a game without a winner counts as. Call it while `writing`.

    Unless a player has reported it, the report is that it was not played, so accepting that dismisses it.
    """
    reload(lobby)
    report = lobby.waiting_report
    if report is None:
        report = Report.objects.create(lobby=lobby, lineup=lineup_of(lobby), deadline=stopped_at)
        report.created_at = stopped_at
    if report.status != Report.Status.DISPUTED:
        report.status = Report.Status.REFERRED
    report.stopped = [{"players": team.players, "score": team.score, "stats": team.stats} for team in teams]
    report.save()
    lobby.status, lobby.abandon_at, lobby.version = Lobby.Status.REPORTED, None, lobby.version + 1
    lobby.save()
    log_report(report, actor, "report.referred", why="stopped")
    result_awaited.send(Lobby, lobby=lobby)
