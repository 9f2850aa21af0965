from collections import Counter
from datetime import timedelta

import pytest
from django.db.models import F

from evenside.presenters.recaps import recap_text
from league.actors import Actor
from league.errors import Conflict, NotAllowed
from league.models import Role
from league.services.games import void_game
from matchmaking.algorithms.puzzle import edge
from matchmaking.lobbies import drafts
from matchmaking.lobbies import making as lobbies
from matchmaking.lobbies.results import record_result
from matchmaking.models import Lobby, Night
from matchmaking.nights import services as nights
from matchmaking.nights.queries import last_players, live_night, lobbies_of
from matchmaking.nights.recaps import recap
from matchmaking.nights.teams import rematch, reshuffle, winner_stays
from matchmaking.wishes import services as wishes
from tests.support.leagues import ACTOR, NAMES, add_history, play, settle
from tests.support.nights import begin, bench_of, come_and_go, draft_next, play_next, teams_of, together


def let_lapse():
    Night.objects.update(active_at=F("active_at") - timedelta(hours=7))
    Lobby.objects.update(created_at=F("created_at") - timedelta(hours=7))


def test_nobody_sits_out_twice_before_everybody_has_once(mode):
    night, rests = begin(mode, NAMES[:7], sizes=(2,)), Counter(dict.fromkeys(NAMES[:7], 0))
    for _ in range(7):
        turned_down = bench_of(reshuffle(night, ACTOR))
        assert bench_of(play_next(night)) == turned_down
        rests.update(turned_down)
        assert max(rests.values()) - min(rests.values()) <= 1
    assert set(rests.values()) == {3}


def test_a_latecomer_sits_out_once_and_not_until_they_catch_up(mode, players):
    night = begin(mode, NAMES[:3], sizes=(1,))
    for _ in range(6):
        play_next(night)
    come_and_go(night, arrived=["Hana"], left=["Ana"])
    benches = [bench_of(play_next(night)) for _ in range(3)]
    assert ["Hana" in bench for bench in benches] == [True, False, False]
    assert {row.name: row.sat_out for row in recap(night).table.rows} == {
        "Ana": 2,
        "Bo": 3,
        "Cy": 3,
        "Hana": 1,
    }


def test_the_same_people_get_fresh_teams_within_the_tolerance(mode, players):
    add_history(mode, 40)
    wishes.set_rules(mode, ACTOR, tolerance=10)
    night = begin(mode)
    played = [play_next(night) for _ in range(4)]
    assert len({frozenset(map(frozenset, teams_of(lobby))) for lobby in played}) == 4
    assert all(edge(lobby.chances) <= edge(lobby.best_chances) + 0.1 for lobby in played)


def test_new_teams_retire_the_unplayed_ones_but_a_double_tap_does_not(mode):
    night = begin(mode)
    first = reshuffle(night, ACTOR, token="one")
    assert reshuffle(night, ACTOR, token="one") == first
    second = reshuffle(night, ACTOR, token="two")
    assert list(lobbies_of(night).values_list("pk", "status")) == [
        (second.pk, "open"),
        (first.pk, "cancelled"),
    ]
    assert teams_of(second) not in (teams_of(first), teams_of(first)[::-1])


def test_a_result_that_comes_during_the_search_is_kept(mode, monkeypatch):
    night, search = begin(mode, sizes=(3,)), lobbies.propose
    first = reshuffle(night, ACTOR)
    monkeypatch.setattr(
        lobbies,
        "propose",
        lambda request: record_result(first, ACTOR, ranks=[1, 2]) and search(request),
    )
    with pytest.raises(Conflict, match="Meanwhile"):
        reshuffle(night, ACTOR)
    assert Lobby.objects.get().status == "played"


def test_winners_stay_and_the_bench_comes_on(mode):
    night = begin(mode, NAMES[:6], sizes=(2,))
    first = play_next(night, ranks=[2, 1])
    second = play_next(night, "winner_stays", ranks=[1, 1])
    assert teams_of(second) == [bench_of(first), teams_of(first)[1]]
    with pytest.raises(Conflict, match="no single winner"):
        winner_stays(night, ACTOR)


def test_winners_keep_the_larger_team_when_a_loser_leaves(mode):
    night = begin(mode)
    losers, winners = teams_of(play_next(night, ranks=[2, 1]))
    come_and_go(night, left=[losers.pop()])
    assert teams_of(winner_stays(night, ACTOR)) == [losers, winners]
    with pytest.raises(Conflict, match="who left"):
        rematch(night, ACTOR)


def test_everyone_who_came_is_remembered_but_not_a_slip_of_the_finger(mode, players):
    night = begin(mode, NAMES[:6], sizes=(2,))
    come_and_go(night, left=["Fay"], arrived=["Gus"])
    play_next(night)
    come_and_go(night, left=["Ana"])
    came = {players[name].pk for name in ["Ana", "Bo", "Cy", "Di", "Eli", "Gus"]}
    assert last_players(mode) == came - {players["Ana"].pk}
    nights.end_night(night, ACTOR)
    assert last_players(mode) == came


