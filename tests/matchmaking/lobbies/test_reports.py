import pytest

from evenside.presenters.reports import in_words
from league.errors import NotAllowed, Refusal
from league.models import Mode
from league.services.leagues import update_mode
from matchmaking.lobbies.changing import move_player
from matchmaking.lobbies.outcomes import Outcome
from matchmaking.lobbies.queries import for_organizers
from matchmaking.lobbies.reports import confirm, dispute, report, resolve, set_report_rules
from matchmaking.lobbies.results import record_result
from matchmaking.models import Lobby, Report
from matchmaking.nights.teams import play_again
from tests.support.leagues import ACTOR, NAMES
from tests.support.lobbies import create_lobby
from tests.support.queues import let_pass


@pytest.fixture
def lobby(mode, players):
    return create_lobby(mode, ACTOR, NAMES[:6])


def results(league):
    return [[(team.rank, team.score) for team in game.teams.all()] for game in league.games.all()]


@pytest.mark.parametrize(
    ("rule", "answers_needed"), [("nobody", 0), ("opponent", 3), ("majority", 3), ("organizer", None)]
)
def test_a_report_becomes_a_game_when_its_rule_is_met(
    mode, league, lobby, blue, orange, rule, answers_needed
):
    set_report_rules(mode, ACTOR, confirmed_by=rule)
    report(lobby, ACTOR, blue[0], scores=[10, 7])
    games = [league.games.count()]
    for player in blue[1:] + orange:
        confirm(lobby, ACTOR, player)
        games.append(league.games.count())
    assert games == [int(answers_needed is not None and count >= answers_needed) for count in range(6)]
    assert for_organizers(league).count() == (rule == "organizer")
    assert resolve(lobby, ACTOR).status == "confirmed"
    assert results(league) == [[(1, 10), (2, 7)]]


def test_a_majority_is_more_than_half_and_more_than_one_team(mode, lobby, blue, orange):
    set_report_rules(mode, ACTOR, confirmed_by="majority")
    move_player(lobby, ACTOR, orange[0].pk, 1)
    report(lobby, ACTOR, blue[0], ranks=[1, 2])
    assert {confirm(lobby, ACTOR, each).status for each in [*blue[1:], orange[0]]} == {"pending"}

    other = play_again(lobby, ACTOR)
    report(other, ACTOR, blue[0], ranks=[1, 2])
    statuses = [confirm(other, ACTOR, each).status for each in [*orange[1:], blue[1]]]
    assert statuses == ["pending", "pending", "confirmed"]


def test_two_reports_of_one_result_make_one_game(league, lobby, blue, orange):
    report(lobby, ACTOR, blue[0], ranks=[1, 5])
    for player in orange:
        assert report(lobby, ACTOR, player, ranks=[1, 2]).status == "confirmed"
    assert results(league) == [[(1, None), (2, None)]]
    with pytest.raises(Refusal, match="settled"):
        report(lobby, ACTOR, orange[0], ranks=[2, 1])


def test_a_different_report_is_a_dispute_that_no_deadline_or_vote_overrides(league, lobby, blue, orange):
    report(lobby, ACTOR, blue[0], scores=[10, 7])
    report(lobby, ACTOR, orange[0], scores=[7, 10])
    confirm(lobby, ACTOR, orange[1])
    let_pass(days=2)
    assert (results(league), for_organizers(league).get().report.status) == ([], "disputed")
    assert resolve(lobby, ACTOR, scores=[7, 10]).status == "overruled"
    assert results(league) == [[(2, 7), (1, 10)]]
    assert league.games.get().sort_time == Report.objects.get().created_at


def test_players_can_settle_a_dispute_themselves(league, lobby, blue, orange):
    report(lobby, ACTOR, blue[0], scores=[7, 10])
    report(lobby, ACTOR, orange[0], scores=[10, 7])
    assert report(lobby, ACTOR, blue[0], scores=[10, 7]).status == "confirmed"

    again = play_again(lobby, ACTOR)
    report(again, ACTOR, blue[0], ranks=[1, 1])
    assert dispute(again, ACTOR, blue[1], "Wrong game").status == "disputed"
    assert confirm(again, ACTOR, blue[1]).status == "pending"
    assert results(league) == [[(1, 10), (2, 7)]]


