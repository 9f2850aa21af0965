import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from league.errors import Conflict, NotAllowed, Refusal
from league.services.leagues import create_league
from league.services.players import create_player, delete_player, update_player
from matchmaking.algorithms.wishes import Apart
from matchmaking.lobbies import reports
from matchmaking.lobbies.results import cancel_lobby, record_result
from matchmaking.queues import ready_checks, tickets
from matchmaking.queues import services as queues
from matchmaking.queues.passes import with_reasons, work_out_pass
from matchmaking.queues.queries import find_queue, standing_of
from matchmaking.queues.ready_checks import start_checks
from matchmaking.queues.substitutes import call_substitute
from matchmaking.queues.tasks import due_queues, run_queue
from ratings.queries.profiles import profiles_of
from ratings.services.configuration import track_system
from tests.support.leagues import ACTOR, add_history, settle
from tests.support.lobbies import create_lobby, start_draft
from tests.support.queues import called, join, let_pass, line, make_queue, outcomes, teams_of

FOUR = ["Ana", "Bo", "Cy", "Di"]


@pytest.fixture
def queue(mode, players):
    return make_queue(mode)


@pytest.fixture
def instant(mode, players):
    return make_queue(mode, "Instant", ready_seconds=0)


def answer(players, *names):
    for name in names:
        check = ready_checks.ready(standing_of(players[name]).ready_check, ACTOR, players[name])
    return check


def reason_of(queue, player):
    return with_reasons([player.tickets.get(queue=queue, ended_at=None)])[0].reason


def refusal_code(service, *args, **kwargs):
    with pytest.raises(Refusal) as refused:
        service(*args, **kwargs)
    return refused.value.code


def test_the_longest_waiting_get_a_ready_check_and_then_a_lobby(queue, players, league):
    join(queue, "Ana", "Bo", "Cy")
    assert reason_of(queue, players["Ana"]).message == "Waiting for 1 more player."
    join(queue, "Di", "Eli")
    assert called(queue) == FOUR
    assert answer(players, "Ana", "Ana", "Bo", "Cy").lobby is None

    lobby = answer(players, "Di").lobby
    assert sorted(seat.player.name for seat in lobby.seats.all()) == FOUR
    assert (line(queue), outcomes(players["Ana"])) == (["Eli"], ["matched"])
    assert standing_of(players["Ana"]).lobby == lobby
    assert league.events.filter(action="ready_check.answered").count() == 4
    assert league.events.get(action="ready_check.passed").after["lobby"] == lobby.pk


def test_whoever_misses_the_check_leaves_every_queue_and_the_rest_keep_their_places(queue, mode, players):
    other = make_queue(mode, "3v3", team_size=3)
    join(other, "Bo")
    join(queue, "Ana+Bo", "Cy", "Di", "Eli", "Fay")
    answer(players, "Ana", "Cy", "Di")
    let_pass(seconds=80)
    assert called(queue) == FOUR
    let_pass(seconds=11)
    assert (line(queue), line(other)) == (["Ana", "Cy", "Di", "Eli", "Fay"], [])
    assert called(queue) == ["Cy", "Di", "Eli", "Fay"]
    assert outcomes(players["Bo"]) == ["missed", "missed"]


@pytest.mark.parametrize("outcome", ["declined", "left"])
def test_declining_or_leaving_calls_the_check_off_at_once(queue, players, outcome):
    join(queue, *FOUR)
    check = answer(players, "Ana")
    if outcome == "declined":
        ready_checks.decline(check, ACTOR, players["Bo"])
    else:
        assert tickets.leave(players["Bo"], ACTOR) == [queue]
    assert (line(queue), called(queue), outcomes(players["Bo"])) == (["Ana", "Cy", "Di"], [], [outcome])
    assert refusal_code(ready_checks.ready, check, ACTOR, players["Cy"]) == "ready_check_ended"


def test_only_its_players_answer_a_check_and_only_in_time(queue, players):
    join(queue, *FOUR)
    check = standing_of(players["Ana"]).ready_check
    with pytest.raises(NotAllowed):
        ready_checks.decline(check, ACTOR, players["Eli"])
    let_pass(seconds=91)
    assert refusal_code(ready_checks.ready, check, ACTOR, players["Ana"]) == "ready_check_ended"


