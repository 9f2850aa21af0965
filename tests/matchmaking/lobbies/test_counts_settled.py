"""Scorers through disputes, undoing and what is added afterwards."""

import pytest

from league.errors import Refusal
from league.queries.games import result_of
from league.services.leagues import update_mode
from matchmaking.lobbies import reports
from matchmaking.lobbies.additions import count_afterwards
from matchmaking.lobbies.own_games import report_own_game
from matchmaking.lobbies.results import record_result, undo_result
from tests.support.leagues import ACTOR, result
from tests.support.lobbies import lobby_of


@pytest.fixture
def goals(mode, players):
    update_mode(mode, ACTOR, stat_names=["goals"])
    return lambda **scorers: {players[name].pk: {"goals": count} for name, count in scorers.items()}


@pytest.fixture
def lobby(mode, players, goals):
    return lobby_of(
        mode, ACTOR, [[players[name].pk for name in team] for team in (("Ana", "Bo"), ("Cy", "Di"))]
    )


def counts_at_once(mode, player, **how):
    reports.set_report_rules(mode, ACTOR, confirmed_by="nobody")
    return report_own_game(mode, ACTOR, player, result("Ana Bo", "Cy Di", **how))


def scorers(mode):
    seats = mode.games.confirmed().get().participations.exclude(stats=None)
    return {seat.player.name: seat.stats["goals"] for seat in seats if seat.stats["goals"]}


def test_an_upheld_late_dispute_brings_its_scorers(mode, players, goals):
    lobby = counts_at_once(mode, players["Ana"], scores=[3, 0])
    count_afterwards(lobby, ACTOR, goals(Ana=3), players["Ana"])
    reports.report(lobby, ACTOR, players["Cy"], scores=[1, 2], stats=goals(Ana=1, Cy=2))
    reports.resolve(lobby, ACTOR, scores=[1, 2])
    assert scorers(mode) == {"Ana": 1, "Cy": 2}


def test_everyone_who_was_right_has_their_count_kept(mode, lobby, players, goals):
    reports.report(lobby, ACTOR, players["Ana"], scores=[9, 0])
    reports.report(lobby, ACTOR, players["Cy"], scores=[0, 3], stats=goals(Cy=1, Di=0))
    reports.report(lobby, ACTOR, players["Di"], scores=[0, 3], stats=goals(Cy=0, Di=2))
    reports.resolve(lobby, ACTOR, scores=[0, 3])
    assert scorers(mode) == {"Cy": 1, "Di": 2}


def test_a_score_is_still_taken_after_someone_has_added_a_goal(mode, players, goals):
    lobby = counts_at_once(mode, players["Ana"])
    count_afterwards(lobby, ACTOR, goals(Bo=1), players["Bo"])
    reports.report(lobby, ACTOR, players["Cy"], scores=[3, 1])
    assert ([team.score for team in result_of(mode.games.get()).teams], scorers(mode)) == ([3, 1], {"Bo": 1})


def test_undoing_keeps_the_scorers_as_they_were_corrected(mode, lobby, players, goals):
    reports.report(lobby, ACTOR, players["Ana"], scores=[9, 0], stats=goals(Ana=9))
    reports.confirm(lobby, ACTOR, players["Cy"])
    count_afterwards(lobby, ACTOR, goals(Ana=2))
    record_result(undo_result(lobby, ACTOR), ACTOR, scores=[2, 0])
    assert scorers(mode) == {"Ana": 2}


@pytest.mark.parametrize(
    ("given", "added"),
    [
        ({"scores": [3, 1]}, {"Ana": -1}),
        ({"scores": [3, 1]}, {"Cy": 1, "Di": 1}),
        ({"ranks": [1, 2]}, {"Cy": 1000}),
        ({"ranks": [1, 2], "is_forfeit": True}, {"Cy": 1}),
    ],
)
def test_what_nobody_confirms_must_be_likely(mode, lobby, players, goals, given, added):
    record_result(lobby, ACTOR, **given)
    with pytest.raises(Refusal):
        count_afterwards(lobby, ACTOR, goals(**added), players["Cy"])
    assert scorers(mode) == {}
