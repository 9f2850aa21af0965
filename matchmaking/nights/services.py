"""Running a gathering: who is here, and the next teams."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from django.utils import timezone

from league.errors import Conflict, Refusal
from league.models import Mode, Player
from league.queries.games import stored_teams
from league.results import MAX_PLAYERS
from league.services.changes import EVENSIDE, Actor, log_event, save_changes, writing
from league.services.players import find_or_create_players
from matchmaking.algorithms.teams import propose
from matchmaking.algorithms.wishes import Pin
from matchmaking.lobbies import drafts, seating
from matchmaking.lobbies import making as lobbies
from matchmaking.lobbies.matchups import load_matchup
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Lobby, Night
from matchmaking.models.nights import LAPSE
from matchmaking.nights.queries import (
    UNPLAYED,
    ids_here,
    last_played,
    live_night,
    night_to_join,
    players_here,
    shape_of,
    single_lobbies,
)
from matchmaking.nights.turns import turns_of
from matchmaking.queues.queries import playing_among


def tonight(mode: Mode, actor: Actor) -> Night:
    """The night that is going on, begun now if there is none."""
    with writing(mode.league):
        if night := live_night(mode):
            return night
        for lapsed in mode.nights.filter(ended_at=None):
            lapse(lapsed)
        night = Night.objects.create(league=mode.league, mode=mode)
        log_event(mode.league, actor, "night.started", night)
    return night


def take_attendance(
    mode: Mode, actor: Actor, references: Sequence[str], shape: Shape, *, create_guests: bool = False
) -> Night:
    """Exactly these players are here tonight, for games of this shape."""
    with writing(mode.league):
        here = {player.pk for player in seating.gather(mode, actor, references, shape, create_guests)}
        night = tonight(mode, actor)
        _attend(night, actor, here, ids_here(night) - here)
        set_shape(night, actor, shape)
    return night


def change_attendance(
    night: Night,
    actor: Actor,
    *,
    arrived: Sequence[str] = (),
    left: Sequence[str] = (),
    create_guests: bool = False,
) -> Night:
    """Teams that are already made stay as they are."""
    with writing(night.league):
        _check_live(night)
        came = find_or_create_players(
            night.league, actor, arrived, create=create_guests, field="arrived", is_guest=True
        )
        went = find_or_create_players(night.league, actor, left, create=False, field="left")
        _attend(night, actor, {player.pk for player in came}, {player.pk for player in went})
    return night


def set_shape(night: Night, actor: Actor, shape: Shape) -> Night:
    shape.sizes_for(MAX_PLAYERS)
    with writing(night.league):
        _check_live(night)
        teams = len(shape.sizes) if len(shape.sizes) > 1 else shape.teams
        before, after = save_changes(
            night, {"teams": teams, "sizes": list(shape.sizes), "equal": shape.equal}
        )
        if after:
            log_event(night.league, actor, "night.changed", night, before=before, after=after)
    return night


def reshuffle(night: Night, actor: Actor, **options: Any) -> Lobby:
    """Fresh teams of those who are here, with the bench taking turns. The options are `create_lobby`'s."""
    here = [player.reference for player in _players(night)]
    options = asdict(shape_of(night)) | {"variety": True} | options
    return lobbies.create_lobby(night.mode, actor, here, night=night, **options)


def draft(night: Night, actor: Actor, **options: Any) -> Lobby:
    """Captains pick from those who are here. The options are `start_draft`'s."""
    here = [player.reference for player in _players(night)]
    return drafts.start_draft(night.mode, actor, here, night=night, **asdict(shape_of(night)), **options)


def rematch(night: Night, actor: Actor, *, token: str = "") -> Lobby:
    return lobbies.rematch(_last_played(night), actor, token=token)


def winner_stays(night: Night, actor: Actor, *, token: str = "") -> Lobby:
    """The last winners keep their team and their colour. The others take turns on the bench."""
    here, game = _players(night), _last_played(night).game
    assert game is not None
    teams = stored_teams([game.pk])[game.pk]
    winners = [place for place, team in enumerate(teams) if team.rank == min(each.rank for each in teams)]
    if len(winners) > 1:
        raise Conflict("The last game had no single winner.", code="no_winner")
    staying = [player.pk for player in here if player.pk in teams[winners[0]].players]
    sizes = list(shape_of(night).sizes_for(len(here)))
    place = min(winners[0], len(sizes) - 1)
    if not staying or len(staying) > max(sizes):
        problem = "no longer fit in one team" if staying else "have left"
        raise Conflict(f"The winners {problem}. Make new teams instead.", code="winners_cannot_stay")
    fitting = min(size for size in sizes if size >= len(staying))
    sizes.insert(place, sizes.pop(place if sizes[place] == fitting else sizes.index(fitting)))

    matchup = load_matchup(
        night.mode, here, Shape(sizes=tuple(sizes)), night=night, variety=True, playing=staying
    )
    pins = [Pin(player, place, must=True) for player in staying]
    chosen = propose(replace(matchup.request, wishes=[*matchup.request.wishes, *pins], count=1))[0]
    explained = matchup.explain(chosen.teams)
    return seating.store(
        night.mode, actor, matchup, explained, night, token, origin=Lobby.Origin.WINNER_STAYS
    )


