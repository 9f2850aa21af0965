"""Turning a draft into real lobbies, and calling a round off."""

from collections.abc import Sequence

from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict
from league.services.changes import log_event, writing
from matchmaking.algorithms.rounds import matching
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.lobbies.opening import LobbyRequest, new_turn, open_lobbies
from matchmaking.lobbies.queries import busy_seats
from matchmaking.lobbies.seating import Seating, left_already, still_playing
from matchmaking.models import BenchSeat, Lobby, Round, Turn
from matchmaking.nights.attendance import attend, begin
from matchmaking.nights.queries import live_night, night_for, players_gone
from matchmaking.rounds.editing import reload_round
from matchmaking.rounds.pools import Place, lineups_of, measure, order_of, places_of
from matchmaking.rounds.shown import breaches_of
from ratings.queries.ladders import load_forecaster, official_ladder

BREACHES_IN_MESSAGE = 5


def publish_round(
    round: Round, actor: Actor, *, accept_breaches: bool = False, seen: int | None = None
) -> None:
    """Open every lobby or none, as tonight's next turn. Publishing again changes nothing."""
    with writing(round.league):
        reload_round(round)
        if not round.is_draft:
            return
        reload_round(round, seen)
        places = places_of(round)
        figures = measure(round, places)
        if figures is None:
            raise Conflict("This draft's players are gone. Make a new round.", code="too_few_players")
        musts = [breach.wish for breach in breaches_of(figures, places) if breach.must]
        if musts and not accept_breaches:
            more = [f"{len(musts) - BREACHES_IN_MESSAGE} more"] * (len(musts) > BREACHES_IN_MESSAGE)
            phrases = "; ".join(musts[:BREACHES_IN_MESSAGE] + more)
            message = f"These teams break a must: {phrases}. Mend that, or accept it when you publish."
            raise Conflict(message, code="musts_broken")
        if refusal := why_not_yet(round, places):
            raise refusal
        night = begin(night_for(round.mode, [place.player_id for place in places]), actor)
        gone = {player.pk for player in players_gone(night)}
        places = [place for place in places if place.player_id not in gone]
        round.turn, round.published_at = new_turn(round.mode, night), timezone.now()
        round.version += 1
        round.save()
        attend(night, actor, [place.player_id for place in places])
        _open_lobbies(round, round.turn, actor, places, figures)
        log_event(round.league, actor, "round.published", round, after={"lobbies": len(figures.lobbies)})


def why_not_yet(round: Round, places: Sequence[Place]) -> Conflict | None:
    """A round may be drawn while the last is played, but it seats nobody who is playing or has left."""
    seated = [place.player_id for place in places if place.lobby]
    if gone := [player.name for player in players_gone(live_night(round.mode)) if player.pk in seated]:
        return left_already(gone)
    return still_playing(busy) if (busy := busy_seats(round.league, seated)) else None


def cancel_round(round: Round, actor: Actor, *, seen: int | None = None) -> None:
    """Discard a draft. Of a published round, cancel the lobbies that have neither a result nor a report."""
    with writing(round.league):
        reload_round(round, seen)
        if round.is_draft:
            log_event(round.league, actor, "round.discarded", organizers_only=True)
            round.delete()
        elif cancel_unplayed(round.league.lobbies.filter(turn__round=round), actor):
            log_event(round.league, actor, "round.cancelled", round)


def _open_lobbies(
    round: Round, turn: Turn, actor: Actor, places: Sequence[Place], figures: matching.Round
) -> None:
    forecaster = load_forecaster(official_ladder(round.mode), [place.player_id for place in places])
    roles = {player: role for lobby in figures.lobbies for player, role in lobby.roles.items()}
    order, as_drawn = order_of(round), (Lobby.Origin.BALANCED, f"round_{round.basis}")
    if order.leads_teams:
        as_drawn = (
            (Lobby.Origin.BALANCED, "leaders_even") if order.even else (Lobby.Origin.DRAFTED, "leaders")
        )
    lineups, requests = lineups_of(places), []
    for number, lineup in lineups.items():
        origin, matched_on = (Lobby.Origin.EDITED, "") if number in round.edited_lobbies else as_drawn
        seating = Seating(
            forecaster=forecaster, teams=lineup, roles=roles, origin=origin, matched_on=matched_on
        )
        requests.append(LobbyRequest(turn, seating, number))
    open_lobbies(requests, actor)
    BenchSeat.objects.bulk_create(
        BenchSeat(turn=turn, player_id=place.player_id) for place in places if place.lobby not in lineups
    )