def test_a_correction_loses_the_support_of_the_first_report(mode, lobby, blue, orange):
    set_report_rules(mode, ACTOR, confirmed_by="majority")
    report(lobby, ACTOR, blue[0], ranks=[2, 1])
    confirm(lobby, ACTOR, orange[0])
    assert report(lobby, ACTOR, blue[0], ranks=[1, 2]).votes.count() == 1
    with pytest.raises(Refusal, match="corrected meanwhile"):
        confirm(lobby, ACTOR, orange[1], version=1)


@pytest.mark.parametrize(("silence_confirms", "status"), [(True, "confirmed"), (False, "referred")])
def test_the_deadline(mode, league, lobby, blue, silence_confirms, status):
    set_report_rules(mode, ACTOR, silence_confirms=silence_confirms)
    report(lobby, ACTOR, blue[0], ranks=[1, 2])
    let_pass(minutes=29)
    assert Report.objects.get().status == "pending"
    let_pass(minutes=2)
    assert (Report.objects.get().status, league.games.count()) == (status, silence_confirms)


def test_players_can_agree_that_a_game_was_not_played(league, lobby, blue, orange):
    report(lobby, ACTOR, blue[0], played=False)
    assert lobby.awaits_result
    confirm(lobby, ACTOR, orange[0])
    assert (lobby.status, results(league)) == ("cancelled", [])


def test_an_organizer_who_records_the_game_directly_overrules_the_report(league, lobby, blue):
    report(lobby, ACTOR, blue[0], ranks=[1, 2])
    record_result(lobby, ACTOR, ranks=[2, 1])
    assert Report.objects.get().status == "overruled"
    let_pass(hours=1)
    assert (results(league), for_organizers(league).count()) == ([[(2, None), (1, None)]], 0)


@pytest.mark.parametrize("change", ["teams", "scoring"])
def test_a_report_that_no_longer_makes_sense_goes_to_the_organizers(mode, league, lobby, blue, change):
    report(lobby, ACTOR, blue[0], scores=[10, 7])
    if change == "teams":
        move_player(lobby, ACTOR, blue[1].pk, 2)
    else:
        update_mode(mode, ACTOR, high_score_wins=False)
    let_pass(hours=1)
    assert (results(league), for_organizers(league).get().report.status) == ([], "referred")


def test_bad_reports_store_nothing(lobby, blue, players):
    for bad in ({}, {"ranks": [1]}, {"scores": [1, None]}, {"ranks": [2, 1], "scores": [9, 1]}):
        with pytest.raises(Refusal):
            report(lobby, ACTOR, blue[0], **bad)
    with pytest.raises(NotAllowed):
        report(lobby, ACTOR, players["Hana"], ranks=[1, 2])
    with pytest.raises(Refusal, match="Nobody has reported"):
        confirm(lobby, ACTOR, blue[0])
    report(lobby, ACTOR, blue[0], ranks=[1, 2])
    with pytest.raises(Refusal, match="your own"):
        confirm(lobby, ACTOR, blue[0])
    with pytest.raises(Refusal, match="300 characters"):
        dispute(lobby, ACTOR, blue[1], "no" * 200)
    assert Report.objects.get().status == "pending"


def test_results_in_words():
    assert in_words(Lobby(mode=Mode()), Outcome([2, 1], [7.0, 10.0])) == "Orange won 10–7"
    assert in_words(Lobby(mode=Mode()), Outcome([1, 1], [2.0, 2.0])) == "A draw, 2–2"
    assert (
        in_words(Lobby(mode=Mode()), Outcome([3, 1, 2], []))
        == "Orange in place 1, Green in place 2 and Blue in place 3"
    )
