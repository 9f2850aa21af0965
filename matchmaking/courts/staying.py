"""Teams that stay together all night."""

from collections.abc import Iterator, Sequence

from league.errors import Refusal
from league.models import Player
from matchmaking.algorithms.rotation.staying import Meeting, by_rota, in_line, winner_stays
from matchmaking.courts.floor import Floor, NightGame
from matchmaking.lobbies.making import plan_teams
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.seating import Seating
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Lobby, Night

FEWEST_TEAMS = 3


def draw_teams(night: Night, players: Sequence[Player], teams: int) -> list[list[int]]:
    """All are balanced against each other at once, so that no pairing is lopsided."""
    if teams < FEWEST_TEAMS:
        raise Refusal("Taking turns needs at least three teams.", code="bad_teams", field="teams")
    order = TeamOrder(players, Shape(teams), variety=True)
    return [list(team) for team in plan_teams(night.mode, order, night).teams]


def members(floor: Floor) -> dict[int, list[int]]:
    """By team. Whoever has none yet joins the smallest, and of those the weakest."""
    teams: dict[int, list[int]] = {team: [] for team in range(1, (floor.plan.teams or 0) + 1)}
    for player, row in floor.here.items():
        if row.team in teams:
            teams[row.team].append(player)
    for player in [player for player, row in floor.here.items() if teams and row.team not in teams]:
        means = floor.forecaster.means()
        min(teams.values(), key=lambda team: (len(team), sum(means[each] for each in team))).append(player)
    return teams


def waiting_teams(floor: Floor) -> list[int]:
    """The longest waiting first."""
    return in_line(_free(floor), [_meeting(floor, each) for each in floor.games if each.staying_teams])


def next_meetings(floor: Floor) -> Iterator[tuple[int, Seating, tuple[int, int]]]:
    """For each free court that can have one: its number, the game, and its two teams."""
    games = [each for each in floor.games if each.staying_teams]
    past, free = [_meeting(floor, each) for each in games], _free(floor)
    last_on = {each.court: meeting for each, meeting in zip(games, past, strict=True)}
    for number, name in floor.free_courts:
        last = last_on.get(name)
        is_rota = floor.plan.way == floor.plan.Way.ROTA
        pair = by_rota(free, past) if is_rota else winner_stays(free, past, last)
        # Two who have just met wait for other opponents, if any are on their way.
        if pair is None or (last and set(pair) == set(last.teams) and floor.on_court):
            continue
        # A team with more than can play at once fields those who have played least.
        teams = [
            sorted(free.pop(team), key=floor.played.__getitem__)[: floor.plan.team_size] for team in pair
        ]
        past.append(Meeting(pair))
        origin = Lobby.Origin.ROTATED if is_rota else Lobby.Origin.WINNER_STAYS
        yield number, Seating(forecaster=floor.forecaster, teams=teams, origin=origin), pair


def kept_by_losers(floor: Floor) -> set[str]:
    """The courts on which the winners of the game before wait, while its losers play."""
    before = {
        each.court: _meeting(floor, each) for each in floor.games if each.staying_teams and each.ended_at
    }
    free = _free(floor)
    return {
        each.court
        for each in floor.on_court
        if (last := before.get(each.court)) and last.winner in free and {*last.teams} & {*each.staying_teams}
    }


def _free(floor: Floor) -> dict[int, list[int]]:
    """The teams that are off court, each with those of it who can play."""
    playing = {team for each in floor.on_court for team in each.staying_teams}
    able = {
        team: [pk for pk in players if pk in floor.free_since] for team, players in members(floor).items()
    }
    return {team: players for team, players in able.items() if players and team not in playing}


def _meeting(floor: Floor, game: NightGame) -> Meeting:
    first, second = game.staying_teams
    result = floor.results.get(game.pk, [])
    if len(result) != 2 or result[0].rank == result[1].rank:
        return Meeting((first, second))
    winners = set(min(result, key=lambda team: team.rank).players)
    # An edit may have put the teams in the other order.
    is_first = len(winners.intersection(game.teams[0])) >= len(winners.intersection(game.teams[1]))
    return Meeting((first, second), first if is_first else second)
