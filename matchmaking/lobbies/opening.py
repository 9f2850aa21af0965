"""The one way in which a lobby opens."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain

from django.db.models import Exists, OuterRef
from django.utils import timezone

from league.actors import Actor
from league.bulk import insert_objects
from league.models import Mode
from league.queries.games import StoredTeam
from league.services.changes import new_event
from matchmaking.lobbies.seating import Placing, Seating, seat, teams_event
from matchmaking.models import Contest, Lobby, Night, Queue, Tie, Turn
from ratings.queries.ladders import load_forecaster, official_ladder


@dataclass(frozen=True)
class LobbyRequest:
    turn: Turn
    seating: Seating
    # Its place in a turn of several lobbies.
    number: int | None = None
    # The queue that found it, which sets its deadlines.
    queue: Queue | None = None
    token: str = ""
    # Then it takes its players from no other lobby or queue.
    is_set_aside: bool = False
    # These as `Lobby` has them.
    court: str = ""
    total: int | None = None
    tie: Tie | None = None
    contest: Contest | None = None
    map: str = ""
    team_names: Sequence[str] = ()
    staying_teams: Sequence[int] = ()


def open_lobby(request: LobbyRequest, actor: Actor) -> Lobby:
    return open_lobbies([request], actor)[0]


def open_lobbies(requests: Sequence[LobbyRequest], actor: Actor) -> list[Lobby]:
    """Call it while `writing`. Nothing is searched. Several are of one round, or of one cup."""
    placings = [Placing(_new_lobby(each), each.seating, each.seating.players) for each in requests]
    seat(actor, *placings)
    events = []
    for lobby, seating, _ in placings:
        if seating.draft:
            captains = {"players": [*chain(*seating.teams)]}
            events.append(new_event(lobby.league, actor, "draft.started", lobby, after=captains))
        if not seating.unpicked:
            events.append(teams_event(lobby, actor, "lobby.created", seating))
    insert_objects(events)
    return [each.lobby for each in placings]


def _new_lobby(request: LobbyRequest) -> Lobby:
    mode, seating, queue = request.turn.mode, request.seating, request.queue
    lobby = Lobby(
        league=mode.league,
        mode=mode,
        turn=request.turn,
        number=request.number,
        queue=queue,
        token=request.token,
        is_set_aside=request.is_set_aside,
        court=request.court,
        total=request.total,
        tie=request.tie,
        contest=request.contest,
        map=request.map,
        team_names=list(request.team_names),
        staying_teams=list(request.staying_teams),
    )
    if queue:
        lobby.abandon_at = timezone.now() + timedelta(minutes=queue.lobby_minutes)
        lobby.picks_by = timezone.now() + timedelta(minutes=queue.draft_minutes) if seating.unpicked else None
    return lobby


def open_afterwards(
    mode: Mode, actor: Actor, teams: Sequence[StoredTeam], origin: str = Lobby.Origin.EDITED
) -> Lobby:
    """For a game that had no lobby. It holds nobody, since its players may be in their next game."""
    lineup = [list(team.players) for team in teams]
    forecaster = load_forecaster(official_ladder(mode), [*chain(*lineup)])
    seating = Seating(forecaster=forecaster, teams=lineup, origin=origin)
    return open_lobby(LobbyRequest(new_turn(mode), seating, is_set_aside=True), actor)


def new_turn(mode: Mode, night: Night | None = None, *, is_court_round: bool = False) -> Turn:
    kept = Lobby.objects.filter(turn=OuterRef("pk")).exclude(status=Lobby.Status.CANCELLED)
    last = night.turns.filter(Exists(kept)).last() if night and night.version else None
    number = last.number + 1 if last else 1
    return Turn.objects.create(mode=mode, night=night, number=number, is_court_round=is_court_round)


def made_before(mode: Mode, token: str) -> Lobby | None:
    """The lobby that this same submission made a moment ago."""
    return mode.league.lobbies.unplayed().filter(mode=mode, token=token).first() if token else None