def test_a_night_lapses_once_and_its_last_result_can_still_be_recorded(mode):
    night = begin(mode)
    lobby = reshuffle(night, ACTOR)
    let_lapse()
    assert live_night(mode) is None
    settle()
    nights.end_night(night, ACTOR)
    assert mode.league.events.filter(action="night.ended", subject_id=night.pk).count() == 1
    game = record_result(lobby, ACTOR, ranks=[1, 2])
    assert recap(night).games == [game]
    assert begin(mode) != night


def test_tonights_wishes_end_with_the_night_even_if_no_sweep_ran(mode, players):
    wishes.add_wish(mode, ACTOR, "pin", [players["Ana"]], team=2, must=True, tonight=True)
    assert "Ana" in teams_of(reshuffle(begin(mode), ACTOR))[1]
    let_lapse()
    wishes.add_wish(mode, ACTOR, "pin", [players["Ana"]], team=1, must=True)
    assert "Ana" in teams_of(reshuffle(begin(mode), ACTOR))[0]


def test_a_wish_made_before_the_ticking_keeps_last_nights_sizes(owner_client, mode, players):
    nights.end_night(begin(mode, sizes=(3,)), ACTOR)
    wishes.add_wish(mode, ACTOR, "newcomers", tonight=True)
    assert owner_client.get("/leagues/crew/teams/").context["form"]["sizes"].value() == "3"


def test_a_party_parted_by_the_bench_is_reported(mode, players):
    wishes.add_wish(mode, ACTOR, "together", [players["Ana"], players["Bo"]], must=True)
    night = begin(mode, NAMES[:5], sizes=(2,))
    for lobby in [play_next(night) for _ in range(5)]:
        assert bool(lobby.broken_wishes) == (not together(lobby, "Ana", "Bo"))
    assert sum(bool(lobby.broken_wishes) for lobby in lobbies_of(night).all()) == 2


def test_roles_and_newcomers(mode, players):
    add_history(mode, 40)
    wishes.add_wish(mode, ACTOR, "roles", quotas={"Keeper": 1}, must=True)
    wishes.add_wish(mode, ACTOR, "newcomers", must=True)
    for name in ("Ana", "Hana"):
        wishes.choose_roles(mode, ACTOR, players[name], ["keeper"])
    night = begin(mode, [*NAMES, "Yan", "Zed"], sizes=(4,))
    first = play_next(night)
    assert {seat.player.name: seat.role for seat in first.seats.exclude(role="")} == {
        "Ana": "Keeper",
        "Hana": "Keeper",
    }
    for _ in range(2):
        lobby = reshuffle(begin(mode, [*NAMES, "Yan", "Zed"]), ACTOR)
        assert not together(lobby, "Ana", "Hana") and not together(lobby, "Yan", "Zed")


def test_the_recap(mode, players):
    night = begin(mode, ["Ana", "Bo", "@here"], sizes=(1,))
    play(mode, "Gus", "Hana")
    void_game(play_next(night).game, ACTOR)
    play(mode, "Ana", "Bo", scores=[10, 7])
    play(mode, "@here", "Ana", ranks=[1, 1])
    settle()
    so_far = recap(night)
    assert [(row.name, row.totals.won, row.totals.drawn, row.totals.lost) for row in so_far.table.rows] == [
        ("Ana", 1, 1, 0),
        ("@here", 0, 1, 0),
        ("Bo", 0, 0, 1),
    ]
    assert so_far.table.rows[0].gain > 0 > so_far.table.rows[-1].gain
    assert recap_text(so_far, "LINK").endswith(
        "Game 1: Ana beat Bo (10–7)\nGame 2: @\u200bhere drew with Ana\n\nLINK"
    )


@pytest.mark.parametrize(("snake", "turns"), [(True, [1, 2, 2]), (False, [1, 2, 1])])
def test_a_draft(mode, players, snake, turns):
    ana, bo = players["Ana"], players["Bo"]
    lobby = draft_next(begin(mode, NAMES[:7], equal=True), ACTOR, captains=[ana.pk, bo.pk], snake=snake)
    with pytest.raises(Conflict, match="still picking"):
        record_result(lobby, ACTOR, ranks=[1, 2])
    picks = [{"Ana"}, {"Bo"}]
    for turn in turns:
        player, (captain, other) = lobby.draft.suggestion, (ana, bo)[:: 1 if turn == 1 else -1]
        with pytest.raises(NotAllowed):
            drafts.pick(lobby, Actor("", Role.PLAYER, other), player)
        drafts.pick(lobby, Actor("", Role.PLAYER, captain), player)
        picks[turn - 1].add(player.name)
    assert (lobby.status, lobby.origin, len(bench_of(lobby))) == ("open", "drafted", 1)
    assert all(picked <= team and len(team) == 3 for picked, team in zip(picks, teams_of(lobby), strict=True))
