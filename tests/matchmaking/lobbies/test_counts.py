"""Stats, sets, forfeits and games of one team, from a lobby to its game."""

from datetime import timedelta

import pytest

from evenside.presenters.lobbies import view_lobby
from evenside.presenters.recaps import recap_text
from evenside.tidying.anonymising import anonymise_player
from evenside.tidying.merging import merge_players
from league.actors import TABLET
from league.errors import Conflict, Refusal
from league.models import Game
from league.queries.games import result_of
from league.services.games import edit_game
from league.services.leagues import update_mode
from matchmaking.fairness.scope import Scope
from matchmaking.lobbies import reports
from matchmaking.lobbies.additions import count_afterwards
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.own_games import report_own_game
from matchmaking.lobbies.queries import history_for
from matchmaking.lobbies.results import record_result
from matchmaking.lobbies.shapes import Shape
from matchmaking.lobbies.twins import AlreadyRecorded
from matchmaking.models import Report
from matchmaking.nights.queries import coming_night
from matchmaking.nights.recaps import recap
from matchmaking.nights.teams import make_teams, reshuffle
from matchmaking.nights.turns import turns_of
from matchmaking.rounds.past import history_for_round
from tests.support.leagues import ACTOR, result, settle
from tests.support.lobbies import lobby_of

SETS = [[6, 3, 10], [4, 6, 7]]


@pytest.fixture
def four(players):
    return [players[name] for name in ("Ana", "Bo", "Cy", "Di")]


@pytest.fixture
def lobby(mode, four):
    update_mode(mode, ACTOR, stat_names=["goals", "kills", "headshots"])
    return lobby_of(mode, ACTOR, [[each.pk for each in four[:2]], [each.pk for each in four[2:]]])


@pytest.fixture
def goals(players):
    return lambda **counts: {players[name].pk: {"goals": count} for name, count in counts.items()}


def scored():
    teams = result_of(Game.objects.get()).teams
    return {
        name: line["goals"] for t in teams for name, line in zip(t.players, t.stats, strict=False) if line
    }


def test_each_side_may_count_its_own(lobby, four, goals):
    reports.report(lobby, ACTOR, four[0], ranks=[1, 2], stats=goals(Ana=2, Cy=0))
    reports.confirm(lobby, ACTOR, four[2], stats=goals(Cy=1))
    assert scored() == {"Ana": 2, "Cy": 1}


def test_a_correction_keeps_the_scorers_and_may_change_them(lobby, four, goals):
    reports.report(lobby, ACTOR, four[0], ranks=[2, 1], stats=goals(Ana=2, Bo=1))
    reports.report(lobby, ACTOR, four[0], scores=[4, 0])
    reports.report(lobby, ACTOR, four[0], ranks=[1, 2], stats=goals(Bo=2))
    reports.resolve(lobby, ACTOR)
    assert scored() == {"Ana": 2, "Bo": 2}
    assert view_lobby(lobby, ACTOR).result == "Blue won 4–0"


def test_another_count_is_a_dispute_that_the_reporter_can_meet(lobby, four, goals):
    reports.report(lobby, ACTOR, four[0], ranks=[1, 2], stats=goals(Ana=2))
    reports.report(lobby, ACTOR, four[2], ranks=[1, 2], stats=goals(Ana=1, Di=1))
    shown = view_lobby(lobby, ACTOR).report
    assert (shown.counts, shown.objections[0][1]) == (["Goals: Ana 2"], "Blue won. Goals: Ana 1, Di 1")
    reports.confirm(lobby, ACTOR, four[0], stats=goals(Ana=1))
    assert scored() == {"Ana": 1, "Di": 1}


def test_siding_with_a_dispute_takes_its_score_and_its_scorers(lobby, four, goals, players):
    reports.report(lobby, ACTOR, four[0], ranks=[1, 2], stats=goals(Ana=1))
    reports.report(lobby, ACTOR, four[2], scores=[1, 2], stats=goals(Di=2))
    merge_players(players["Di"], players["Eli"], ACTOR)
    record_result(lobby, ACTOR, ranks=[2, 1])
    assert (scored(), view_lobby(lobby, ACTOR).result) == ({"Ana": 1, "Eli": 2}, "Orange won 2–1")


def test_the_same_result_again_adds_to_the_game_once(lobby, goals):
    record_result(lobby, ACTOR, ranks=[1, 2], stats=goals(Ana=2))
    for _ in range(2):
        record_result(lobby, ACTOR, scores=[2, 1], stats=goals(Cy=1), seen=1)
    assert (scored(), Game.objects.get().version) == ({"Ana": 2, "Cy": 1}, 2)
    with pytest.raises(Conflict, match="settled"):
        record_result(lobby, ACTOR, ranks=[2, 1], stats=goals(Cy=5))


