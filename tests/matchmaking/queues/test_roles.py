"""Queues in a mode that has a wish for roles."""

import pytest

from evenside.presenters.discord.cards import lobby_card
from evenside.presenters.lobbies import view_lobby
from league.errors import Conflict, Refusal
from matchmaking.lobbies.results import cancel_lobby, record_result
from matchmaking.queues.short_handed import start_now
from matchmaking.queues.substitutes import call_substitute
from matchmaking.wishes.services import add_wish
from tests.support.leagues import ACTOR, settle
from tests.support.lobbies import create_lobby
from tests.support.queues import join, line, make_queue, reasons, teams_of

LANES = ["Top", "Jungle", "Mid", "Bot", "Support"]


@pytest.fixture
def fives(mode):
    add_wish(mode, ACTOR, "roles", quotas=dict.fromkeys(LANES, 1), must=True)
    return make_queue(mode, "5v5", team_size=5, ready_seconds=0)


def cast_of(lobby):
    return {seat.player.name: seat.role for seat in lobby.seats.all()}


def test_ten_who_play_only_mid_wait_until_an_organizer_starts_them_and_the_must_shows_as_broken(
    fives, twelve
):
    join(fives, *list(twelve)[:10], roles=["mid"])
    assert not fives.lobbies.exists()
    assert "Still needed: 2 × Top, 2 × Jungle, 2 × Bot and 2 × Support." in reasons(fives)["Ana"].message
    lobby = start_now(fives, ACTOR).lobby
    assert [(wish.must, wish.text[:22]) for wish in view_lobby(lobby, ACTOR).broken] == [
        (True, "give each team 1 × Top")
    ]
    assert "Breaks a must" in lobby_card(lobby).pages()[0]


@pytest.mark.parametrize("settings", [{}, {"policy": "skill", "longest_wait": 0}])
def test_a_third_mid_waits_and_everyone_else_gets_their_lane(mode, twelve, settings):
    add_wish(mode, ACTOR, "roles", quotas=dict.fromkeys(LANES, 1), must=True)
    fives = make_queue(mode, "5v5", team_size=5, ready_seconds=0, **settings)
    wanted = dict(zip(twelve, ["Mid", *LANES, *LANES], strict=False))
    for name, lane in wanted.items():
        join(fives, name, roles=[lane])
    lobby, [left] = fives.lobbies.get(), line(fives)
    assert wanted.pop(left) == "Mid" and cast_of(lobby) == wanted
    assert [sorted(wanted[each.name] for each in team) for team in teams_of(lobby)] == [sorted(LANES)] * 2
    assert "Bo (Top)" in lobby_card(lobby).pages()[0]


def test_those_who_share_a_favourite_take_turns_off_it(mode, players):
    add_wish(mode, ACTOR, "roles", quotas={"Mid": 1, "Top": 1}, must=True)
    queue, off = make_queue(mode, ready_seconds=0), []
    for _ in range(9):
        join(queue, "Ana", "Bo", "Cy", roles=["Mid", "Top"])
        join(queue, "Di", roles=["Top"])
        lobby = queue.lobbies.first()
        off.extend(seat.player.name for seat in lobby.seats.filter(is_off_role=True))
        record_result(lobby, ACTOR, ranks=[1, 1])
    assert sorted(off[:3]) == ["Ana", "Bo", "Cy"] and off == off[:3] * 3


def test_a_smaller_queue_of_the_mode_goes_without_roles(fives, mode, players):
    queue = make_queue(mode, ready_seconds=0, teams_by="draft")
    join(queue, "Ana", "Bo", "Cy", "Di")
    assert queue.lobbies.get().is_drafting
    with pytest.raises(Refusal, match="2v2 has no roles"):
        join(queue, "Eli", roles=["Mid"])


def test_a_preference_holds_no_game_up(mode, players):
    add_wish(mode, ACTOR, "roles", quotas={"Mid": 1, "Top": 1})
    queue = make_queue(mode, ready_seconds=0)
    join(queue, "Ana", "Bo", "Cy", "Di", roles=["Mid"])
    assert [wish.must for wish in view_lobby(queue.lobbies.get(), ACTOR).broken] == [False]


def test_roles_are_remembered_and_an_unknown_one_is_refused(fives, players):
    join(fives, "Ana")
    assert reasons(fives)["Ana"].code == "no_role"
    with pytest.raises(Refusal, match="The roles are Top, Jungle"):
        join(fives, "Ana", roles=["Middle"])
    join(fives, "Ana", roles=["bot", "fill"])
    join(fives, "Ana")
    assert list(fives.mode.role_choices.values_list("roles", "flexible")) == [(["Bot"], True)]


def test_a_substitute_plays_the_role_that_is_left(fives, twelve):
    for name, lane in zip(twelve, [*LANES, *LANES, "Mid", "Top"], strict=True):
        join(fives, name, roles=[lane])
    lobby = fives.lobbies.get()
    with pytest.raises(Conflict, match="Nobody who plays Jungle"):
        call_substitute(lobby, ACTOR, twelve["Bo"])
    assert call_substitute(lobby, ACTOR, twelve["Ana"]).name == "Lu"
    settle()
    assert cast_of(lobby)["Lu"] == "Top"


def test_a_small_night_goes_without_a_queues_roles_but_not_without_its_own(fives, mode, players):
    four = list(players)[:4]
    cancel_lobby(create_lobby(mode, ACTOR, four), ACTOR)
    fives.delete()
    with pytest.raises(Refusal, match="make it a preference"):
        create_lobby(mode, ACTOR, four)
