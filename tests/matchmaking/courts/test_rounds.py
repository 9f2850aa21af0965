from collections import Counter
from itertools import product

import pytest

from evenside.presenters.courts import CourtsView
from evenside.tidying.merging import merge_players
from league.actors import Actor
from league.errors import Conflict, NotAllowed, Refusal
from league.models import Role
from league.queries.players import find_player
from league.services.games import edit_game
from league.services.players import create_player
from matchmaking.courts.plans import drop_courts, set_courts, set_resting
from matchmaking.courts.rounds import draw_again, next_round
from matchmaking.fairness.records import read_records
from matchmaking.lobbies import reports
from matchmaking.lobbies.changing import substitute
from matchmaking.lobbies.own_games import report_own_game
from matchmaking.lobbies.results import record_result, undo_result
from matchmaking.models import CourtPlan, Night, Turn
from matchmaking.nights.happening import happening
from matchmaking.nights.recaps import recap
from matchmaking.nights.services import end_night
from matchmaking.wishes.services import add_wish, choose_roles
from ratings.queries.ladders import official_ladder
from tests.support.courts import club, on_court, play_round, players_of
from tests.support.leagues import ACTOR, result, settle
from tests.support.nights import begin, bench_of, come_and_go, teams_of
from tests.support.races import race


def partners(rounds):
    return Counter(frozenset(team) for games in rounds for game in games for team in game)


def opponents(rounds):
    return Counter(frozenset(pair) for games in rounds for game in games for pair in product(*game))


def planned(night):
    return [[list(map(set, game.teams)) for game in each.games] for each in CourtsView(night, ACTOR).upcoming]


def stronger_wins(teams):
    return (15, 9) if max(teams[0]) > max(teams[1]) else (9, 15)


def test_a_mixer_plays_its_printed_schedule_and_repeats_no_partners(mode):
    night = club(mode, 14, courts=3, rounds=7, total=24)
    printed, rounds = planned(night), []
    for _ in range(7):
        rounds.append(play_round(night))
        settle()
    assert rounds == printed and planned(night) == []
    assert max(partners(rounds).values()) == 1 and max(opponents(rounds).values()) <= 3
    assert [row.sat_out for row in recap(night).table.rows] == [1] * 14
    records = read_records(official_ladder(mode), list(mode.games.values_list("pk", flat=True)))
    assert sum(len(record.bench) for record in records) == 14


def test_eight_players_get_a_whole_rotation_unasked(mode):
    night = club(mode, 8, courts=2)
    rounds = [play_round(night) for _ in range(7)]
    assert set(partners(rounds).values()) == {1} and list(opponents(rounds).values()) == [2] * 28


def test_people_and_courts_come_and_go(mode):
    night = club(mode, 10, courts=2, rounds=6)
    rounds = [play_round(night), play_round(night)]
    for name in ("Late", "Later", "Last"):
        create_player(mode.league, ACTOR, name)
    come_and_go(night, arrived=["Late", "Later", "Last"], left=["P01"])
    set_courts(night, ACTOR, courts=["Centre", "2", "B"])
    next_round(night, ACTOR)
    assert list(on_court(night)) == ["Centre", "Court 2", "Court B"]
    assert "P01" not in set().union(*map(players_of, on_court(night).values()))
    rounds.append([teams_of(lobby) for lobby in on_court(night).values()])
    settle("courts")
    assert len(planned(night)) == 3 and max(partners(rounds + planned(night)).values()) == 1


def test_fixed_pairs_roles_and_volunteers(mode):
    night = club(mode, 10, courts=2, rounds=4)
    everyone = list(mode.league.players.all())
    for number, player in enumerate(everyone):
        choose_roles(mode, ACTOR, player, ["Woman" if number % 2 else "Man"])
    add_wish(mode, ACTOR, "roles", quotas={"Woman": 1, "Man": 1}, must=True)
    add_wish(mode, ACTOR, "together", everyone[:2], must=True, tonight=True)
    with pytest.raises(NotAllowed):
        set_resting(night, Actor("P04", Role.PLAYER, everyone[3]), everyone[4], True)
    set_resting(night, Actor("P05", Role.PLAYER, everyone[4]), everyone[4], True)
    settle("courts")
    next_round(night, ACTOR)
    draw_again(night, ACTOR)
    assert "P05" in bench_of(on_court(night)["Court 1"])
    assert {seat.role for seat in on_court(night)["Court 1"].seats.all()} == {"Woman", "Man"}
    for lobby in on_court(night).values():
        record_result(lobby, ACTOR, ranks=[1, 2])
    for team in partners([play_round(night) for _ in range(3)]):
        assert {int(name[1:]) % 2 for name in team} == {0, 1}
        assert ("P01" in team) == ("P02" in team)
    assert not night.attendances.filter(is_resting=True).exists()


