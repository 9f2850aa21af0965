"""Commands for playing a game: teams, pick, report, confirm, dispute and undo."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

from django.db.models import Q

from evenside.discord.calls import BUTTON, Call
from evenside.discord.commands.registry import INTEGER, MODE, Option, command, containing, suggest_players
from evenside.discord.lookups import (
    DRAW,
    NOT_PLAYED,
    THEM,
    US,
    as_reference,
    players_in,
    read_ranks,
    read_scores,
    read_sets,
)
from evenside.presenters.discord import cards
from evenside.presenters.discord.messages import Button, Message, name_lines, plain
from evenside.presenters.lobbies import view_lobby
from evenside.presenters.lobby_teams import LobbyTeam
from league.errors import Conflict, NotAllowed, Refusal
from league.models import Game
from league.names import name_key
from league.queries.players import find_player
from league.services import games
from matchmaking.lobbies import drafts, reports, results
from matchmaking.lobbies.checks import check_has_teams
from matchmaking.lobbies.making import suggest_teams
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.outcomes import with_reported_places
from matchmaking.lobbies.queries import for_organizers, lobby_to_report, reported, team_names, to_answer
from matchmaking.lobbies.shapes import shape_in
from matchmaking.models import Lobby
from matchmaking.nights.teams import teams_of_named

LOBBY = Option("lobby", "Its number. Left out, yours.", INTEGER)


def suggest_winners(call: Call, typed: str) -> Iterable[str]:
    return containing(
        typed, [US, THEM, DRAW, *(call.mode.team_name(number, 2) for number in (1, 2)), NOT_PLAYED]
    )


@command(
    "Show your game's teams, or make fair teams of some players.",
    Option("players", "@mentions, or names with commas between them."),
    Option("count", "How many teams to make. Left out, as usual in the mode.", INTEGER),
    MODE,
    LOBBY,
)
def teams(call: Call) -> Message:
    if "players" not in call.options:
        return cards.lobby_card(named_lobby(call) or _own_draft(call) or _lobby_to_show(call))
    players, small_print = players_in(call.league, call.options["players"])
    order = TeamOrder(players, shape_in(call.mode, call.number("count")), variety=True)
    if call.bystander.is_organizer:
        card = cards.lobby_card(teams_of_named(call.mode, call.bystander, order, token=f"discord:{call.id}"))
        return replace(card, lines=[*card.lines, *small_print])
    # A lobby would keep its players out of the queues, so only an organizer's word makes one.
    names, best = (
        {player.pk: player.name for player in players},
        suggest_teams(call.mode, call.bystander, order)[1],
    )
    lines = cards.team_lines(
        [
            LobbyTeam(
                number, call.mode.team_name(number, len(best.teams)), chance, [names[pk] for pk in team]
            )
            for number, (team, chance) in enumerate(zip(best.teams, best.chances, strict=True), 1)
        ]
    )
    if bench := [plain(name) for pk, name in names.items() if all(pk not in team for team in best.teams)]:
        lines = chain(lines, name_lines("Sitting out:", bench))
    heading = "-# A suggestion. To play for ratings, `/join` a queue or ask an organizer."
    return Message([heading, *lines, *small_print])


@command(
    "As a captain, take a player for your team.",
    Option("player", "A name or an @mention.", required=True, suggest=suggest_players),
)
def pick(call: Call) -> Message:
    lobby = named_lobby(call) or _own_draft(call)
    if lobby is None:
        raise Conflict("You are not in a draft.", code="no_lobby")
    player = find_player(call.league, as_reference(call.options.get("player", "")))
    return cards.lobby_card(drafts.pick(lobby, call.bystander, player, seen=call.number("seen")))


@command(
    "Say how your game ended.",
    Option("winner", "us, them, a team, draw, or not played.", required=True, suggest=suggest_winners),
    Option("score", "Such as 13-7, or sets such as 6-4 3-6 10-7, in either order."),
    LOBBY,
)
def report(call: Call) -> Message:
    lobby = named_lobby(call) or _own_lobby(call) or _lobby_to_settle(call)
    winner, seen = call.options.get("winner", ""), call.number("seen")
    check_has_teams(lobby)
    if not call.number("lobby") and view_lobby(lobby, call.bystander).too_soon_until:
        lines = [
            f"{plain(str(lobby))} has only just begun. For the game before it, `/confirm` or `/dispute`.",
            f"If this one is over already, `/report` it again with `lobby:{lobby.shown_number}`.",
        ]
        return Message(lines, private=True)
    played, score = name_key(winner) != NOT_PLAYED, call.options.get("score", "")
    said: dict[str, Any] = {}
    if played:
        own_team = lobby.seats.filter(player__discord_id=call.user_id).values_list("team", flat=True).first()
        ranks = read_ranks(team_names(lobby), winner, own_team)
        ranks = ranks if "," in winner else with_reported_places(lobby, ranks)
        if lobby.total and score.isdecimal():
            score = f"{score}-{lobby.total - int(score[:9])}"
        sets = read_sets(lobby.mode, score, ranks, own_team)
        scores = [] if sets else read_scores(score, ranks, high_score_wins=lobby.mode.high_score_wins)
        said = {"ranks": ranks, "scores": scores, "sets": sets}
    if not _has_last_word(call, lobby):
        reports.report(lobby, call.actor, call.player, played=played, seen=seen, **said)
    elif played:
        results.record_result(lobby, call.bystander, seen=seen, **said)
    else:
        results.cancel_lobby(lobby, call.bystander, seen=seen)
    return cards.lobby_card(lobby)


@command("Agree with the reported result. An organizer's word settles it.", LOBBY)
def confirm(call: Call) -> Message:
    lobby, version = _reported_lobby(call), call.number("version")
    if call.bystander.is_organizer:
        reports.resolve(lobby, call.bystander, version=version, seen=call.number("seen"))
    else:
        reports.confirm(lobby, call.actor, call.player, version=version)
    return cards.lobby_card(lobby)


@command("Say that the reported result is wrong.", Option("reason", "For the organizers."), LOBBY)
def dispute(call: Call) -> Message:
    lobby, reason = _reported_lobby(call), call.options.get("reason", "")
    reports.dispute(lobby, call.actor, call.player, reason, version=call.number("version"))
    return cards.lobby_card(lobby)


@command("For organizers: void a game.", Option("game", "Left out, the last one recorded.", INTEGER), MODE)
def undo(call: Call) -> Message:
    call.need_organizer()
    last = _named_game(call) if "game" in call.options else call.mode.games.confirmed().order_by("pk").last()
    if last is None:
        raise Conflict("There is no game to undo.", code="no_game")
    card = cards.game_card(games.void_game(last, call.bystander))
    return replace(card, buttons=[Button("Restore", "restore", {"game": last.pk})])


@command()
def restore(call: Call) -> Message:
    call.need_organizer()
    return cards.game_card(games.restore_game(_named_game(call), call.bystander))


@command()
def game(call: Call) -> Message:
    return cards.game_card(_named_game(call))


def _has_last_word(call: Call, lobby: Lobby) -> bool:
    """An organizer who played reports as the others do, until the report needs an organizer."""
    seated = lobby.seats.filter(player__discord_id=call.user_id).exists()
    return call.bystander.is_organizer and (not seated or for_organizers(call.league).contains(lobby))


def _named_game(call: Call) -> Game:
    return call.find(call.league.games.visible(), call.number("game") or 0, "game")


def named_lobby(call: Call) -> Lobby | None:
    """A button carries the id. People type the number that they were shown, which each round uses again."""
    number, lobbies = call.number("lobby"), call.league.lobbies.all()
    if number is None or call.kind == BUTTON:
        return None if number is None else call.find(lobbies, number, "lobby")
    alike = lobbies.filter(Q(number=number) | Q(number=None, pk=number))
    unfinished = list(alike.unfinished())
    if len(unfinished) > 1:
        raise Conflict(
            f"Several games are called lobby {number}. Use the buttons below yours.", code="no_lobby"
        )
    if lobby := unfinished[0] if unfinished else alike.first():
        return lobby
    raise Refusal(f"{call.league.name} has no lobby {number}.", code="not_found")


def _own_lobby(call: Call) -> Lobby | None:
    """Only asking makes nobody a player."""
    return lobby_to_report(call.known_player) if call.known_player else None


def _own_draft(call: Call) -> Lobby | None:
    return call.league.lobbies.filter(
        status=Lobby.Status.DRAFTING, seats__player__discord_id=call.user_id
    ).first()


def _lobby_to_show(call: Call) -> Lobby:
    playing = call.league.lobbies.filter(mode=call.mode, status=Lobby.Status.OPEN)
    if lobby := _own_lobby(call) or playing.first():
        return lobby
    raise Conflict("No game is being played. /join a queue, or give /teams some players.", code="no_lobby")


def _reported_lobby(call: Call) -> Lobby:
    if lobby := named_lobby(call):
        return lobby
    return (
        reported(call.league).filter(seats__player__discord_id=call.user_id).first()
        or (call.known_player and to_answer(call.known_player).first())
        or _own_lobby(call)
        or _lobby_to_settle(call)
    )


def _lobby_to_settle(call: Call) -> Lobby:
    """For an organizer who is not playing, when only one can be meant."""
    if not call.bystander.is_organizer:
        raise NotAllowed("You have no game that waits for its result.")
    waiting = call.league.lobbies.awaiting_result()
    candidates = list(for_organizers(call.league)[:2]) or list(waiting[:2])
    if len(candidates) != 1:
        raise Conflict("Say which lobby, by its number.", code="no_lobby", field="lobby")
    return candidates[0]
