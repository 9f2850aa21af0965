"""Short ways to run a night on courts."""

from matchmaking.courts.plans import set_courts
from matchmaking.courts.rounds import next_round
from matchmaking.lobbies.results import record_result
from matchmaking.nights.queries import lobbies_of
from tests.support.leagues import ACTOR, add_players, settle
from tests.support.nights import begin, teams_of


def club(mode, count, **plan):
    """A night of P01, P02 and so on, of whom the later are taken to be stronger."""
    names = [f"P{number:02}" for number in range(1, count + 1)]
    add_players(mode.league, names, [round(3 * number / count - 1.5, 2) for number in range(count)])
    night = set_courts(begin(mode, names), ACTOR, **plan)
    settle("courts")
    return night


def on_court(night):
    games = lobbies_of(night).filter(status="open", is_set_aside=False).exclude(court="")
    return {lobby.court: lobby for lobby in games.order_by("number")}


def players_of(lobby):
    return set().union(*teams_of(lobby))


def finish(lobby, scores=(15, 9)):
    game = record_result(lobby, ACTOR, scores=scores)
    settle("courts")
    return game


def play_round(night, scores=lambda teams: (15, 9)):
    """Returns each court's teams."""
    next_round(night, ACTOR)
    games = [(lobby, teams_of(lobby)) for lobby in on_court(night).values()]
    for lobby, teams in games:
        record_result(lobby, ACTOR, scores=scores(teams))
    settle("courts")
    return [teams for _, teams in games]