def test_by_standing_the_best_four_share_the_first_court(mode):
    night = club(mode, 12, way="standing", courts=3, total=24)
    scores = iter([(13, 11), (20, 4), (24, 0)])
    first = play_round(night, lambda teams: next(scores))
    assert [set().union(*game) for game in first] == [
        {f"P{n:02}" for n in range(at, at + 4)} for at in (9, 5, 1)
    ]
    second = play_round(night)
    assert set().union(*second[0]) == first[2][0] | first[1][0]
    assert set().union(*second[2]) == first[2][1] | first[1][1]
    assert max(partners([first, second]).values()) == 1


def test_winners_go_up_and_losers_down_even_while_a_result_is_only_reported(mode):
    night = club(mode, 12, way="up_and_down", courts=3)
    before = play_round(night)
    for _ in range(2):
        next_round(night, ACTOR)
        now = [teams_of(lobby) for lobby in on_court(night).values()]
        won, lost = zip(*before, strict=True)
        assert [set().union(*game) for game in now] == [won[0] | won[1], lost[0] | won[2], lost[1] | lost[2]]
        assert max(partners([before, now]).values()) == 1
        for lobby in on_court(night).values():
            reports.report(lobby, ACTOR, lobby.seats.first().player, ranks=[1, 2])
        before = now


def test_the_next_round_waits_for_results_unless_told_and_loses_none(mode):
    night = club(mode, 8, courts=2)
    next_round(night, ACTOR, number=1)
    next_round(night, ACTOR, number=1)
    done, slow = on_court(night).values()
    record_result(done, ACTOR, ranks=[1, 2])
    with pytest.raises(Conflict, match="no result yet from Court 2"):
        next_round(night, ACTOR)
    with pytest.raises(Conflict, match="no result yet"):
        draw_again(night, ACTOR)
    next_round(night, ACTOR, number=2, anyway=True)
    assert [shown.lobby for shown in CourtsView(night, ACTOR).unsettled] == [slow]
    drop_courts(night, ACTOR)
    assert len(happening(night).waiting) == 3
    end_night(night, ACTOR)
    assert record_result(slow, ACTOR, ranks=[2, 1]) in recap(night).games


def test_a_game_left_over_keeps_nobody_from_the_next_night(mode):
    night = club(mode, 8, courts=2)
    next_round(night, ACTOR)
    done, left_over = on_court(night).values()
    record_result(done, ACTOR, ranks=[1, 2])
    end_night(night, ACTOR)
    undo_result(done, ACTOR)
    later = set_courts(begin(mode, [each.name for each in mode.league.players.all()]), ACTOR, courts=2)
    assert len(play_round(later)) == 2
    assert record_result(left_over, ACTOR, ranks=[1, 2]) in recap(night).games


def test_two_organizers_start_one_round(transactional_db, mode):
    night = club(mode, 9, courts=2)
    race(*(lambda: next_round(Night.objects.get(pk=night.pk), ACTOR, number=1) for _ in range(3)))
    assert Turn.objects.count() == 1


def test_one_number_is_enough_in_a_game_to_a_total(mode):
    night = club(mode, 12, courts=3, total=24)
    next_round(night, ACTOR)
    for lobby, given, stored in zip(
        on_court(night).values(), ([15], [None, 20], [9, 8]), ([15, 9], [4, 20], [9, 8]), strict=True
    ):
        for wrong in ([25], [15, 19], [-1]):
            with pytest.raises(Refusal, match="24 points in all"):
                record_result(lobby, ACTOR, scores=wrong)
        assert [team.score for team in record_result(lobby, ACTOR, scores=given).teams.all()] == stored
    with pytest.raises(Refusal, match="24 points in all"):
        edit_game(lobby.game, ACTOR, result(*map(" ".join, teams_of(lobby)), scores=[41, 10]))


