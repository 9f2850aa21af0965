from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from evenside.presenters.games import view_games
from evenside.web.activity import describe
from evenside.web.cups.beside import warn_of_tie
from evenside.web.game_form import GameForm
from evenside.web.paging import page_of
from evenside.web.visits import Visit, league_action, league_page, refusals_on
from league.models import Game, Role
from league.queries.games import stored_teams
from league.services import games
from league.stats import columns
from ratings.queries.ladders import awaits_rating

GAMES_A_PAGE = 25


def _find(visit: Visit, pk: int) -> Game:
    game = get_object_or_404(visit.league.games.visible().select_related("mode"), pk=pk)
    visit.mode = game.mode
    return game


@league_page(is_shared=True)
def game_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    voided = "voided" in request.GET and visit.is_organizer
    found = visit.games.filter(status=Game.Status.VOIDED if voided else Game.Status.CONFIRMED)
    player = None
    if (wanted := request.GET.get("player", "")[:18]).isdecimal():
        player = get_object_or_404(visit.league.players.all(), pk=wanted)
        found = found.filter(participations__player=player)
    page = page_of(request, found, GAMES_A_PAGE)
    return visit.render(
        "league/games.html",
        page=page,
        games=view_games(page.rows),
        player=player,
        voided=voided,
        overall=visit.is_overall,
    )


@league_page(is_shared=True)
def game_page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    game = _find(visit, pk)
    # After an edit, the stored changes are those of the old result.
    view = view_games([game], with_ratings=not (visit.updating and awaits_rating(visit.ladder, game)))[0]
    recorded = [stat for team in view.teams for seat in team.seats for stat in seat.stats]
    events = (
        visit.league.events.filter(subject_id=pk, action__startswith="game.")[:20] if visit.is_member else []
    )
    return visit.render(
        "league/game.html",
        game=game,
        view=view,
        to_share=view.chat_text(visit.link_to_share(visit.url("game", pk))),
        stat_names=[stat for stat in columns(game.mode.stat_names, recorded) if stat in recorded],
        entries=describe(visit, list(events)),
    )


@league_page(Role.ORGANIZER)
def new_game(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = GameForm(visit)
    if form.is_valid():
        with refusals_on(form), form.entry.storing() as mode:
            data, result = form.cleaned_data, form.result()
            token = games.form_token(data["submission"], result)
            game = games.record_game(
                mode, visit.actor, result, create_players=form.creates_players(), token=token
            )
            visit.mode = mode
            warn_of_tie(visit, mode, [team.players for team in stored_teams([game.pk])[game.pk]])
            return visit.redirect("game", game.pk)
    return _form_page(visit, form, None)


@league_page(Role.ORGANIZER)
def edit_game(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    game = _find(visit, pk)
    form = GameForm(visit, game)
    if form.is_valid():
        with refusals_on(form), form.entry.storing() as mode:
            data = form.cleaned_data
            games.edit_game(
                game,
                visit.actor,
                form.result(),
                mode=mode,
                create_players=form.creates_players(),
                version=data["version"],
            )
            visit.mode = mode
            return visit.redirect("game", pk, message="Saved.")
    return _form_page(visit, form, game)


@league_action(Role.ORGANIZER)
def void_game(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    games.void_game(_find(visit, pk), visit.actor)
    return visit.redirect("game", pk)


@league_action(Role.ORGANIZER)
def restore_game(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    games.restore_game(_find(visit, pk), visit.actor)
    return visit.redirect("game", pk)


def _form_page(visit: Visit, form: GameForm, game: Game | None) -> HttpResponse:
    return visit.render("league/game_form.html", form=form, entry=form.entry, game=game)
