"""Suspensions, broken parties, kept places, joining again, and starting short."""

from datetime import timedelta

import pytest
from django.utils import timezone

from league.errors import Conflict, Refusal
from matchmaking.lobbies import reports
from matchmaking.lobbies.results import cancel_lobby, record_result
from matchmaking.queues import ready_checks, tickets
from matchmaking.queues.services import delete_queue
from matchmaking.queues.short_handed import start_now
from matchmaking.queues.suspensions import suspend
from tests.support.leagues import ACTOR, settle
from tests.support.lobbies import create_lobby
from tests.support.queues import as_self, called, join, let_pass, line, make_queue, reasons, teams_of


def minutes_out(player):
    player.refresh_from_db()
    return (
        round((player.suspended_until - timezone.now()) / timedelta(minutes=1)) if player.is_suspended else 0
    )


def test_a_suspension_empties_their_places_and_ends_by_itself(mode, players):
    queue, bo = make_queue(mode, ticket_minutes=120), players["Bo"]
    join(queue, "Ana", "Bo", "Cy", "Di")
    suspend(bo, ACTOR, timezone.now() + timedelta(hours=1), "Flaming")
    assert (line(queue), called(queue)) == (["Ana", "Cy", "Di"], [])
    with pytest.raises(Conflict, match=r"^Bo cannot queue for 60 more minutes: Flaming$"):
        tickets.join(queue, as_self(bo), bo)
    with pytest.raises(Conflict, match=r"^Bo cannot queue for 60 more minutes\.$"):
        tickets.join(queue, as_self(players["Eli"]), players["Eli"], [bo])
    assert not mode.league.events.filter(organizers_only=False, after__icontains="Flaming").exists()
    let_pass(minutes=61)
    join(queue, "Bo")
    assert "Bo" in called(queue)


def test_the_first_dodge_is_free_and_then_the_cooldown_doubles_however_one_dodges(mode, players):
    queue, ana, waits = make_queue(mode, team_size=1, ticket_minutes=5000), players["Ana"], []

    def decline(check):
        ready_checks.decline(check, as_self(ana), ana)

    def miss(check):
        ready_checks.ready(check, ACTOR, players["Bo"])
        let_pass(seconds=91)

    for dodge, then in (
        (decline, 0),
        (miss, 6),
        (lambda _: tickets.leave(ana, as_self(ana)), 11),
        (decline, 1440),
        (miss, 0),
    ):
        join(queue, "Bo", "Ana")
        dodge(queue.ready_checks.first())
        waits.append(minutes_out(ana))
        let_pass(minutes=then)
    assert (waits, minutes_out(players["Bo"])) == ([0, 5, 10, 20, 0], 0)


def test_being_taken_out_is_no_dodge_and_a_queue_may_have_no_cooldown(mode, players):
    strict, easy = make_queue(mode, team_size=1), make_queue(mode, "Easy", team_size=1, dodge_minutes=0)
    for _ in range(3):
        join(strict, "Ana", "Bo")
        tickets.leave(players["Ana"], ACTOR)
        join(easy, "Cy", "Di")
        ready_checks.decline(easy.ready_checks.first(), ACTOR, players["Cy"])
    assert minutes_out(players["Ana"]) == minutes_out(players["Cy"]) == 0


def test_the_rest_of_a_party_are_asked_and_keep_their_place(mode, players):
    queue = make_queue(mode, team_size=3)
    join(queue, "Ana+Bo+Cy")
    tickets.leave(players["Cy"], ACTOR)
    join(queue, "Di", "Eli", "Fay", "Gus")
    assert not called(queue) and reasons(queue)["Ana"].code == reasons(queue)["Bo"].code == "party_broke"
    assert mode.league.events.get(action="queue.party_broke").after["players"] == [
        players["Ana"].pk,
        players["Bo"].pk,
    ]
    join(queue, "Bo")
    assert line(queue)[:2] == ["Ana", "Bo"] and len(called(queue)) == 6


@pytest.fixture
def big(mode):
    return make_queue(mode, ready_seconds=0)


@pytest.fixture
def small(mode):
    return make_queue(mode, "1v1", team_size=1, ready_seconds=0)


