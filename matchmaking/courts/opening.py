"""What it takes to open a game on a court."""

from collections.abc import Sequence
from itertools import chain

from matchmaking.algorithms.rotation.broken import broken_wishes
from matchmaking.algorithms.rotation.request import Game, RotationRequest
from matchmaking.algorithms.wishes import Roles, Together
from matchmaking.courts.floor import Floor
from matchmaking.lobbies.opening import LobbyRequest
from matchmaking.lobbies.seating import Seating
from matchmaking.models import Lobby, Turn
from matchmaking.wishes.stored import dump_wishes


def rotated_seating(floor: Floor, request: RotationRequest, game: Game) -> Seating:
    players = [*chain(*game)]
    roles = next((wish for wish in request.wishes if isinstance(wish, Roles)), None)
    # A lobby can name none but its own players.
    broken = [
        wish
        for wish in broken_wishes(request, game)
        if not isinstance(wish, Together) or len(wish.among(players)) > 1
    ]
    return Seating(
        forecaster=floor.forecaster,
        teams=game,
        roles=roles.cast(game[0])[0] | roles.cast(game[1])[0] if roles else {},
        origin=Lobby.Origin.ROTATED,
        matched_on=floor.plan.way,
        broken_wishes=dump_wishes(broken, players),
    )


def on_court(
    floor: Floor, turn: Turn, number: int, seating: Seating, staying: Sequence[int] = ()
) -> LobbyRequest:
    return LobbyRequest(
        turn,
        seating,
        number,
        court=floor.plan.courts[number - 1],
        total=floor.plan.total,
        team_names=[floor.night.mode.team_name(team, team) for team in staying],
        staying_teams=staying,
    )
