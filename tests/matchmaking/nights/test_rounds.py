"""Rounds that are played during a night."""

import pytest

from league.errors import Conflict
from matchmaking.lobbies.changing import substitute
from matchmaking.lobbies.results import record_result
from matchmaking.lobbies.shapes import Shape
from matchmaking.nights import services as nights
from matchmaking.nights.queries import ids_here, lobbies_of
from matchmaking.nights.recaps import recap
from matchmaking.nights.teams import reshuffle
from matchmaking.nights.turns import turns_of
from matchmaking.rounds.editing import swap_players
from matchmaking.rounds.publishing import cancel_round, publish_round
from tests.support.leagues import ACTOR
from tests.support.nights import begin, bench_of, come_and_go, play_next, teams_of
from tests.support.rounds import benched, crowd, draft

CREW = "/leagues/crew/"


@pytest.fixture
def ten(league):
    return crowd(league, 10)


@pytest.fixture
def night(mode, ten):
    return begin(mode, [player.name for player in ten], sizes=(4,))


def published(mode, players):
    round = draft(mode, players)
    publish_round(round, ACTOR)
    return round


def finish(round):
    return [record_result(lobby, ACTOR, ranks=[1, 2]) for lobby in round.turn.lobbies.order_by("number")]


def test_rounds_and_single_games_share_one_rotation(mode, ten, night):
    rested = []
    for turn in range(5):
        if turn % 2:
            rested += bench_of(play_next(night))
        else:
            round = published(mode, ten)
            rested += [player.name for player in benched(round)]
            finish(round)
    assert sorted(rested) == [player.name for player in ten]
    so_far = recap(night)
    assert len(so_far.games) == 8
    assert {(row.totals.won + row.totals.lost, row.sat_out) for row in so_far.table.rows} == {(4, 1)}


def test_a_substitute_has_not_sat_out_and_a_cancelled_round_is_no_turn(mode, ten, night):
    round = published(mode, ten)
    lobby, (joining, waiting) = round.turn.lobbies.get(number=1), benched(round)
    leaving = lobby.seats.first().player
    substitute(lobby, ACTOR, leaving, joining, to_bench=True)
    assert turns_of(night).sat_out == {leaving.pk: 1, waiting.pk: 1}
    assert not recap(night).table.rows
    cancel_round(round, ACTOR)
    assert turns_of(night) == turns_of(None)


def test_new_teams_are_of_those_who_are_free_and_the_nights_end_leaves_a_round_open(mode, ten, night):
    round = published(mode, ten)
    with pytest.raises(Conflict, match="Still playing in lobby 1 and lobby 2"):
        reshuffle(night, ACTOR)
    nights.change_night(night, ACTOR, shape=Shape())
    assert set().union(*teams_of(reshuffle(night, ACTOR))) == {player.name for player in benched(round)}
    nights.end_night(night, ACTOR)
    assert finish(round) == recap(night).games


def test_a_round_brings_its_pool_to_the_night(mode, ten):
    night = begin(mode, ["P00", "P01"])
    published(mode, ten)
    assert (night.attendances.count(), lobbies_of(night).count()) == (10, 2)


def test_a_round_begins_a_night(client, owner_client, mode, ten):
    published(mode, ten)
    assert mode.nights.live().get().attendances.count() == 10
    assert "Lobby 2" in owner_client.get(CREW + "night/screen/").text


def test_the_next_round_is_drawn_at_once_and_published_when_its_players_are_free(owner_client, mode, ten):
    first = published(mode, ten)
    form = owner_client.get(CREW + "rounds/new/").context
    assert form["ticked"] == {player.pk for player in benched(first)} and len(form["playing"]) == 8
    second = draft(mode, ten)
    assert "Still playing in lobby" in owner_client.get(f"{CREW}rounds/{second.pk}/").text
    with pytest.raises(Conflict, match="Still playing"):
        publish_round(second, ACTOR)
    finish(first)
    publish_round(second, ACTOR)
    assert (first.turn.number, second.turn.number) == (1, 2)
    assert not set(benched(first)) & set(benched(second))


def test_a_round_seats_nobody_who_has_left(mode, ten, night):
    round = draft(mode, ten)
    leaver, resting = round.entries.exclude(lobby=None).first().player, benched(round)
    come_and_go(night, left=[leaver.name])
    for attempt in (lambda: publish_round(round, ACTOR), lambda: draft(mode, ten)):
        with pytest.raises(Conflict, match=f"{leaver.name}, who left"):
            attempt()
    swap_players(round, ACTOR, leaver, resting[0])
    publish_round(round, ACTOR)
    assert benched(round) == resting[1:] and leaver.pk not in ids_here(night)


def test_a_rounds_lobby_says_who_has_left(owner_client, mode, ten):
    round = published(mode, ten)
    leaver = round.turn.lobbies.first().seats.first().player.name
    come_and_go(round.turn.night, left=[leaver])
    for path in ("night/", f"rounds/{round.pk}/"):
        assert owner_client.get(CREW + path).text.count(f"{leaver} left since these teams were made") == 1


def test_the_nights_pages_follow_the_round(owner_client, mode, ten, night):
    play_next(night)
    round = published(mode, ten)
    first = round.turn.lobbies.get(number=1)
    for path in ("night/", "night/screen/"):
        page = owner_client.get(CREW + path).text
        assert f"{round}: 2 to go" in page and "Lobby 2" in page and "Rematch" not in page
    own_page = f"{CREW}lobbies/{first.pk}/"
    assert owner_client.post(own_page + "result/", {"winner": "1"}).url == own_page
    nights.change_night(night, ACTOR, shape=Shape(sizes=(2,)))
    reshuffle(night, ACTOR)
    page = owner_client.get(CREW + "night/").text
    assert "On the bench:" in page and f"{round}: 1 to go" in page and "Lobby 2" in page
