"""What the services of lobbies share: storing teams that were worked out before the lock was taken."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.db.models import Q
from django.utils import timezone

from league.errors import Conflict, listed
from league.models import Mode, Player
from league.queries.players import player_names
from league.services.changes import Actor, log_event, writing
from league.services.players import find_or_create_players
from matchmaking.algorithms.request import check_distinct
from matchmaking.algorithms.teams import Proposal
from matchmaking.lobbies.matchups import Matchup
from matchmaking.lobbies.queries import lineup_of
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Attendance, BenchSeat, Lobby, Night, Seat
from matchmaking.nights.queries import UNPLAYED, single_lobbies
from matchmaking.nights.turns import turns_of
from matchmaking.queues.queries import live_lobbies, playing_among
from matchmaking.wishes.stored import dump_wishes
from ratings.queries.ladders import Forecaster
from ratings.systems.base import Lineup


def gather(mode: Mode, actor: Actor, references: Sequence[str], shape: Shape, create: bool) -> list[Player]:
    """The players named. New guests are kept only if the headcount suits the shape."""
    shape.sizes_for(len(references))
    with writing(mode.league):
        players = find_or_create_players(
            mode.league, actor, references, create=create, field="players", is_guest=True
        )
        check_distinct([player.pk for player in players], {player.pk: player.name for player in players})
    return players


def guests_on_trial(mode: Mode, create: bool) -> AbstractContextManager[None]:
    """Around `gather` and the search, so that a refusal takes new guests back. It costs holding the lock."""
    return writing(mode.league) if create else nullcontext()


def made_before(mode: Mode, token: str) -> Lobby | None:
    """The lobby that this same submission made a moment ago."""
    return mode.lobbies.filter(token=token, status__in=UNPLAYED).first() if token else None


def store(
    mode: Mode,
    actor: Actor,
    matchup: Matchup,
    proposal: Proposal,
    night: Night | None,
    token: str,
    **fields: Any,
) -> Lobby:
    with writing(mode.league):
        if earlier := made_before(mode, token):
            return earlier
        lobby = new_lobby(mode, actor, matchup, night, token=token, **fields)
        seat_explained(lobby, matchup, proposal)
        log_teams(lobby, actor, "lobby.created")
    return lobby


def new_lobby(mode: Mode, actor: Actor, matchup: Matchup, night: Night | None, **fields: Any) -> Lobby:
    """An unsaved lobby that takes the place of the night's unplayed one. Call it while `writing`."""
    if night:
        night.refresh_from_db()
        if not night.is_live or turns_of(night) != matchup.turns:
            raise moved_on()
        retire_unplayed(night, actor)
        mark_here(night, matchup.present)
    own_wishes = dump_wishes(matchup.own_wishes, matchup.present)
    return Lobby(league=mode.league, mode=mode, night=night, own_wishes=own_wishes, **fields)


def seat_explained(lobby: Lobby, matchup: Matchup, proposal: Proposal) -> None:
    """Seat a proposal that the official forecast has judged, with its explanation and the bench."""
    facts = proposal.explanation
    lobby.best_chances, lobby.proven = list(facts.best_chances), proposal.proven
    lobby.random_chances, lobby.greedy_chances = list(facts.random_chances), list(facts.greedy_chances)
    lobby.broken_wishes = _broken(matchup, proposal)
    seat(lobby, matchup.forecaster, proposal.teams, facts.roles)
    set_bench(lobby, matchup.bench)


def seat(lobby: Lobby, forecaster: Forecaster, lineup: Lineup, roles: Mapping[int, str]) -> None:
    players = [player for team in lineup for player in team]
    check_exist(lobby, players)
    check_not_in_a_queued_game(lobby, players)
    lobby.system = forecaster.ladder.system
    lobby.chances = forecaster.system.win_chances(lineup)
    lobby.save()
    Seat.objects.filter(lobby=lobby).delete()
    Seat.objects.bulk_create(
        Seat(
            lobby=lobby,
            player_id=player,
            team=number,
            rating=forecaster.system.skill(player).rating,
            role=roles.get(player, ""),
        )
        for number, team in enumerate(lineup, 1)
        for player in team
    )
    lobby.refresh_from_db()


