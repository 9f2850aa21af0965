"""Turning a draft into real lobbies, and calling a round off."""

from collections.abc import Sequence

from django.utils import timezone

from league.errors import Conflict
from league.services.changes import Actor, log_event, writing
from matchmaking.algorithms.rounds import matching
from matchmaking.lobbies.making import cancel_lobby, open_lobby
from matchmaking.lobbies.seating import mark_here
from matchmaking.models import Lobby, Round, RoundEntry, RoundLobby, Seat
from matchmaking.nights.queries import night_to_join
from matchmaking.rounds.editing import reload_round
from matchmaking.rounds.pools import entries_of, lineups_of, measure, order_of
from matchmaking.rounds.shown import breaches_of
from ratings.queries.ladders import load_forecaster, official_ladder

BREACHES_IN_MESSAGE = 5


def publish_round(round: Round, actor: Actor, *, accept_breaches: bool = False) -> None:
    """Open every lobby, or none. Publishing again changes nothing."""
    with writing(round.league):
        reload_round(round)
        if not round.is_draft:
            return
        entries = entries_of(round)
        figures = measure(round, entries)
        if figures is None:
            raise Conflict("This draft's players are gone. Make a new round.", code="too_few_players")
        musts = [breach.wish for breach in breaches_of(figures, entries) if breach.must]
        if musts and not accept_breaches:
            more = [f"{len(musts) - BREACHES_IN_MESSAGE} more"] * (len(musts) > BREACHES_IN_MESSAGE)
            phrases = "; ".join(musts[:BREACHES_IN_MESSAGE] + more)
            message = f"These lobbies break a must: {phrases}. Mend that, or accept it when you publish."
            raise Conflict(message, code="musts_broken")
        _open_lobbies(round, actor, entries, figures)
        pool = [entry.player_id for entry in entries]
        if night := night_to_join(round.mode, pool):
            Lobby.objects.filter(in_round__round=round).update(night=night)
            mark_here(night, pool)
        round.published_at = timezone.now()
        round.save(update_fields=["published_at"])
        log_event(round.league, actor, "round.published", round, after={"lobbies": len(figures.lobbies)})


def cancel_round(round: Round, actor: Actor) -> None:
    """Discard a draft. Of a published round, cancel the lobbies that have no result."""
    with writing(round.league):
        reload_round(round)
        if round.is_draft:
            log_event(round.league, actor, "round.discarded", organizers_only=True)
            round.delete()
        elif waiting := round.league.lobbies.filter(in_round__round=round, status=Lobby.Status.OPEN):
            for lobby in waiting:
                cancel_lobby(lobby, actor)
            log_event(round.league, actor, "round.cancelled", round)


def _open_lobbies(round: Round, actor: Actor, entries: Sequence[RoundEntry], figures: matching.Round) -> None:
    forecaster = load_forecaster(official_ladder(round.mode), [entry.player_id for entry in entries])
    as_drawn, links = _how_made(round), []
    for number, lineup in lineups_of(entries).items():
        origin, matched_on = (Lobby.Origin.EDITED, "") if number in round.edited_lobbies else as_drawn
        lobby = open_lobby(
            round.mode, actor, lineup, origin=origin, matched_on=matched_on, forecaster=forecaster
        )
        links.append(RoundLobby(round=round, number=number, lobby=lobby))
    RoundLobby.objects.bulk_create(links)
    roles = {player: role for lobby in figures.lobbies for player, role in lobby.roles.items()}
    for role in set(roles.values()):
        cast = [player for player in roles if roles[player] == role]
        Seat.objects.filter(lobby__in_round__round=round, player__in=cast).update(role=role)


def _how_made(round: Round) -> tuple[str, str]:
    """A lobby's origin, and the sentence that says what it was matched on."""
    if order_of(round).leads_teams:
        return Lobby.Origin.DRAFTED, "These teams were formed around their leaders, and not for even odds."
    skills = "SBIPR" if round.basis == Round.Basis.SBIPR else "ratings"
    sentence = f"Matched in a round on {skills} by SBATR: a team's best and worst player count for more."
    return Lobby.Origin.BALANCED, sentence