def test_afterwards_a_player_adds_only_what_nobody_counted_and_only_in_time(lobby, four, goals, clock):
    record_result(lobby, ACTOR, ranks=[1, 2], stats=goals(Ana=2, Bo=0, Cy=0, Di=0))
    count_afterwards(lobby, ACTOR, goals(Cy=1), four[2])
    with pytest.raises(Conflict, match="settled"):
        count_afterwards(lobby, ACTOR, goals(Bo=3), four[1])
    clock.shift(timedelta(minutes=31))
    with pytest.raises(Conflict, match="settled"):
        count_afterwards(lobby, ACTOR, {four[0].pk: {"kills": 1}}, four[0])
    count_afterwards(lobby, ACTOR, goals(Bo=1))
    assert scored() == {"Ana": 2, "Bo": 1, "Cy": 1, "Di": 0}


@pytest.mark.parametrize(
    ("name", "line", "code"),
    [
        ("Eli", {"goals": 1}, "stats_without_player"),
        ("Ana", {"saves": 1}, "unknown_stat"),
        ("Ana", {"goals": float("nan")}, "bad_number"),
        ("Ana", {"kills": 1, "headshots": 2}, "impossible_stats"),
    ],
)
def test_a_report_is_refused_for_stats_that_its_game_could_not_have(lobby, players, name, line, code):
    with pytest.raises(Refusal) as refused:
        reports.report(lobby, ACTOR, players["Ana"], ranks=[1, 2], stats={players[name].pk: line})
    assert (refused.value.code, Report.objects.count()) == (code, 0)


def test_sets_add_to_a_report_and_other_sets_dispute_it(lobby, four):
    reports.report(lobby, ACTOR, four[0], scores=[2, 1])
    reports.report(lobby, ACTOR, four[1], sets=SETS)
    reports.report(lobby, ACTOR, four[2], sets=[[6, 3, 10], [4, 6, 8]])
    assert view_lobby(lobby, ACTOR).report.objections[0][1] == "Blue won 6–4, 3–6, 10–8"
    teams = result_of(record_result(lobby, ACTOR, ranks=[1, 2])).teams
    assert [(team.score, list(team.sets)) for team in teams] == [(2, SETS[0]), (1, SETS[1])]


@pytest.mark.parametrize(("sets", "agrees"), [(SETS, True), ([[6, 0, 10], [4, 6, 7]], False)])
def test_a_twin_agrees_by_its_sets_whichever_side_comes_first(mode, four, sets, agrees):
    report_own_game(mode, ACTOR, four[0], result("Ana", "Cy", sets=SETS))
    with pytest.raises(AlreadyRecorded) as doubt:
        report_own_game(mode, ACTOR, four[2], result("Cy", "Ana", ranks=[2, 1], sets=sets[::-1]))
    assert (doubt.value.agrees, doubt.value.outcome.sets) == (agrees, sets)


def test_a_forfeit_is_unrated_takes_nothing_from_a_report_and_costs_nobody_a_turn(mode, players):
    lobby = make_teams(coming_night(mode), ACTOR, TeamOrder(list(players.values())[:5], Shape(sizes=(2,))))
    reports.report(lobby, ACTOR, lobby.seats.first().player, scores=[5, 4])
    game = record_result(lobby, ACTOR, ranks=[1, 2], is_forfeit=True)
    assert (game.is_forfeit, game.rated, view_lobby(lobby, ACTOR).result) == (
        True,
        False,
        "Blue won by forfeit",
    )
    assert not turns_of(lobby.night).sat_out and not turns_of(lobby.night).played
    assert not history_for(mode, [each.pk for each in players.values()]).teammates
    assert not Scope(mode).games.exists()


@pytest.mark.parametrize("is_tablet", [False, True])
def test_a_game_that_all_lost_needs_a_second_voice(mode, four, is_tablet):
    lost = result("Ana Bo Cy", ranks=[2], rated=False)
    lobby = report_own_game(mode, TABLET if is_tablet else ACTOR, None if is_tablet else four[0], lost)
    assert not Game.objects.exists()
    reports.confirm(lobby, ACTOR, four[1])
    assert view_lobby(lobby, ACTOR).story == "Ana, Bo, Cy lost together"
    assert not Game.objects.get().rated


def test_a_game_of_one_team_is_read_by_a_night_a_round_and_tidying(mode, four):
    lobby = make_teams(coming_night(mode), ACTOR, TeamOrder(four))
    edit_game(record_result(lobby, ACTOR, ranks=[1, 2]), ACTOR, result("Ana Bo Cy", rated=False))
    report_own_game(mode, ACTOR, None, result("Ana Di", ranks=[2], rated=False))
    settle()
    text = recap_text(recap(lobby.night), "")
    assert "Game 1: Ana, Bo, Cy won together" in text and "Game 2: Ana, Di lost together" in text
    assert view_lobby(lobby, ACTOR).story == "Everyone won"
    assert not any(history_for_round(mode, [each.pk for each in four], 1).luck.values())
    assert len(reshuffle(lobby.night, ACTOR).chances) == 2
    anonymise_player(four[0], ACTOR)
    assert "Ana" not in recap_text(recap(lobby.night), "")
