"""One lobby: its teams, changes to them, and how they did."""

from collections.abc import Collection
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_POST

from evenside.presenters.games import view_games
from evenside.presenters.lobbies import naming_conflicts, view_lobbies
from evenside.web.game_form import typed_number, typed_rank
from evenside.web.visits import Visit, league_page
from league.errors import Refusal
from league.models import Player, Role
from league.queries.players import find_player
from league.tokens import hash_token
from matchmaking.lobbies import making as lobbies
from matchmaking.lobbies.queries import lineup_of, players_of, with_seats
from matchmaking.models import Lobby
from matchmaking.nights import services as nights
from matchmaking.nights.queries import live_night, shape_of

# More would not fit a phone. Anyone else is found by typing their name.
PLAYERS_TO_TICK = 400


def find_lobby(visit: Visit, pk: int) -> Lobby:
    lobby = get_object_or_404(with_seats(visit.league.lobbies.select_related("mode", "game", "night")), pk=pk)
    visit.mode = lobby.mode
    return lobby


def show(visit: Visit, lobby: Lobby) -> HttpResponse:
    """On to where the lobby is run: tonight's page, or else its own."""
    night = lobby.running_night
    return visit.redirect("night") if night and night.is_live else visit.redirect("lobby", lobby.pk)


def submission(request: HttpRequest) -> str:
    """The same for a form that is sent twice, and for no other: Django masks each page's CSRF token anew."""
    return (
        hash_token(request.path + request.POST.urlencode()) if "csrfmiddlewaretoken" in request.POST else ""
    )


def stage(visit: Visit, lobby: Lobby, here: Collection[int] = ()) -> dict[str, Any]:
    """The context of "matchmaking/parts/stage.html"."""
    shown = view_lobbies(visit.league, [lobby], organizer=visit.is_organizer)[0]
    context: dict[str, Any] = {"lobby": lobby, "shown": shown}
    if lobby.game:
        return context | {"game": lobby.game, "view": view_games(lobby.mode, [lobby.game])[0]}
    if shown.draft:
        is_captain = visit.player and visit.player.pk == lobby.draft.captain_to_pick
        return context | {"draft": shown.draft, "can_pick": visit.is_organizer or is_captain}
    if visit.is_organizer and lobby.is_open:
        playing = {seat.player_id for seat in lobby.seats.all()}
        waiting = {*here, *(seat.player_id for seat in lobby.bench.all())}
        context |= {
            "can_change": True,
            "substitutes": [player for player in likely_players(visit, waiting) if player.pk not in playing],
            "all_fair": all(other.is_fair for other in shown.alternatives),
        }
    return context


def likely_players(visit: Visit, first: Collection[int]) -> list[Player]:
    """These players, then the rest by name; in a large league, those who played most lately."""
    recent = visit.ladder.ratings.order_by("-last_played").values_list("player", flat=True)[:PLAYERS_TO_TICK]
    newest = list(visit.league.players.order_by("-id").values_list("pk", flat=True)[:PLAYERS_TO_TICK])
    likely = list(dict.fromkeys([*first, *newest[:20], *recent, *newest]))[: max(PLAYERS_TO_TICK, len(first))]
    return sorted(visit.league.players.filter(pk__in=likely), key=lambda player: player.pk not in first)


def posted_player(visit: Visit, field: str) -> Player | None:
    reference = visit.request.POST.get(field)
    return find_player(visit.league, reference, field=field) if reference else None


@league_page()
def lobby_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    return visit.render("matchmaking/lobby.html", **stage(visit, find_lobby(visit, pk)))


@require_POST
@league_page(Role.ORGANIZER)
def change_teams(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby, move = find_lobby(visit, pk), ":".join(request.POST.getlist("move"))
    try:
        player, team = map(int, move.split(":")) if move else (0, 0)
        lineup = None if move else lobby.proposals[int(request.POST["proposal"])]["teams"]
    except (LookupError, ValueError):
        raise Refusal("That choice is no longer on offer.") from None
    if lineup:
        return show(visit, lobbies.set_teams(lobby, visit.actor, lineup))
    return show(visit, lobbies.move_player(lobby, visit.actor, player, team))


@require_POST
@league_page(Role.ORGANIZER)
def substitute(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby = find_lobby(visit, pk)
    leaving, joining = posted_player(visit, "leaving"), posted_player(visit, "joining")
    with naming_conflicts(organizer=True):
        lobbies.substitute(lobby, visit.actor, leaving, joining, to_bench="to_bench" in request.POST)
    return show(visit, lobby)


@require_POST
@league_page(Role.ORGANIZER)
def record_result(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby, winner = find_lobby(visit, pk), request.POST.get("winner")
    numbers = [str(number) for number in range(1, len(lobby.chances) + 1)]
    ranks = [typed_rank(text) for text in request.POST.getlist("rank")]
    if winner in ("draw", *numbers):
        ranks = [1 if winner in ("draw", number) else 2 for number in numbers]
    scores = [typed_number(text, "The score") for text in request.POST.getlist("score")]
    lobbies.record_result(lobby, visit.actor, ranks=ranks, scores=scores)
    return show(visit, lobby)


@require_POST
@league_page(Role.ORGANIZER)
def play_again(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby, token = find_lobby(visit, pk), submission(request)
    if "rematch" in request.POST:
        return show(visit, lobbies.rematch(lobby, visit.actor, token=token))
    players = [player.reference for player in players_of(lobby)]
    sizes = tuple(map(len, lineup_of(lobby)))
    with naming_conflicts(organizer=True):
        if lobby.running_night and not live_night(lobby.mode):
            shape = shape_of(lobby.night)
            return show(visit, nights.make_teams(lobby.mode, visit.actor, players, shape, token=token))
        again = lobbies.create_lobby(lobby.mode, visit.actor, players, sizes=sizes, variety=True, token=token)
    return show(visit, again)


@require_POST
@league_page(Role.ORGANIZER)
def cancel_lobby(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobbies.cancel_lobby(find_lobby(visit, pk), visit.actor)
    return visit.redirect("make_teams")


urlpatterns = [
    path("lobbies/<id:pk>/", lobby_page, name="lobby"),
    path("lobbies/<id:pk>/teams/", change_teams, name="change_teams"),
    path("lobbies/<id:pk>/substitute/", substitute, name="lobby_substitute"),
    path("lobbies/<id:pk>/result/", record_result, name="record_result"),
    path("lobbies/<id:pk>/again/", play_again, name="play_again"),
    path("lobbies/<id:pk>/cancel/", cancel_lobby, name="cancel_lobby"),
]