def test_a_players_own_record_finds_a_game_that_lost_its_court_and_its_one_set_is_the_score(mode):
    night = club(mode, 5, courts=1, total=24)
    next_round(night, ACTOR)
    slow = on_court(night)["Court 1"]
    next_round(night, ACTOR, anyway=True)
    teams = [" ".join(team) for team in teams_of(slow)]
    with pytest.raises(Refusal, match="24 points in all"):
        report_own_game(mode, ACTOR, None, result(*teams, sets=[[6, 6], [1, 2]]))
    lobby = report_own_game(mode, ACTOR, None, result(*teams, sets=[[15], [9]]))
    assert lobby == slow and list(lobby.game.teams.values_list("score", "sets")) == [(15, None), (9, None)]


def test_the_table_goes_by_the_score_a_game_and_names_a_winner(mode):
    night = club(mode, 7, courts=1, total=24)
    rounds = [play_round(night, stronger_wins) for _ in range(6)]
    create_player(mode.league, ACTOR, "Zed")
    come_and_go(night, arrived=["Zed"], left=["P01", "P02", "P06", "P07"])
    rounds.append(play_round(night, lambda teams: (24, 0) if "Zed" in teams[0] else (0, 24)))
    scored = {}
    for game in mode.games.all():
        for seat in game.participations.all():
            scored.setdefault(seat.player.name, []).append(seat.team.score)
    average = {name: sum(own) / len(own) for name, own in scored.items() if name != "Zed"}
    assert recap(night).winners == []
    end_night(night, ACTOR)
    table = recap(night).table
    assert [table.figure_of(row) for row in table.rows[:-1]] == sorted(average.values(), reverse=True)
    assert (table.rows[-1].name, table.rows[-1].place) == ("Zed", None)
    assert {row.name for row in recap(night).winners} == {
        name for name, own in average.items() if own == max(average.values())
    }


def test_a_substitution_or_a_merge_has_the_rest_planned_afresh(mode):
    night = club(mode, 5, courts=1, rounds=3)
    next_round(night, ACTOR)
    lobby = on_court(night)["Court 1"]
    [rested], tired = bench_of(lobby), lobby.seats.first().player
    substitute(lobby, ACTOR, tired, find_player(mode.league, rested), to_bench=True)
    record_result(lobby, ACTOR, ranks=[1, 2])
    merge_players(tired, create_player(mode.league, ACTOR, "Kept"), ACTOR)
    settle("courts")
    assert all("Kept" in set().union(*games[0]) for games in planned(night)) and len(planned(night)) == 2


@pytest.mark.parametrize(
    ("plan", "code"),
    [
        ({"courts": 0}, "bad_courts"),
        ({"courts": 65}, "bad_courts"),
        ({"courts": ["1", "court 1"]}, "bad_courts"),
        ({"courts": ["x" * 31]}, "bad_courts"),
        ({}, "required"),
        ({"courts": 1, "team_size": 3}, "too_few_players"),
        ({"courts": 1, "rounds": 41}, "bad_courts"),
        ({"courts": 1, "way": "rota", "teams": 6}, "too_few_players"),
        ({"courts": 1, "way": "cup"}, "unknown_cup"),
    ],
)
def test_an_impossible_plan_leaves_nothing(mode, plan, code):
    night = begin(mode, "ABCDE")
    with pytest.raises(Refusal) as refused:
        set_courts(night, ACTOR, **plan)
    assert refused.value.code == code and not CourtPlan.objects.exists()


def test_too_few_are_left_for_a_round(mode):
    night = club(mode, 4, courts=1)
    come_and_go(night, left=["P01"])
    settle("courts")
    with pytest.raises(Refusal) as refused:
        next_round(night, ACTOR)
    assert refused.value.code == "too_few_players" and not Turn.objects.exists()
