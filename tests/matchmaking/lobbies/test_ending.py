"""No played game is lost or changed on its way to being stored."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db.models import F

from league.errors import Conflict
from league.queries.games import result_of
from league.services.games import edit_game, void_game
from league.services.players import delete_player
from matchmaking.lobbies.changing import move_player
from matchmaking.lobbies.reports import confirm, dispute, report, set_report_rules
from matchmaking.lobbies.results import record_result, undo_result
from matchmaking.models import Lobby, Night
from matchmaking.nights.recaps import recap
from matchmaking.nights.services import end_night
from matchmaking.nights.teams import reshuffle
from matchmaking.rounds.publishing import cancel_round, publish_round
from tests.support.fixtures import client_of
from tests.support.leagues import ACTOR, NAMES, settle
from tests.support.nights import begin, bench_of
from tests.support.queues import teams_of
from tests.support.rounds import draft

CREW = "/leagues/crew/"


@pytest.fixture
def night(mode):
    return begin(mode, NAMES[:5], sizes=(2,))


@pytest.fixture
def lobby(night):
    return reshuffle(night, ACTOR)


def stored(lobby):
    return list(Lobby.objects.get(pk=lobby.pk).game.teams.values_list("rank", "score"))


def test_nothing_cancels_a_reported_lobby_as_a_side_effect(night, lobby, blue, orange):
    report(lobby, ACTOR, blue[0], scores=[21, 15])
    assert bench_of(reshuffle(night, ACTOR)) != bench_of(lobby)
    end_night(night, ACTOR)
    with pytest.raises(Conflict, match="whose result is reported"):
        delete_player(blue[1], ACTOR)
    confirm(lobby, ACTOR, orange[0])
    assert stored(lobby) == [(1, 21), (2, 15)]


def test_cancelling_a_rounds_unplayed_lobbies_spares_the_reported(mode, players):
    round = draft(mode, list(players.values()))
    publish_round(round, ACTOR)
    first = round.turn.lobbies.get(number=1)
    report(first, ACTOR, teams_of(first)[0][0], ranks=[1, 2])
    cancel_round(round, ACTOR)
    assert dict(round.turn.lobbies.values_list("number", "status")) == {1: "reported", 2: "cancelled"}


def test_naming_the_reported_winner_confirms_the_report_even_from_an_older_page(lobby, blue):
    seen = lobby.version
    report(lobby, ACTOR, blue[0], scores=[21, 15])
    with pytest.raises(Conflict, match="has reported"):
        record_result(lobby, ACTOR, ranks=[2, 1], seen=seen)
    record_result(lobby, ACTOR, ranks=[1, 2], seen=seen)
    assert (stored(lobby), lobby.report.status) == ([(1, 21), (2, 15)], "confirmed")


def test_a_dispute_is_not_overruled_unseen(lobby, blue, orange):
    report(lobby, ACTOR, blue[0], scores=[21, 15])
    seen = lobby.version
    report(lobby, ACTOR, orange[0], scores=[19, 21])
    with pytest.raises(Conflict, match="disputed"):
        record_result(lobby, ACTOR, ranks=[1, 2], seen=seen)
    record_result(lobby, ACTOR, ranks=[2, 1], seen=lobby.version)
    assert (stored(lobby), lobby.report.status) == ([(2, 19), (1, 21)], "overruled")


@pytest.mark.parametrize("rule", ["opponent", "nobody"])
def test_an_opponents_score_is_kept_when_the_report_had_none(mode, lobby, blue, orange, rule):
    set_report_rules(mode, ACTOR, confirmed_by=rule)
    report(lobby, ACTOR, blue[0], ranks=[1, 2])
    report(lobby, ACTOR, orange[0], scores=[21, 15])
    assert stored(lobby) == [(1, 21), (2, 15)]
    with pytest.raises(Conflict, match="settled"):
        report(lobby, ACTOR, orange[1], scores=[21, 19])


def test_tapping_the_winner_again_keeps_ones_own_score(lobby, blue):
    report(lobby, ACTOR, blue[0], scores=[21, 15])
    assert report(lobby, ACTOR, blue[0], ranks=[1, 2]).scores == [21, 15]


def test_a_player_need_not_have_seen_other_reports_but_must_have_seen_the_teams(lobby, blue, orange):
    seen = lobby.version
    report(lobby, ACTOR, blue[0], ranks=[1, 2])
    assert report(lobby, ACTOR, blue[1], ranks=[1, 2], seen=seen).votes.count() == 2
    move_player(lobby, ACTOR, orange[0].pk, 1)
    with pytest.raises(Conflict, match="teams were changed"):
        report(lobby, ACTOR, orange[0], ranks=[1, 2], seen=seen)


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({"winner": "1", "score": ["21", "15"]}, [(1, 21), (2, 15)]),
        ({"winner": "2", "score": ["2", "2"]}, [(2, 2), (1, 2)]),
        ({"winner": "draw", "score": ["2", "2"]}, [(1, 2), (1, 2)]),
        ({"winner": "2", "score": ["", ""]}, [(2, None), (1, None)]),
        ({"winner": "2", "score": ["21", "15"]}, "does not match"),
        ({"winner": "draw", "score": ["21", "15"]}, "does not match"),
        ({"winner": "1", "score": ["21", ""]}, "a score for each"),
    ],
)
def test_a_score_typed_before_the_winner_is_tapped(owner_client, lobby, form, expected):
    page = owner_client.post(f"{CREW}lobbies/{lobby.pk}/result/", form, follow=True)
    assert expected in page.text if isinstance(expected, str) else stored(lobby) == expected


@pytest.mark.parametrize("as_organizer", [True, False])
def test_a_score_typed_before_accepting_a_report_is_kept(owner_client, lobby, blue, orange, as_organizer):
    client = owner_client if as_organizer else client_of(lobby.league, orange[0])
    report(lobby, ACTOR, blue[0], ranks=[1, 2])
    address, form = f"{CREW}lobbies/{lobby.pk}/result/", {"accept": "", "seen": lobby.version, "version": 1}
    assert "does not match" in client.post(address, form | {"score": [15, 21]}, follow=True).text
    client.post(address, form | {"score": [21, 15]})
    assert stored(lobby) == [(1, 21), (2, 15)]


def test_a_reason_typed_before_another_winner_is_tapped_is_kept(lobby, blue, orange):
    report(lobby, ACTOR, blue[0], ranks=[1, 2])
    client_of(lobby.league, orange[0]).post(
        f"{CREW}lobbies/{lobby.pk}/result/", {"winner": "2", "reason": "Net"}
    )
    assert list(lobby.report.votes.filter(agrees=False).values_list("claim", "reason")) == [
        ({"ranks": [2, 1], "scores": []}, "Net")
    ]


def test_among_three_teams_tapping_the_reported_winner_keeps_the_places(owner_client, mode):
    lobby = reshuffle(begin(mode, NAMES[:3], teams=3), ACTOR)
    report(lobby, ACTOR, teams_of(lobby)[0][0], scores=[30, 10, 20])
    owner_client.post(f"{CREW}lobbies/{lobby.pk}/result/", {"winner": "1", "seen": lobby.version})
    assert stored(lobby) == [(1, 30), (3, 10), (2, 20)]


def test_the_pages_offer_no_change_to_reported_teams(owner_client, lobby, blue):
    assert "Move " in owner_client.get(CREW + "night/").text
    report(lobby, ACTOR, blue[0], scores=[21, 15])
    assert not re.search("Move |Substitute|Use these", owner_client.get(CREW + "night/").text)


def test_a_player_whose_teams_were_just_replaced_can_still_report_them(night, lobby, blue, orange):
    seen, later = lobby.version, reshuffle(night, ACTOR)
    with pytest.raises(Conflict, match="cancelled"):
        report(lobby, ACTOR, blue[0], scores=[21, 9])
    report(lobby, ACTOR, blue[0], scores=[21, 9], seen=seen)
    confirm(lobby, ACTOR, orange[0])
    assert stored(lobby) == [(1, 21), (2, 9)] and Lobby.objects.live().get() == later


def test_the_page_of_a_settled_report_shows_the_game_as_it_stands(owner_client, lobby, blue, orange):
    def page():
        return owner_client.get(f"{CREW}lobbies/{lobby.pk}/").text

    report(lobby, ACTOR, blue[0], scores=[21, 15])
    confirm(lobby, ACTOR, orange[0])
    assert "Blue won 21–15" in page()
    first, second = result_of(lobby.game).teams
    turned = (replace(first, rank=2, score=None), replace(second, rank=1, score=None))
    edit_game(lobby.game, ACTOR, replace(result_of(lobby.game), teams=turned))
    assert "Orange won" in page() and "21–15" not in page()
    void_game(lobby.game, ACTOR)
    assert "This game is voided" in page()


def test_a_lapsed_nights_last_result_is_asked_for_and_dated_with_its_teams(owner_client, night, lobby):
    Night.objects.update(active_at=F("active_at") - timedelta(days=1))
    Lobby.objects.update(created_at=F("created_at") - timedelta(days=1))
    settle()
    page = owner_client.get(f"{CREW}nights/{night.pk}/").text
    assert "Still waiting for a result" in page and "Blue won" in page
    assert record_result(lobby, ACTOR, ranks=[1, 2]).played_at == lobby.created_at


def test_replaced_teams_take_a_result_only_from_someone_who_knows_it(night, lobby):
    seen, later = lobby.version, reshuffle(night, ACTOR)
    for stale in (None, seen):
        with pytest.raises(Conflict) as refused:
            record_result(lobby, ACTOR, ranks=[1, 2], seen=stale)
        assert refused.value.code == "lobby_ended"
    game = record_result(lobby, ACTOR, ranks=[1, 2], seen=lobby.version)
    assert recap(night).games == [game] and Lobby.objects.get(pk=later.pk).status == "open"


def test_undoing_a_result(night, lobby, blue, orange):
    mistake = record_result(lobby, ACTOR, ranks=[2, 1])
    assert undo_result(lobby, ACTOR).status == "open"
    mistake.refresh_from_db()
    assert mistake.is_voided and not recap(night).table.rows

    report(lobby, ACTOR, blue[0], scores=[21, 15])
    dispute(lobby, ACTOR, orange[0])
    record_result(lobby, ACTOR, ranks=[2, 1])
    assert undo_result(lobby, ACTOR).report.status == "referred"
    record_result(lobby, ACTOR, ranks=[1, 2])
    assert stored(lobby) == [(1, 21), (2, 15)]

    later = reshuffle(night, ACTOR)
    record_result(later, ACTOR, ranks=[1, 2])
    reshuffle(night, ACTOR)
    with pytest.raises(Conflict, match="in their next game"):
        undo_result(later, ACTOR)
    assert len(recap(night).games) == 2


def test_sitting_out_follows_edits_and_voids(night, lobby):
    def sat_out():
        return {row.name for row in recap(night).table.rows if row.sat_out}

    game, [resting] = record_result(lobby, ACTOR, ranks=[1, 2]), bench_of(lobby)
    assert sat_out() == {resting}
    first, second = result_of(game).teams
    edit_game(
        game,
        ACTOR,
        replace(result_of(game), teams=(replace(first, players=(resting, first.players[1])), second)),
    )
    assert sat_out() == {first.players[0]} != bench_of(reshuffle(night, ACTOR))
    void_game(game, ACTOR)
    assert sat_out() == set()