def make_teams(
    mode: Mode,
    actor: Actor,
    references: Sequence[str],
    shape: Shape,
    *,
    by_captains: bool = False,
    create_guests: bool = False,
    **options: Any,
) -> Lobby:
    """Take attendance and make the teams, or do neither. The search needs the attendance, so it is locked."""
    with writing(mode.league):
        night = take_attendance(mode, actor, references, shape, create_guests=create_guests)
        return (draft if by_captains else reshuffle)(night, actor, **options)


def teams_of_named(mode: Mode, actor: Actor, references: Sequence[str], *, teams: int, token: str) -> Lobby:
    """Exactly these play. In tonight's gathering they are its next teams, and the others there sit out."""
    named = [player.pk for player in seating.gather(mode, actor, references, Shape(teams), False)]
    night = night_to_join(mode, named)
    if night is None or _is_side_game(night, named):
        return lobbies.create_lobby(mode, actor, references, teams=teams, token=token)
    others = sorted(ids_here(night).difference(named))
    in_rounds = night.lobbies.filter(status=Lobby.Status.OPEN).exclude(in_round=None)
    busy = playing_among(mode.league, others, in_rounds)
    present = [f"id:{player}" for player in named + others if player not in busy]
    sizes = Shape(teams).sizes_for(len(named))
    return lobbies.create_lobby(
        mode, actor, present, sizes=sizes, night=night, variety=True, playing=named, token=token
    )


NEXT_TEAMS: Mapping[str, Callable[..., Lobby]] = {
    "reshuffle": reshuffle,
    "rematch": rematch,
    "winner_stays": winner_stays,
}


def end_night(night: Night, actor: Actor) -> Night:
    """Ending it again changes nothing."""
    with writing(night.league):
        night.refresh_from_db()
        if night.is_live:
            seating.retire_unplayed(night, actor)
            night.ended_at = timezone.now()
            _end(night, actor)
        else:
            lapse(night)
    return night


def lapse(night: Night) -> None:
    """End a night that everyone has forgotten. Its last teams stay open: the result may come tomorrow."""
    with writing(night.league):
        night.refresh_from_db()
        if night.ended_at is None and not night.is_live:
            for lobby in night.lobbies.filter(status=Lobby.Status.DRAFTING):
                seating.cancel(lobby, EVENSIDE)
            night.ended_at = night.active_at + LAPSE
            _end(night, EVENSIDE)


def _is_side_game(night: Night, players: list[int]) -> bool:
    """Teams of none but onlookers must not cancel the game that is going on."""
    current = single_lobbies(night).filter(status__in=UNPLAYED)
    return current.exists() and not playing_among(night.league, players, current)


def _end(night: Night, actor: Actor) -> None:
    night.save(update_fields=["ended_at"])
    log_event(night.league, actor, "night.ended", night)


def _attend(night: Night, actor: Actor, came: set[int], went: set[int]) -> None:
    here = ids_here(night)
    if came & went:
        raise Refusal("Nobody can arrive and leave at once.", code="duplicate_player", field="left")
    if len((here | came) - went) > MAX_PLAYERS:
        message = f"A night holds at most {MAX_PLAYERS} players. Make a round of several lobbies instead."
        raise Refusal(message, code="too_many_players", field="arrived")
    came, went, turns = came - here, went & here, turns_of(night)
    seating.mark_here(night, sorted(came))
    seating.mark_here(night, went, here=False)
    # Someone who neither played nor sat out was ticked by mistake.
    night.attendances.filter(player__in=went - turns.played.keys() - turns.sat_out.keys()).delete()
    for action, players in (("night.joined", came), ("night.left", went)):
        if players:
            log_event(night.league, actor, action, night, after={"players": sorted(players)})


def _players(night: Night) -> list[Player]:
    _check_live(night)
    return players_here(night)


def _last_played(night: Night) -> Lobby:
    _check_live(night)
    if lobby := last_played(night):
        return lobby
    raise Conflict("No game has been played tonight yet.", code="no_game_yet")


def _check_live(night: Night) -> None:
    night.refresh_from_db()
    if not night.is_live:
        raise Conflict("This night has ended. Making teams starts a new one.", code="night_ended")