def test_a_party_plays_on_one_team_even_when_that_is_uneven(instant, players):
    for name in ("Ana", "Bo"):
        update_player(players[name], ACTOR, first_guess=2)
    join(instant, "Ana+Bo", "Cy", "Di")
    assert {players["Ana"], players["Bo"]} in map(set, teams_of(standing_of(players["Ana"]).lobby))


def test_joining_again_keeps_the_place_and_puts_off_expiry(queue, players):
    join(queue, "Ana", "Bo", "Cy")
    let_pass(minutes=50)
    join(queue, "Cy", "Ana")
    let_pass(minutes=11)
    assert (line(queue), outcomes(players["Bo"])) == (["Ana", "Cy"], ["expired"])


def test_joins_that_cannot_work_are_refused(queue, players, monkeypatch):
    ana, bo, cy = (players[name] for name in FOUR[:3])
    stranger = create_player(create_league(ACTOR, "Other"), ACTOR, "Zed")
    join(queue, "Ana")
    assert refusal_code(tickets.join, queue, ACTOR, bo, [ana]) == "already_waiting"
    assert refusal_code(tickets.join, queue, ACTOR, bo, [cy, players["Di"]]) == "bad_party_size"
    assert refusal_code(tickets.join, queue, ACTOR, stranger) == "unknown_player"
    monkeypatch.setattr(tickets, "MOST_WAITING", 1)
    assert refusal_code(tickets.join, queue, ACTOR, bo) == "queue_full"
    queues.update_queue(queue, ACTOR, is_open=False)
    assert refusal_code(tickets.join, queue, ACTOR, bo) == "queue_closed"
    assert outcomes(ana) == ["closed"]


def test_a_player_in_two_queues_is_called_by_one_and_then_leaves_the_other(queue, mode, players):
    duel = make_queue(mode, "1v1", team_size=1)
    join(queue, *FOUR)
    join(duel, "Ana", "Eli")
    assert (called(duel), reason_of(duel, players["Ana"]).code) == ([], "playing")
    answer(players, *FOUR)
    assert (line(duel), outcomes(players["Ana"])) == (["Eli"], ["matched", "elsewhere"])
    assert refusal_code(tickets.join, duel, ACTOR, players["Ana"]) == "in_lobby"


def test_the_database_itself_refuses_a_second_ready_check_or_ticket(queue, mode, players):
    other = make_queue(mode, "Other")
    join(queue, *FOUR)
    join(other, "Ana", "Eli")
    with pytest.raises(IntegrityError), transaction.atomic():
        other.tickets.update(ready_check=queue.ready_checks.get())
    with pytest.raises(IntegrityError), transaction.atomic():
        other.tickets.update(player=players["Eli"])


def test_a_game_whose_player_left_after_it_was_found_does_not_start(queue, players):
    for name in FOUR:
        tickets.join(queue, ACTOR, players[name])
    (game,) = work_out_pass(queue).games
    tickets.leave(players["Bo"], ACTOR)
    start_checks(queue, [game])
    assert (line(queue), called(queue)) == (["Ana", "Cy", "Di"], [])


@pytest.mark.parametrize("ending", ["recorded", "cancelled", "reported", "abandoned"])
def test_however_a_lobby_ends_its_players_can_play_again(instant, players, ending):
    join(instant, *FOUR)
    first = standing_of(players["Ana"]).lobby
    {
        "recorded": lambda: record_result(first, ACTOR, ranks=[1, 2]),
        "cancelled": lambda: cancel_lobby(first, ACTOR),
        "reported": lambda: reports.report(first, ACTOR, players["Ana"], ranks=[1, 2]),
        "abandoned": lambda: let_pass(minutes=181),
    }[ending]()
    join(instant, *FOUR)
    assert standing_of(players["Ana"]).lobby.pk > first.pk
    let_pass(minutes=181)
    first.refresh_from_db()
    assert first.status == ("played" if ending in ("recorded", "reported") else "cancelled")


