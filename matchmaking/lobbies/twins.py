"""Whether a game that someone names has been recorded already, so that it does not count twice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict
from league.models import Game, League, Mode, Player
from league.queries.games import StoredTeam, lines_by_player, stored_teams
from matchmaking.lobbies.counts import contradicts
from matchmaking.lobbies.outcomes import Outcome
from matchmaking.lobbies.queries import same_split
from matchmaking.models import Lobby, Report
from matchmaking.models.nights import LAPSE

# Two people who each record the game that they have just played do so within minutes of each other.
SAME_GAME_WITHIN = timedelta(minutes=15)
# Somebody who records their own teams again this soon more likely thinks that it did not get through.
RETRY_WITHIN = timedelta(minutes=3)


@dataclass(frozen=True)
class Twin:
    """A result of the same teams."""

    at: datetime
    mode: Mode
    teams: Sequence[StoredTeam]
    lobby: Lobby | None
    game: Game | None = None

    @property
    def report(self) -> Report | None:
        return getattr(self.lobby, "report", None)


class AlreadyRecorded(Conflict):
    def __init__(self, twin: Twin, mode: Mode, teams: Sequence[StoredTeam], *, is_own: bool) -> None:
        self.twin, self.is_own = twin, is_own
        # What was said just now, in the order of the twin's teams.
        self.outcome = outcome_for(players_of(twin.teams), teams)
        self.agrees = self.outcome.agrees_with(outcome_for(players_of(twin.teams), twin.teams))
        self.counts_differ = contradicts(self.outcome.stats, lines_by_player(twin.teams))
        reporter = twin.report.reporter if twin.report else None
        who = reporter.name if reporter else "Somebody"
        minutes = int((timezone.now() - twin.at).total_seconds() // 60)
        ago = f"{minutes} minute{'s' * (minutes != 1)} ago" if minutes else "a moment ago"
        where = "" if twin.mode == mode else f" in {twin.mode.name}"
        result = "this result" if self.agrees else "another result"
        message = f"{'You' if is_own and reporter else who} recorded these teams{where} {ago}, with {result}."
        super().__init__(message, code="already_recorded")


def check_no_twin(
    mode: Mode, actor: Actor, player: Player | None, teams: Sequence[StoredTeam], follows: int | None
) -> None:
    """In any mode, since they last recorded these teams, and unless they have answered it.

    `follows` is the id of the last lobby that they know they recorded. With None, they know of all.
    """
    doubts = []
    for twin in sorted(_lately(mode.league, players_of(teams)), key=lambda each: each.at, reverse=True):
        if _is_theirs(twin, actor, player):
            if _may_be_a_retry(twin, follows):
                doubts.append(AlreadyRecorded(twin, mode, teams, is_own=True))
            break
        if not (twin.report and player and twin.report.votes.filter(player=player).exists()):
            doubts.append(AlreadyRecorded(twin, mode, teams, is_own=False))
    if doubts:
        # The latest with this result, or else the latest.
        raise max(doubts, key=lambda doubt: doubt.agrees)


def _may_be_a_retry(own: Twin, follows: int | None) -> bool:
    if own.lobby is None:
        return False
    if own.lobby.waiting_report and not own.lobby.is_own_game:
        return True
    return follows is not None and own.lobby.pk > follows and own.at > timezone.now() - RETRY_WITHIN


def recorded_by_hand(report: Report) -> Game | None:
    """A game of an own game's teams that an organizer or a bot entered just afterwards, unaware of it."""
    if not report.lobby.is_own_game:
        return None
    since = report.created_at
    afterwards = (since, since + SAME_GAME_WITHIN)
    # The late result of teams that were replaced is dated with those teams.
    made_before = Q(lobby__created_at__lt=since, lobby__ended_at__range=afterwards)
    games = report.lobby.mode.games.confirmed().filter(sort_time__range=(since - LAPSE, afterwards[1]))
    games = games.filter(
        Q(lobby=None, sort_time__gte=since) | (made_before & ~Q(lobby__origin=Lobby.Origin.RECORDED))
    )
    return next((twin.game for twin in _played_by(report.lineup, games)), None)


def is_by(report: Report, actor: Actor, player: Player | None) -> bool:
    return report.from_tablet if actor.is_tablet else player is not None and report.reporter_id == player.pk


def players_of(teams: Sequence[StoredTeam]) -> list[tuple[int, ...]]:
    return [team.players for team in teams]


def outcome_for(lineup: Sequence[Sequence[int]], teams: Sequence[StoredTeam]) -> Outcome:
    """These teams' result, in the order in which the lineup has them."""
    by_players = {frozenset(team.players): team for team in teams}
    ordered = [by_players[frozenset(team)] for team in lineup]
    stats = {player: line for player, line in lines_by_player(teams).items() if line}
    return replace(Outcome.of(ordered), stats=stats).standard


def _lately(league: League, lineup: Sequence[Sequence[int]]) -> Iterator[Twin]:
    """Teams that were made here play once, so their report stays a twin for much longer."""
    since = timezone.now() - SAME_GAME_WITHIN
    for mode in league.modes.all():
        yield from _played_by(lineup, mode.games.confirmed().filter(sort_time__gt=since))
    reported = league.lobbies.filter(
        status=Lobby.Status.REPORTED, report__created_at__gt=timezone.now() - LAPSE
    )
    reported = reported.exclude(origin=Lobby.Origin.RECORDED, report__created_at__lte=since)
    for lobby in reported.select_related("report", "mode"):
        report = lobby.report
        if report.ranks and same_split(report.lineup, lineup):
            said = Outcome.reported(report)
            seated = [StoredTeam(tuple(team), 1, None, ()) for team in report.lineup]
            teams = [team.with_lines(said.stats) for team in said.given_to(seated)]
            yield Twin(report.created_at, lobby.mode, teams, lobby)


def _played_by(lineup: Sequence[Sequence[int]], games: QuerySet[Game]) -> Iterator[Twin]:
    theirs = list(games.filter(participations__player=lineup[0][0]))
    teams = stored_teams([game.pk for game in theirs])
    for game in theirs:
        if same_split(players_of(teams[game.pk]), lineup):
            yield Twin(game.sort_time, game.mode, teams[game.pk], getattr(game, "lobby", None), game)


def _is_theirs(twin: Twin, actor: Actor, player: Player | None) -> bool:
    if twin.report:
        return is_by(twin.report, actor, player)
    recorded = twin.mode.league.events.filter(action="game.recorded", actor=actor.name)
    return twin.game is not None and recorded.filter(subject_id=twin.game.pk).exists()
