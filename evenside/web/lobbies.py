"""Making teams, and recording how they did."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_POST

from evenside.chat import chat_text
from evenside.game_views import view_games
from evenside.web.game_form import typed_number, typed_rank
from evenside.web.visits import Visit, league_page
from league.errors import Refusal
from league.models import Player, Role
from league.models.games import team_name
from matchmaking.models import Lobby, Seat
from matchmaking.queries.lobbies import last_players, lineup_of, same_split, seats_by_team, with_seats
from matchmaking.services import lobbies

# More would not fit a phone. Anyone else is found by typing their name.
PLAYERS_TO_TICK = 400


@dataclass(frozen=True)
class LobbyTeam:
    number: int
    name: str
    chance: float
    seats: Sequence[Seat]

    @property
    def mean_rating(self) -> float:
        return sum(seat.rating for seat in self.seats) / len(self.seats)

    @property
    def for_chat(self) -> str:
        names = ", ".join(chat_text(seat.player.name) for seat in self.seats)
        return f"{self.name} ({self.chance:.0%}): {names}"


def _find(visit: Visit, pk: int) -> Lobby:
    lobby = get_object_or_404(with_seats(visit.league.lobbies.select_related("mode", "game")), pk=pk)
    visit.mode = lobby.mode
    return lobby


@league_page(Role.ORGANIZER)
def make_teams(request: HttpRequest, visit: Visit) -> HttpResponse:
    ticked, guests = last_players(visit.mode), []
    if request.method == "POST":
        ticked = {int(pk) for pk in request.POST.getlist("player") if pk.isdecimal() and len(pk) < 19}
        guests = [name for name in request.POST.getlist("guest") if name.strip()]
        try:
            references = [f"id:{pk}" for pk in sorted(ticked)] + guests
            return visit.redirect(
                "lobby", lobbies.create_lobby(visit.mode, visit.actor, references, create_guests=True).pk
            )
        except Refusal as refusal:
            messages.error(request, refusal.message)
    return visit.render(
        "matchmaking/make_teams.html", players=_to_tick(visit, ticked), ticked=ticked, guests=guests
    )


@league_page()
def lobby_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby = _find(visit, pk)
    if lobby.game:
        return visit.render(
            "matchmaking/result.html",
            lobby=lobby,
            game=lobby.game,
            view=view_games(lobby.mode, [lobby.game])[0],
        )
    teams = _teams(seats_by_team(lobby), lobby.chances)
    seat_of = {seat.player_id: seat for seat in lobby.seats.all()}
    alternatives = [
        (
            index,
            _teams([[seat_of[player] for player in team] for team in proposal["teams"]], proposal["chances"]),
        )
        for index, proposal in enumerate(lobby.proposals)
        if not same_split(proposal["teams"], lineup_of(lobby))
        and seat_of.keys() == {player for team in proposal["teams"] for player in team}
    ]
    return visit.render(
        "matchmaking/lobby.html",
        lobby=lobby,
        teams=teams,
        favourite=max(teams, key=lambda team: team.chance),
        alternatives=alternatives,
        chat_text="\n".join(team.for_chat for team in teams),
        can_change=visit.is_organizer and lobby.is_open,
    )


@require_POST
@league_page(Role.ORGANIZER)
def change_teams(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby = _find(visit, pk)
    try:
        if "move" in request.POST:
            player, team = map(int, request.POST["move"].split(":"))
            lobbies.move_player(lobby, visit.actor, player, team)
        else:
            lobbies.set_teams(lobby, visit.actor, lobby.proposals[int(request.POST["proposal"])]["teams"])
    except (LookupError, ValueError):
        raise Refusal("That choice is no longer on offer.") from None
    return visit.redirect("lobby", pk)


@require_POST
@league_page(Role.ORGANIZER)
def record_result(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby, winner = _find(visit, pk), request.POST.get("winner")
    numbers = [str(number) for number in range(1, len(lobby.chances) + 1)]
    ranks = [typed_rank(text) for text in request.POST.getlist("rank")]
    if winner in ("draw", *numbers):
        ranks = [1 if winner in ("draw", number) else 2 for number in numbers]
    scores = [typed_number(text, "The score") for text in request.POST.getlist("score")]
    lobbies.record_result(lobby, visit.actor, ranks=ranks, scores=scores)
    return visit.redirect("lobby", pk)


@require_POST
@league_page(Role.ORGANIZER)
def play_again(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby = _find(visit, pk)
    if "rematch" in request.POST:
        return visit.redirect("lobby", lobbies.rematch(lobby, visit.actor).pk)
    players = [seat.player.reference for seat in lobby.seats.all()]
    return visit.redirect(
        "lobby", lobbies.create_lobby(lobby.mode, visit.actor, players, teams=len(lobby.chances)).pk
    )


@require_POST
@league_page(Role.ORGANIZER)
def cancel_lobby(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobbies.cancel_lobby(_find(visit, pk), visit.actor)
    return visit.redirect("make_teams")


def _teams(seats: Sequence[Sequence[Seat]], chances: Sequence[float]) -> list[LobbyTeam]:
    return [
        LobbyTeam(number, team_name(number, len(seats)), chance, team)
        for number, (team, chance) in enumerate(zip(seats, chances, strict=True), 1)
    ]


def _to_tick(visit: Visit, ticked: set[int]) -> list[Player]:
    """Last time's players, then the rest by name; in a large league, those who played most lately."""
    recent = visit.ladder.ratings.order_by("-last_played").values_list("player", flat=True)[:PLAYERS_TO_TICK]
    newest = visit.league.players.order_by("-id").values_list("pk", flat=True)[:PLAYERS_TO_TICK]
    likely = list(dict.fromkeys([*ticked, *newest[:20], *recent, *newest]))[
        : max(PLAYERS_TO_TICK, len(ticked))
    ]
    return sorted(visit.league.players.filter(pk__in=likely), key=lambda player: player.pk not in ticked)


urlpatterns = [
    path("teams/", make_teams, name="make_teams"),
    path("lobbies/<id:pk>/", lobby_page, name="lobby"),
    path("lobbies/<id:pk>/teams/", change_teams, name="change_teams"),
    path("lobbies/<id:pk>/result/", record_result, name="record_result"),
    path("lobbies/<id:pk>/again/", play_again, name="play_again"),
    path("lobbies/<id:pk>/cancel/", cancel_lobby, name="cancel_lobby"),
]