def test_a_player_seated_by_hand_leaves_the_queues_and_may_join_once_that_lobby_is_forgotten(mode, players):
    queue = make_queue(mode, ticket_minutes=600)
    join(queue, *FOUR)
    check = answer(players, "Ana", "Bo", "Cy")
    create_lobby(mode, ACTOR, ["Ana", "Hana"])
    assert refusal_code(ready_checks.ready, check, ACTOR, players["Di"]) == "ready_check_ended"
    assert (line(queue), called(queue), outcomes(players["Ana"])) == (FOUR[1:], [], ["elsewhere"])
    assert refusal_code(tickets.join, queue, ACTOR, players["Ana"]) == "in_lobby"
    let_pass(minutes=181)
    join(queue, "Ana")
    assert called(queue) == FOUR


def test_no_deadline_counts_that_passed_while_the_server_was_down(mode, queue, players):
    drafted, duel = (
        make_queue(mode, "Draft", ready_seconds=0, teams_by="draft"),
        make_queue(mode, "1v1", team_size=1),
    )
    join(drafted, *FOUR)
    join(duel, "Eli", "Fay", "Gus")
    create_player(mode.league, ACTOR, "Zed")
    reported = create_lobby(mode, ACTOR, ["Hana", "Zed"])
    reports.report(reported, ACTOR, players["Hana"], ranks=[1, 2])

    def state():
        return line(duel), called(duel), list(mode.lobbies.values_list("status", flat=True))

    let_pass(hours=9, server_was_down=True)
    assert state() == (["Eli", "Fay", "Gus"], ["Eli", "Fay"], ["reported", "drafting"])
    assert standing_of(players["Eli"]).ready_check.seconds_left > 80
    let_pass(minutes=11)
    assert state() == ([], [], ["played", "cancelled"])


def test_a_check_fails_if_one_of_its_players_is_removed(queue, players):
    join(queue, *FOUR)
    delete_player(players["Di"], ACTOR)
    assert answer(players, "Ana", "Bo", "Cy").status == "failed"
    assert line(queue) == FOUR[:3]


def test_a_check_ends_if_all_of_its_players_are_removed(queue, players):
    join(queue, *FOUR)
    for name in FOUR:
        delete_player(players[name], ACTOR)
    let_pass(minutes=2)
    assert queue.ready_checks.get().status == "failed"


def test_a_draft_holds_its_players_and_is_finished_if_it_stalls(mode, queue, players):
    drafted = make_queue(mode, "Draft", ready_seconds=0, teams_by="draft")
    join(drafted, *FOUR)
    lobby = standing_of(players["Di"]).lobby
    assert lobby.is_drafting
    assert refusal_code(tickets.join, queue, ACTOR, players["Di"]) == "in_lobby"
    assert refusal_code(reports.report, lobby, ACTOR, players["Di"], ranks=[1, 2]) == "still_drafting"
    let_pass(minutes=9)
    assert standing_of(players["Di"]).lobby.is_drafting
    let_pass(minutes=2)
    assert standing_of(players["Di"]).lobby.status == "open"


def test_the_longest_waiting_single_player_is_the_substitute(instant, players):
    join(instant, *FOUR)
    lobby = standing_of(players["Ana"]).lobby
    join(instant, "Eli+Fay")
    assert refusal_code(call_substitute, lobby, ACTOR, players["Ana"]) == "no_substitute"
    join(instant, "Gus")
    before = [set(team) for team in teams_of(lobby)]
    assert call_substitute(lobby, ACTOR, players["Ana"]) == players["Gus"]
    assert [set(team) for team in teams_of(lobby)] == [
        {players["Gus"] if each == players["Ana"] else each for each in team} for team in before
    ]
    join(instant, "Ana", "Hana")
    assert standing_of(players["Ana"]).lobby not in (None, lobby)
    assert outcomes(players["Gus"]) == ["matched"]


def test_the_skill_policy_waits_for_an_even_game_until_the_longest_wait(mode, players):
    queue = make_queue(mode, team_size=1, policy="skill", ease_newcomers=False, longest_wait=600)
    update_player(players["Ana"], ACTOR, first_guess=3)
    update_player(players["Bo"], ACTOR, first_guess=-3)
    join(queue, "Ana", "Bo")
    let_pass(seconds=590)
    assert (called(queue), reason_of(queue, players["Bo"]).code) == ([], "no_fair_game")
    let_pass(seconds=11)
    assert queue.ready_checks.get().rule == "longest_wait"