def set_bench(lobby: Lobby, players: Sequence[int]) -> None:
    check_exist(lobby, players)
    BenchSeat.objects.filter(lobby=lobby).delete()
    BenchSeat.objects.bulk_create(BenchSeat(lobby=lobby, player_id=player) for player in players)


def offer(matchup: Matchup, proposal: Proposal) -> dict[str, Any]:
    """An entry of `Lobby.proposals`."""
    return {
        "teams": list(map(list, proposal.teams)),
        "chances": matchup.official.win_chances(proposal.teams),
        "broken": _broken(matchup, proposal),
    }


def retire_unplayed(night: Night, actor: Actor) -> None:
    for lobby in single_lobbies(night).filter(status__in=UNPLAYED):
        cancel(lobby, actor)


def cancel_lobbies_of(player: Player, actor: Actor) -> None:
    """Without the player, their unplayed lobbies' teams and odds no longer hold."""
    unplayed = player.league.lobbies.filter(status__in=UNPLAYED)
    drafting = playing_among(player.league, [player.pk], unplayed).values()
    for lobby in unplayed.filter(Q(seats__player=player) | Q(pk__in=list(drafting))).distinct():
        cancel(lobby, actor)


def cancel(lobby: Lobby, actor: Actor) -> None:
    lobby.status = Lobby.Status.CANCELLED
    lobby.save(update_fields=["status"])
    log_event(lobby.league, actor, "lobby.cancelled", lobby)


def mark_here(night: Night, players: Iterable[int], *, here: bool = True) -> None:
    Attendance.objects.bulk_create(
        [Attendance(night=night, player_id=player, is_here=here) for player in players],
        update_conflicts=True,
        unique_fields=["night", "player"],
        update_fields=["is_here"],
    )
    keep_alive(night.pk)


def keep_alive(night_id: int | None) -> None:
    if night_id:
        Night.objects.live().filter(pk=night_id).update(active_at=timezone.now())


def check_open(lobby: Lobby) -> None:
    lobby.refresh_from_db()
    if lobby.status == Lobby.Status.PLAYED:
        raise Conflict("This lobby already has a result. Edit its game to change it.", code="lobby_ended")
    if lobby.is_drafting:
        raise Conflict("The captains are still picking.", code="still_drafting")
    if not lobby.is_open:
        raise Conflict("This lobby was cancelled.", code="lobby_ended")


def check_unchanged(lobby: Lobby, lineup: Lineup) -> None:
    check_open(lobby)
    if lineup_of(lobby) != lineup:
        raise moved_on()


def check_exist(lobby: Lobby, players: Sequence[int]) -> None:
    """A player may have been merged away or removed during the search."""
    if players and lobby.league.players.filter(pk__in=players).count() < len(players):
        raise moved_on()


def check_not_in_a_queued_game(lobby: Lobby, players: list[int]) -> None:
    """Teams that an organizer only tried out hold nobody, but a queue's game is being played."""
    league = lobby.league
    if busy := playing_among(
        league, players, live_lobbies(league).exclude(ready_check=None).exclude(pk=lobby.pk)
    ):
        names = listed(sorted(player_names(league, busy).values()))
        message = f"Still in a game from a queue: {names}. Record or cancel that game first."
        raise Conflict(message, code="already_playing", field="players")


def moved_on() -> Conflict:
    return Conflict("Something changed while the teams were being made. Try again.", code="changed_meanwhile")


def log_teams(lobby: Lobby, actor: Actor, action: str) -> None:
    teams = [{"players": players} for players in lineup_of(lobby)]
    log_event(lobby.league, actor, action, lobby, after={"teams": teams})


def _broken(matchup: Matchup, proposal: Proposal) -> list[dict[str, Any]]:
    broken = list(proposal.explanation.broken)
    return dump_wishes(broken + [wish for wish in matchup.parted if wish not in broken], matchup.present)
