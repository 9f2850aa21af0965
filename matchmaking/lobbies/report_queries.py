"""Reports that wait for somebody, and what they say."""

from collections.abc import Sequence

from django.db.models import Prefetch, QuerySet

from league.errors import listed
from league.models import League, Mode, Player
from league.models.games import team_name
from league.numbers import format_number
from matchmaking.models import Lobby, Report, ReportRules, Seat, Vote


def report_rules(mode: Mode) -> ReportRules:
    return ReportRules.objects.filter(mode=mode).first() or ReportRules(mode=mode)


def with_votes(reports: QuerySet[Report]) -> QuerySet[Report]:
    return reports.select_related("lobby__mode", "reporter").prefetch_related(
        Prefetch("votes", Vote.objects.select_related("player")),
        Prefetch("lobby__seats", Seat.objects.select_related("player")),
    )


def open_reports(league: League) -> QuerySet[Report]:
    """Those whose lobby has neither a game nor been cancelled."""
    return Report.objects.filter(lobby__league=league, lobby__status=Lobby.Status.OPEN)


def for_organizers(league: League) -> QuerySet[Report]:
    """Disputed, or otherwise beyond the players to settle."""
    return open_reports(league).exclude(status=Report.Status.PENDING)


def lobby_to_report(player: Player) -> Lobby | None:
    """The latest open lobby that they sit in, reported or not."""
    return player.league.lobbies.filter(status=Lobby.Status.OPEN, seats__player=player).first()


def report_to_answer(player: Player) -> Report | None:
    """The latest unsettled report of a lobby that they sit in."""
    return open_reports(player.league).filter(lobby__seats__player=player).select_related("lobby").first()


def status_of(report: Report) -> Report.Status:
    """An organizer may have ended the lobby without looking at its report."""
    if report.lobby.is_open or report.status == Report.Status.CONFIRMED:
        return Report.Status(report.status)
    return Report.Status.OVERRULED


def in_words(ranks: Sequence[int], scores: Sequence[float]) -> str:
    """Such as "Blue won", with the score if there is one."""
    if not ranks:
        return "The game was not played"
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    names = [team_name(team + 1, len(ranks)) for team in order]
    score = " " + "–".join(format_number(scores[team]) for team in order) if scores else ""
    if len(set(ranks)) == 1:
        return f"A draw{score and ',' + score}"
    if len(ranks) == 2:
        return f"{names[0]} won{score}"
    places = listed(f"{name} in place {ranks[team]}" for name, team in zip(names, order, strict=True))
    return f"{places}{score and ',' + score}"