def test_a_lobby_says_when_it_was_matched_on_eased_ratings(mode, instant, players):
    join(make_queue(mode, policy="skill", ready_seconds=0), *FOUR)
    join(instant, "Eli", "Fay", "Gus", "Hana")
    assert standing_of(players["Ana"]).lobby.matched_on == "eased"
    assert standing_of(players["Eli"]).lobby.matched_on == ""


def test_grades_come_from_sbipr_and_keep_players_apart(mode, players):
    assert refusal_code(make_queue, mode, policy="skill", within_grades=True) == "no_grades"
    track_system(mode, ACTOR, "sbipr")
    add_history(mode, 60)
    grades = profiles_of(mode, [players["Ana"].pk, players["Hana"].pk])
    assert len({profile.grade for profile in grades.values()} - {""}) == 2
    queue = make_queue(mode, team_size=1, policy="skill", duel_quality=0, within_grades=True)
    join(queue, "Ana", "Hana")
    assert reason_of(queue, players["Ana"]).code == "too_few_in_grade"
    queues.update_queue(queue, ACTOR, within_grades=False)
    settle()
    assert called(queue) == ["Ana", "Hana"]


def test_a_long_line_is_not_matched_again_for_every_join(queue, players, monkeypatch):
    monkeypatch.setattr("matchmaking.queues.passes.LONG_LINE", 1)
    join(queue, "Ana", "Bo")
    assert reason_of(queue, players["Ana"]).code == "too_few_players"
    join(queue, "Cy")
    assert reason_of(queue, players["Cy"]).code == "just_joined"
    let_pass(seconds=5)
    assert reason_of(queue, players["Cy"]).code == "too_few_players"


def test_a_must_that_a_party_breaks_does_not_stall_the_queue(instant, players, monkeypatch):
    apart = Apart((players["Ana"].pk, players["Bo"].pk), must=True)
    monkeypatch.setattr("matchmaking.lobbies.matchups.wishes_for", lambda *args: [apart])
    join(instant, "Ana+Bo", "Cy", "Di")
    assert {players["Ana"], players["Bo"]} in map(set, teams_of(standing_of(players["Ana"]).lobby))


def test_an_idle_pass_only_reads(mode, players):
    queue = make_queue(mode, team_size=3, policy="skill")
    join(queue, "Ana+Bo", "Cy+Di", "Eli+Fay")
    with CaptureQueriesContext(connection) as queries:
        assert due_queues() == set()
        run_queue(queue.pk)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert reason_of(queue, players["Ana"]).code == "parties_do_not_fit"


def test_settings_are_checked_and_a_new_shape_empties_the_queue(queue, mode, league, players):
    assert refusal_code(make_queue, mode, " 2V2") == "name_taken"
    assert refusal_code(make_queue, mode, "Huge", team_size=32, team_count=9) == "bad_setting"
    assert refusal_code(queues.update_queue, queue, ACTOR, ticket_minutes=0) == "invalid"
    join(queue, *FOUR)
    queues.update_queue(queue, ACTOR, policy="skill")
    assert called(queue) == FOUR
    queues.update_queue(queue, ACTOR, team_size=3)
    assert (line(queue), queue.ready_checks.get().status) == ([], "failed")
    assert league.events.filter(action="queue.changed").first().after == {"team_size": 3}

    assert find_queue(league) == find_queue(league, "2V2") == queue
    queues.delete_queue(find_queue(league), ACTOR)
    assert refusal_code(find_queue, league) == "unknown_queue"
    with pytest.raises(Conflict):
        tickets.join(queue, ACTOR, players["Ana"])


@pytest.mark.parametrize("make", [create_lobby, start_draft])
def test_an_organizer_cannot_seat_a_player_who_is_in_a_queues_game(mode, players, make):
    join(make_queue(mode, ready_seconds=0), "Ana", "Bo", "Cy", "Di")
    with pytest.raises(Refusal, match=r"Still playing in lobby \d+: Ana"):
        make(mode, ACTOR, ["Ana", "Eli", "Fay", "Gus"])
    assert mode.lobbies.count() == 1