def test_a_place_is_kept_through_a_warm_up_which_does_not_start_again_once_the_big_game_waits(
    big, small, players
):
    join(big, "Ana", "Bo", keeps_place=True)
    join(small, "Ana", "Bo", rejoins=True)
    record_result(small.lobbies.get(), ACTOR, ranks=[1, 2])
    settle()
    assert (small.lobbies.count(), line(big)) == (2, ["Ana", "Bo"])
    join(big, "Cy")
    assert reasons(big)["Cy"].message == "Waiting for 1 more player."
    join(big, "Di")
    assert {each.code for each in reasons(big).values()} == {"after_warm_up"}

    record_result(small.lobbies.first(), ACTOR, ranks=[1, 2])
    assert {each.code for each in reasons(small).values()} == {"larger_game"}
    settle()
    assert (small.lobbies.count(), big.lobbies.count(), line(small)) == (2, 1, [])


def test_a_place_is_kept_only_if_asked_for_and_only_through_a_smaller_queues_game(big, small, mode, players):
    join(big, "Ana")
    join(big, "Cy", keeps_place=True)
    join(small, "Ana", "Bo")
    create_lobby(mode, ACTOR, ["Cy", "Di"])
    assert line(big) == []
    with pytest.raises(Conflict, match="is playing"):
        join(big, "Ana")
    join(big, "Ana", keeps_place=True)
    assert line(big) == ["Ana"]


def test_rejoining_begins_at_the_report_and_happens_once(big, players):
    join(big, "Ana+Bo", "Cy", rejoins=True)
    join(big, "Di")
    lobby = big.lobbies.get()
    tickets.leave(players["Bo"], ACTOR)
    assert tickets.join(big, ACTOR, players["Di"], rejoins=True) == []
    tickets.join(big, ACTOR, players["Cy"], rejoins=False)
    reports.report(lobby, ACTOR, players["Ana"], ranks=[1, 2])
    assert {name: why.code for name, why in reasons(big).items()} == {
        "Ana": "party_broke",
        "Di": "too_few_players",
    }
    tickets.leave(players["Di"], ACTOR)
    record_result(lobby, ACTOR, ranks=[1, 2])
    assert line(big) == ["Ana"]


def test_nobody_rejoins_after_a_game_that_was_abandoned_or_while_suspended(small, players):
    join(small, "Ana", "Bo", rejoins=True)
    suspend(players["Ana"], ACTOR, timezone.now() + timedelta(minutes=5))
    cancel_lobby(small.lobbies.get(), ACTOR)
    assert line(small) == ["Bo"]
    join(small, "Cy")
    let_pass(minutes=181)
    assert line(small) == [] and small.lobbies.first().cancelled_as == "abandoned"


def test_an_organizer_starts_short_handed_with_parties_whole(mode, players):
    queue = make_queue(mode, team_size=5)
    join(queue, "Ana+Bo+Cy")
    with pytest.raises(Refusal, match="must stay together"):
        start_now(queue, ACTOR)
    join(queue, "Di", "Eli")
    check = start_now(queue, ACTOR)
    with pytest.raises(Conflict, match="at least 2 players who are free"):
        start_now(queue, ACTOR)
    ready_checks.ready(check, ACTOR, *(ticket.player for ticket in check.tickets.all()))
    assert [sorted(each.name for each in team) for team in teams_of(check.lobby)] == [
        ["Ana", "Bo", "Cy"],
        ["Di", "Eli"],
    ]


def test_nobody_is_suspended_for_missing_a_game_that_a_friend_joined_for_them(mode, players):
    queue = make_queue(mode)
    for _ in range(2):
        join(queue, "Ana+Bo", "Cy+Di")
        let_pass(seconds=91)
    assert [minutes_out(players[name]) for name in ("Ana", "Bo", "Cy", "Di")] == [5, 0, 5, 0]


def test_a_place_is_kept_through_a_series_whose_queue_has_gone(big, mode, players):
    small = make_queue(mode, "Duel", team_size=1, ready_seconds=0, best_of=3)
    join(big, "Ana", keeps_place=True)
    join(small, "Ana", "Bo")
    lobby = small.lobbies.get()
    delete_queue(small, ACTOR)
    record_result(lobby, ACTOR, ranks=[1, 2])
    assert mode.lobbies.first().follows_a_game and line(big) == ["Ana"]
