"""Short ways to run a cup."""

from league.services.players import with_guests
from matchmaking.algorithms.cups.draws import Format
from matchmaking.cups.entrants import Entry
from matchmaking.cups.starting import CupOrder, start_cup
from matchmaking.lobbies.queries import seats_by_team
from matchmaking.lobbies.results import record_result
from tests.support.leagues import ACTOR


def start(mode, entrants, name="Cup", *, starts_on=None, courts=None, names=None, **form):
    """Each entrant is names joined by spaces, and they are seeded as listed."""
    entries = []
    for number, entrant in enumerate(entrants):
        with with_guests(mode.league, ACTOR, [entrant] if names else entrant.split()) as players:
            entries.append(Entry(players, names[number] if names else ""))
    order = CupOrder(
        name=name,
        entries=entries,
        format=Format(**form),
        seeding="listed",
        starts_on=starts_on,
        courts=courts,
    )
    return start_cup(mode, ACTOR, order)


def sides_of(lobby):
    return [" ".join(sorted(seat.player.name for seat in team)) for team in seats_by_team(lobby)]


def open_games(cup):
    """By their sides, as in "Ana v Bo"."""
    lobbies = cup.league.lobbies.unfinished().filter(tie__cup=cup).order_by("tie__number")
    return {" v ".join(sides_of(lobby)): lobby for lobby in lobbies}


def game_of(cup, side):
    [lobby] = [lobby for lobby in open_games(cup).values() if side in sides_of(lobby)]
    return lobby


def win(cup, *winners, score=(2, 1)):
    """Each wins the game that they have open. Returns the last game."""
    for winner in winners:
        lobby = game_of(cup, winner)
        game = record_result(lobby, ACTOR, scores=score[:: 1 if sides_of(lobby)[0] == winner else -1])
    return game


def places(cup):
    return {each.place: str(each) for each in cup.entrants.exclude(place=None)}
