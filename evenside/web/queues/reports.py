"""Reporting a result as a player, and settling disputes as an organizer."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_POST

from evenside.web.game_form import typed_number, typed_rank
from evenside.web.paging import page_of
from evenside.web.queues.waiting import acting_player
from evenside.web.visits import Visit, league_page
from league.models import Role
from league.models.games import team_name
from matchmaking.lobbies import reports
from matchmaking.lobbies.queries import seats_by_team, with_seats
from matchmaking.lobbies.report_queries import for_organizers, in_words, report_rules, status_of, with_votes
from matchmaking.models import Lobby, ReadyCheck, Report, Seat, Vote


@dataclass(frozen=True)
class Side:
    number: int
    name: str
    chance: float
    seats: list[Seat]


@dataclass(frozen=True)
class Case:
    """A lobby, and what its players say of it."""

    lobby: Lobby
    report: Report | None

    @property
    def teams(self) -> list[Side]:
        seats = seats_by_team(self.lobby)
        return [
            Side(number, team_name(number, len(seats)), chance, team)
            for number, (team, chance) in enumerate(zip(seats, self.lobby.chances, strict=False), 1)
        ]

    @property
    def summary(self) -> str:
        return in_words(self.report.ranks, self.report.scores) if self.report else ""

    @property
    def status(self) -> Report.Status | None:
        return status_of(self.report) if self.report else None

    @property
    def votes(self) -> list[Vote]:
        return list(self.report.votes.all()) if self.report else []

    @property
    def supporters(self) -> list[str]:
        return [vote.player.name for vote in self.votes if vote.agrees]

    @property
    def objections(self) -> list[tuple[Vote, str]]:
        return [
            (vote, in_words(**vote.claim) if vote.claim else "") for vote in self.votes if not vote.agrees
        ]


@league_page(Role.PLAYER)
def report_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby = _find(visit, pk)
    if request.method == "POST":
        _answer(visit, lobby, request.POST)
        return visit.redirect("report", pk)
    case, player = Case(lobby, with_votes(Report.objects.filter(lobby=lobby)).first()), visit.player
    return visit.render(
        "queues/report.html",
        case=case,
        lobby=lobby,
        rules=report_rules(lobby.mode),
        is_seated=any(seat.player == player for seat in lobby.seats.all()),
        own_vote=next((vote for vote in case.votes if vote.player == player), None),
        can_substitute=lobby.is_open and not case.report and ReadyCheck.objects.filter(lobby=lobby).exists(),
    )


@league_page(Role.ORGANIZER)
def disputes_page(request: HttpRequest, visit: Visit) -> HttpResponse:
    page = page_of(request, with_votes(for_organizers(visit.league)).reverse(), 20)
    return visit.render(
        "queues/disputes.html", page=page, cases=[Case(each.lobby, each) for each in page.rows]
    )


@require_POST
@league_page(Role.ORGANIZER)
def resolve_report(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby = _find(visit, pk)
    reports.resolve(lobby, visit.actor, version=_version(request.POST), **_outcome(lobby, request.POST))
    done = "has its game" if lobby.game_id else "is cancelled"
    return visit.redirect("disputes", message=f"Lobby {pk} {done}.")


def _find(visit: Visit, pk: int) -> Lobby:
    lobby = get_object_or_404(with_seats(visit.league.lobbies.select_related("mode")), pk=pk)
    visit.mode = lobby.mode
    return lobby


def _answer(visit: Visit, lobby: Lobby, posted: QueryDict) -> None:
    player = acting_player(visit)
    if "confirm" in posted:
        reports.confirm(lobby, visit.actor, player, version=_version(posted))
    elif "reason" in posted:
        reports.dispute(lobby, visit.actor, player, posted.get("reason", ""))
    else:
        reports.report(lobby, visit.actor, player, **_outcome(lobby, posted))


def _outcome(lobby: Lobby, posted: QueryDict) -> dict[str, Any]:
    winner, teams = posted.get("winner"), [str(team + 1) for team in range(len(lobby.chances))]
    by_button: list[int | None] = [1 if winner in (team, "draw") else 2 for team in teams]
    return {
        "ranks": by_button if 1 in by_button else [typed_rank(text) for text in posted.getlist("rank")],
        "scores": [typed_number(text, "The score") for text in posted.getlist("score")],
        "played": winner != "nobody",
    }


def _version(posted: QueryDict) -> int | None:
    text = posted.get("version", "")[:9]
    return int(text) if text.isdecimal() else None


urlpatterns = [
    path("lobbies/<id:pk>/report/", report_page, name="report"),
    path("lobbies/<id:pk>/resolve/", resolve_report, name="resolve_report"),
    path("disputes/", disputes_page, name="disputes"),
]
