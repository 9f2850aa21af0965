"""Changing a round's draft, and publishing it."""

from collections.abc import Sequence

from django.utils import timezone

from league.errors import Conflict, Refusal, listed
from league.models import Job, Player
from league.services.changes import Actor, log_event, writing
from league.work.jobs import request_job
from matchmaking.algorithms.rounds import matching
from matchmaking.models import Lobby, Seat
from matchmaking.models.rounds import Round, RoundEntry, RoundLobby
from matchmaking.queries.nights import live_night
from matchmaking.queries.rounds.comparisons import COMPARING, comparison_of
from matchmaking.queries.rounds.pools import entries_of, lineups_of, measure, order_of
from matchmaking.queries.rounds.shown import breaches_of
from matchmaking.services.lobbies import cancel_lobby, open_lobby
from matchmaking.services.rounds.drawing import seat_entries
from matchmaking.services.seating import keep_alive
from ratings.queries.ladders import load_forecaster, official_ladder

BREACHES_IN_MESSAGE = 5


def swap_players(round: Round, actor: Actor, one: Player, other: Player) -> None:
    """Each takes the other's place, in any lobby or on the bench."""
    with writing(round.league):
        _check_draft(round)
        first, second = (_entry(round, player) for player in (one, other))
        if (first.lobby, first.team) == (second.lobby, second.team):
            where = "on the same team" if first.lobby else "both on the bench"
            message = f"{one.name} and {other.name} are {where}, so a swap would change nothing."
            raise Refusal(message, code="same_place", field="players")
        first.lobby, first.team, second.lobby, second.team = (
            second.lobby,
            second.team,
            first.lobby,
            first.team,
        )
        RoundEntry.objects.bulk_update([first, second], ["lobby", "team"])
        round.edited_lobbies = sorted(filter(None, {*round.edited_lobbies, first.lobby, second.lobby}))
        round.save(update_fields=["edited_lobbies"])
        swapped = {"players": [one.pk, other.pk]}
        log_event(round.league, actor, "round.swapped_players_in", round, after=swapped, organizers_only=True)


def request_comparison(round: Round, actor: Actor) -> Job:
    """Have the draft's pool drawn by every method. The draft stays as it is."""
    with writing(round.league):
        _check_draft(round)
        event = log_event(round.league, actor, "round.compared_methods_for", round, organizers_only=True)
        return request_job(round.league, COMPARING, {"round": round.pk}, version=str(event.pk))


def use_method(round: Round, actor: Actor, method: str) -> None:
    """Replace the draft's lobbies, swaps included, with those that the comparison showed for this method."""
    with writing(round.league):
        _check_draft(round)
        job = comparison_of(round)
        if job is None or not job.is_done:
            raise Conflict("Compare the methods first.", code="not_compared")
        rows = {row["method"]: row for row in job.result or ()}
        if method not in rows:
            raise Refusal(f"Choose {listed(rows, 'or')}.", code="unknown_method", field="method")
        if rows[method]["refusal"]:
            raise Refusal(rows[method]["refusal"], code="method_refused", field="method")
        entries = entries_of(round)
        seat_entries(entries, rows[method]["lineups"])
        RoundEntry.objects.bulk_update(entries, ["lobby", "team"])
        before = {"method": rows[round.order["method"]]["title"]}
        round.order["method"], round.edited_lobbies = method, []
        round.save(update_fields=["order", "edited_lobbies"])
        after = {"method": rows[method]["title"]}
        log_event(
            round.league, actor, "round.changed", round, before=before, after=after, organizers_only=True
        )


def publish_round(round: Round, actor: Actor, *, accept_breaches: bool = False) -> None:
    """Open every lobby, or none. Publishing again changes nothing."""
    with writing(round.league):
        _refresh(round)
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
        if night := live_night(round.mode):
            keep_alive(night.pk)
        round.published_at = timezone.now()
        round.save(update_fields=["published_at"])
        log_event(round.league, actor, "round.published", round, after={"lobbies": len(figures.lobbies)})


def cancel_round(round: Round, actor: Actor) -> None:
    """Discard a draft. Of a published round, cancel the lobbies that have no result."""
    with writing(round.league):
        _refresh(round)
        if round.is_draft:
            log_event(round.league, actor, "round.discarded", organizers_only=True)
            round.delete()
        elif waiting := round.league.lobbies.filter(in_round__round=round, status=Lobby.Status.OPEN):
            for lobby in waiting:
                cancel_lobby(lobby, actor)
            log_event(round.league, actor, "round.cancelled", round)


def _open_lobbies(round: Round, actor: Actor, entries: Sequence[RoundEntry], figures: matching.Round) -> None:
    forecaster = load_forecaster(official_ladder(round.mode), [entry.player_id for entry in entries])
    origin, matched_on = _how_made(round)
    links = []
    for number, lineup in lineups_of(entries).items():
        own_origin = Lobby.Origin.EDITED if number in round.edited_lobbies else origin
        lobby = open_lobby(
            round.mode, actor, lineup, origin=own_origin, matched_on=matched_on, forecaster=forecaster
        )
        links.append(RoundLobby(round=round, number=number, lobby=lobby))
    RoundLobby.objects.bulk_create(links)
    roles = {player: role for lobby in figures.lobbies for player, role in lobby.roles.items()}
    for role in set(roles.values()):
        cast = [player for player in roles if roles[player] == role]
        Seat.objects.filter(lobby__in_round__round=round, player__in=cast).update(role=role)


def _how_made(round: Round) -> tuple[str, str]:
    """A lobby's origin, and the sentence that says what it was matched on."""
    order = order_of(round)
    if order.leaders and not order.split:
        return Lobby.Origin.DRAFTED, "These teams were formed around their leaders, and not for even odds."
    skills = "SBIPR" if round.basis == Round.Basis.SBIPR else "ratings"
    sentence = f"Matched in a round on {skills} by SBATR: a team's best and worst player count for more."
    return Lobby.Origin.BALANCED, sentence


def _entry(round: Round, player: Player) -> RoundEntry:
    if entry := round.entries.filter(player=player).last():
        return entry
    raise Refusal(f"{player.name} is not in this round.", code="wrong_players", field="players")


def _refresh(round: Round) -> None:
    try:
        round.refresh_from_db()
    except Round.DoesNotExist:
        raise Conflict("This draft has been discarded.", code="round_gone") from None


def _check_draft(round: Round) -> None:
    _refresh(round)
    if not round.is_draft:
        message = "This round is published. Change a lobby's teams on its own page."
        raise Conflict(message, code="round_published")
