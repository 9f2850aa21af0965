"""Courts that fill themselves: open play, and teams that stay."""

import random
from collections import Counter

import pytest

from evenside.presenters.courts import CourtsView
from evenside.presenters.games import view_games
from league.errors import Conflict
from league.queries.players import find_player
from league.services.players import create_player
from matchmaking.courts.following import follow
from matchmaking.courts.plans import move_to_team, set_courts, set_resting
from matchmaking.courts.rounds import next_round
from matchmaking.lobbies import reports
from matchmaking.lobbies.results import cancel_lobby, record_result, undo_result
from matchmaking.models import CourtPlan, Lobby
from matchmaking.nights.recaps import recap
from matchmaking.nights.services import end_night
from tests.support.courts import club, finish, on_court, players_of
from tests.support.leagues import ACTOR, settle
from tests.support.nights import come_and_go, teams_of
from tests.support.races import race


def line(night):
    return CourtsView(night, ACTOR).line


def test_open_play_refills_each_court_by_itself_with_the_longest_waiting(mode):
    night, rng, played = club(mode, 15, way="open_play", courts=3), random.Random(0), Counter()
    for _ in range(20):
        before, waiting = on_court(night), line(night)
        court = rng.choice(["Court 1", "Court 1", "Court 2", "Court 3"])
        played.update(players_of(before[court]))
        finish(before[court])
        after = on_court(night)
        assert [name for name in before if before[name] != after[name]] == [court]
        assert set(waiting) < players_of(after[court]) and len(waiting) == 3
    assert len(played) == 15
    with pytest.raises(Conflict):
        next_round(night, ACTOR)


def test_a_players_report_frees_the_court_and_a_latecomer_joins_the_end_of_the_line(mode):
    night = club(mode, 8, way="open_play", courts=1)
    first, waiting = on_court(night)["Court 1"], line(night)
    create_player(mode.league, ACTOR, "Late")
    come_and_go(night, arrived=["Late"])
    assert line(night) == [*waiting, "Late"]
    reports.report(first, ACTOR, first.seats.first().player, scores=[11, 7])
    settle("courts")
    assert players_of(on_court(night)["Court 1"]) < {*waiting, "Late"}
    assert [shown.lobby for shown in CourtsView(night, ACTOR).unsettled] == [first]


def test_breaks_pauses_and_courts_that_change(mode):
    night = club(mode, 9, way="open_play", courts=1)
    tired = find_player(mode.league, line(night)[0])
    set_resting(night, ACTOR, tired, True)
    set_courts(night, ACTOR, courts=["Centre"])
    settle("courts")
    assert list(on_court(night)) == ["Centre"]
    set_courts(night, ACTOR, courts=["Centre", "Far", "Farther"])
    settle("courts")
    assert list(on_court(night)) == ["Centre", "Far"] and line(night) == []
    set_courts(night, ACTOR, courts=["Far"], is_paused=True)
    set_resting(night, ACTOR, tired, False)
    for lobby in on_court(night).values():
        finish(lobby)
    assert on_court(night) == {}
    set_courts(night, ACTOR, is_paused=False)
    settle("courts")
    assert list(on_court(night)) == ["Far"] and tired.name in players_of(on_court(night)["Far"])


def test_no_result_is_lost_to_an_undo_a_redraw_or_the_nights_end(mode):
    night = club(mode, 4, way="open_play", courts=1)
    first = on_court(night)["Court 1"]
    finish(first)
    second = on_court(night)["Court 1"]
    undo_result(first, ACTOR)
    record_result(first, ACTOR, scores=[9, 15])
    cancel_lobby(second, ACTOR)
    settle("courts")
    third = on_court(night)["Court 1"]
    assert len({frozenset(map(frozenset, teams_of(each))) for each in (first, second, third)}) == 3
    end_night(night, ACTOR)
    settle()
    assert on_court(night) == {} and [shown.lobby for shown in CourtsView(night, ACTOR).dropped] == [third]
    third.refresh_from_db()
    record_result(third, ACTOR, scores=[1, 2], seen=third.version)
    assert len(recap(night).games) == 2


def test_workers_that_follow_at_once_fill_each_court_once(transactional_db, mode):
    night = club(mode, 12, way="open_play", courts=2)
    race(*(lambda each=each: record_result(each, ACTOR, ranks=[1, 2]) for each in on_court(night).values()))
    race(*[lambda: follow(CourtPlan.objects.get().pk)] * 3)
    assert Lobby.objects.filter(status="open").count() == len(on_court(night)) == 2


def test_three_teams_stay_even_and_keep_their_colours(mode):
    night = club(mode, 15, way="rota", courts=1)
    teams = {team.name: set(team.players) for team in CourtsView(night, ACTOR).teams}
    met = []
    for _ in range(6):
        lobby = on_court(night)["Court 1"]
        assert teams_of(lobby) == [teams[name] for name in lobby.team_names]
        assert max(lobby.chances) < 0.53
        [view] = view_games([finish(lobby, (1, 0))])
        assert view.headline == f"{lobby.team_names[0]} won 1–0"
        assert [colour.capitalize() for colour in view.colours] == lobby.team_names
        met.append(frozenset(lobby.team_names))
    assert list(Counter(met).values()) == [2, 2, 2] and met[:3] == met[3:]


def test_winners_stay_while_people_come_go_and_change_team(mode):
    night = club(mode, 7, way="winner_stays", courts=1, team_size=2, teams=3)
    assert sorted(len(team.players) for team in CourtsView(night, ACTOR).teams) == [2, 2, 3]
    finish(on_court(night)["Court 1"], (0, 1))
    assert on_court(night)["Court 1"].staying_teams == [2, 3]
    leaver = CourtsView(night, ACTOR).teams[0].players
    create_player(mode.league, ACTOR, "Late")
    come_and_go(night, arrived=["Late"], left=leaver)
    settle("courts")
    mover = CourtsView(night, ACTOR).teams[2].players[0]
    move_to_team(night, ACTOR, find_player(mode.league, mover), 1)
    finish(on_court(night)["Court 1"], (1, 0))
    lobby = on_court(night)["Court 1"]
    assert lobby.staying_teams == [2, 1] and teams_of(lobby)[1] == {"Late", mover}
    assert len(teams_of(lobby)[0]) == 2
    set_courts(night, ACTOR, new_teams=True)
    settle("courts")
    assert on_court(night)["Court 1"] != lobby and Lobby.objects.get(pk=lobby.pk).takes_late_report
