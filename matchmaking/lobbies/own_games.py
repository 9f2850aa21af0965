"""Games that players name together with the result. Each gets a lobby, and is then an ordinary report."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import chain

from django.db.models import Q
from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict, NotAllowed
from league.models import League, Mode, Player
from league.queries.games import StoredTeam
from league.results import BadResult, GameResult
from league.services.changes import writing
from league.services.games import named_players, resolve_teams, void_game
from matchmaking.lobbies.counts import check_counted_by
from matchmaking.lobbies.ending import end_lobby, log_report
from matchmaking.lobbies.filing import file_report
from matchmaking.lobbies.opening import open_afterwards
from matchmaking.lobbies.outcomes import NOT_PLAYED, read_outcome
from matchmaking.lobbies.queries import lineup_of, reload, same_split
from matchmaking.lobbies.twins import check_no_twin, is_by, outcome_for, players_of
from matchmaking.models import Lobby
from matchmaking.models.nights import LAPSE

# A wrong tap is noticed at once. Later, the others may be relying on the result.
TAKE_BACK_WITHIN = timedelta(minutes=10)


class TeamsWaiting(Conflict):
    def __init__(self, lobby: Lobby) -> None:
        message = f"These teams are waiting for a result in {str(lobby).lower()} of {lobby.mode.name}."
        super().__init__(message, code="teams_waiting")
        self.lobby = lobby


def report_own_game(
    mode: Mode,
    actor: Actor,
    player: Player | None,
    result: GameResult,
    *,
    is_another: bool = False,
    played_in: int | None = None,
    follows: int | None = None,
    token: str = "",
) -> Lobby:
    """As this player, who was in it. With none it is a shared tablet's report, or an organizer's last word.

    Teams that were just made take the result, as does the lobby that it was `played_in`. Unless it
    `is_another`, a game that may be there already is refused: see `check_no_twin`, which also explains
    `follows`. A token seen before stores nothing new.
    """
    league = mode.league
    with writing(league):
        _check_may_record(league, actor, player)
        if player or actor.is_tablet:
            check_counted_by(mode, [stat for team in result.teams for line in team.stats for stat in line])
        teams = _checked_teams(mode, actor, result)
        players = [*chain(*players_of(teams))]
        if player and player.pk not in players:
            raise NotAllowed(f"{player.name} can only record a game that they played in.")
        if token and (earlier := league.lobbies.filter(seats__player=players[0], token=token).first()):
            return earlier
        if not actor.is_organizer and (
            gone := league.players.filter(pk__in=players, is_put_out=True).first()
        ):
            raise Conflict(f"{gone.name} is no longer in the league.", code="player_put_out", field="teams")
        lobby = _waiting_lobby(league, teams)
        if lobby and lobby.pk != played_in and not _is_surely_meant(lobby, mode):
            if not is_another:
                raise TeamsWaiting(lobby)
            lobby = None
        if not (is_another or (lobby and lobby.pk == played_in)):
            check_no_twin(mode, actor, player, teams, follows)
        lobby = lobby or open_afterwards(mode, actor, teams, Lobby.Origin.RECORDED)
        Lobby.objects.filter(pk=lobby.pk).update(token=token)
        reload(lobby)
        # Read again, since the lobby's mode may score the other way.
        said = read_outcome(lobby, **outcome_for(lineup_of(lobby), teams).as_arguments)
        if player or actor.is_tablet:
            file_report(lobby, actor, player, said)
        else:
            end_lobby(lobby, actor, said)
    return lobby


def can_take_back(lobby: Lobby, actor: Actor) -> bool:
    """Whoever recorded it, until another player has agreed, and for a few minutes if it counts already."""
    report = getattr(lobby, "report", None)
    if not (report and lobby.is_own_game and is_by(report, actor, actor.player)):
        return False
    if any(vote.agrees and vote.player_id != report.reporter_id for vote in report.votes.all()):
        return False
    is_fresh = lobby.created_at > timezone.now() - TAKE_BACK_WITHIN
    if lobby.game:
        return is_fresh and report.disputable_until is not None
    # The next person at a tablet could be anyone.
    return lobby.awaits_result and (is_fresh or not actor.is_tablet)


def take_back(lobby: Lobby, actor: Actor) -> None:
    """Taking it back again changes nothing."""
    with writing(lobby.league):
        reload(lobby)
        if lobby.is_cancelled or (lobby.game and lobby.game.is_voided):
            return
        if not can_take_back(lobby, actor):
            message = "This game can no longer be taken back here. An organizer can still void it."
            raise Conflict(message, code="nothing_to_undo")
        log_report(lobby.report, actor, "report.withdrawn")
        if lobby.game:
            void_game(lobby.game, actor)
        else:
            lobby.report.ranks, lobby.report.scores, lobby.report.sets = [], [], []
            lobby.report.save(update_fields=["ranks", "scores", "sets"])
            end_lobby(lobby, actor, NOT_PLAYED)


def _check_may_record(league: League, actor: Actor, player: Player | None) -> None:
    if actor.is_organizer or actor.is_tablet:
        return
    actor.acting_for(player)
    if player is None or not League.objects.filter(pk=league.pk, players_record=True).exists():
        raise NotAllowed("In this league only organizers record games that were not made here.")


def _checked_teams(mode: Mode, actor: Actor, result: GameResult) -> list[StoredTeam]:
    """Refused now, rather than when it is confirmed."""
    teams = resolve_teams(mode, actor, result, named_players(mode, actor, result))
    if len({team.score is None for team in teams}) > 1:
        raise BadResult("Give a score for every {team}, or for none.", code="missing_result")
    return teams


def _waiting_lobby(league: League, teams: Sequence[StoredTeam]) -> Lobby | None:
    waiting = league.lobbies.filter(Q(is_set_aside=False) | ~Q(court=""), status=Lobby.Status.OPEN)
    theirs = waiting.filter(seats__player=teams[0].players[0]).prefetch_related("seats")
    return next((each for each in theirs if same_split(lineup_of(each), players_of(teams))), None)


def _is_surely_meant(lobby: Lobby, mode: Mode) -> bool:
    return lobby.mode_id == mode.pk and lobby.created_at > timezone.now() - LAPSE and not lobby.is_early
