"""One lobby: its teams, and changes to them."""

from collections.abc import Collection, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.presenters.games import GameView, view_games
from evenside.presenters.lobbies import LobbyView
from evenside.web.picking import likely_players, posted_player
from evenside.web.visits import Visit, league_action, league_page
from league.errors import Refusal
from league.models import Role
from league.tokens import hash_token
from matchmaking.courts.floor import Floor
from matchmaking.lobbies import changing
from matchmaking.lobbies.checks import check_seen
from matchmaking.lobbies.making import make_lobby
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.queries import in_full, lineup_of, own_bench
from matchmaking.lobbies.results import cancel_lobby
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Lobby
from matchmaking.nights.queries import players_gone
from matchmaking.nights.teams import play_again


def find_lobby(visit: Visit, pk: int) -> Lobby:
    lobby = get_object_or_404(visit.league.lobbies.select_related("mode", "turn__night"), pk=pk)
    visit.mode = lobby.mode
    return lobby


def show(visit: Visit, lobby: Lobby) -> HttpResponse:
    """On to where the lobby is run: tonight's page, or else its own."""
    is_tonights = lobby.night and lobby.night.is_live and (lobby.court or not lobby.number)
    return visit.redirect("night") if is_tonights else visit.redirect("lobby", lobby.pk)


def submission(request: HttpRequest) -> str:
    """The same for a form that is sent twice, and for no other: Django masks each page's CSRF token anew."""
    return (
        hash_token(request.path + request.POST.urlencode()) if "csrfmiddlewaretoken" in request.POST else ""
    )


def stage(
    visit: Visit, lobby: Lobby, here: Collection[int] = (), views: Sequence[GameView] = ()
) -> dict[str, Any]:
    """For "matchmaking/parts/stage.html", of a lobby loaded `in_full`. `views` may have its game."""
    shown = LobbyView(lobby, visit.actor)
    context: dict[str, Any] = {"lobby": lobby, "shown": shown}
    if lobby.game:
        view = next((view for view in views if view.game == lobby.game), None)
        return context | {"game": lobby.game, "view": view or view_games([lobby.game])[0]}
    if shown.can_change:
        away = {*(seat.player for seat in lobby.seats.all()), *players_gone(lobby.night)}
        waiting = {*here, *(seat.player_id for seat in lobby.turn.bench.all())}
        context["substitutes"] = [player for player in likely_players(visit, waiting) if player not in away]
        if shown.missing and lobby.court and hasattr(lobby.night, "court_plan"):
            context["first_free"] = next(iter(Floor(lobby.turn.night_id or 0).free_since), None)
    return context


@league_page(is_shared=True)
def lobby_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby = get_object_or_404(in_full(visit.league.lobbies.all()), pk=pk)
    visit.mode = lobby.mode
    return visit.render("matchmaking/lobby.html", **stage(visit, lobby))


@league_action(Role.ORGANIZER)
def change_teams(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby, move = find_lobby(visit, pk), ":".join(request.POST.getlist("move"))
    check_seen(lobby, visit.seen)
    try:
        player, team = map(int, move.split(":")) if move else (0, 0)
        lineup = None if move else lobby.proposals[int(request.POST["proposal"])]["teams"]
    except (LookupError, ValueError):
        raise Refusal("That choice is no longer on offer.") from None
    if lineup:
        return show(visit, changing.set_teams(lobby, visit.actor, lineup, seen=lobby.version))
    return show(visit, changing.move_player(lobby, visit.actor, player, team, seen=lobby.version))


@league_action(Role.ORGANIZER)
def substitute(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby, to_bench = find_lobby(visit, pk), "to_bench" in request.POST
    leaving, joining = posted_player(visit, "leaving"), posted_player(visit, "joining")
    return show(
        visit, changing.substitute(lobby, visit.actor, leaving, joining, to_bench=to_bench, seen=visit.seen)
    )


@league_action(Role.ORGANIZER)
def again(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby, token = find_lobby(visit, pk), submission(request)
    if "rematch" in request.POST:
        return show(visit, play_again(lobby, visit.actor, token=token, seen=visit.seen))
    players = [*(seat.player for seat in lobby.seats.select_related("player")), *own_bench(lobby)]
    order = TeamOrder(players, Shape(sizes=tuple(map(len, lineup_of(lobby)))), variety=True)
    return show(visit, make_lobby(lobby.mode, visit.actor, order, token=token))


@league_action(Role.ORGANIZER)
def cancel(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    lobby = cancel_lobby(find_lobby(visit, pk), visit.actor, seen=visit.seen)
    return show(visit, lobby) if lobby.court else visit.redirect("make_teams")
