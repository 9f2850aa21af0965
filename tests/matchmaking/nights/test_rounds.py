"""Rounds that are played during a night."""

import pytest

from matchmaking.lobbies import making as lobbies
from matchmaking.nights import queries as night_queries
from matchmaking.nights import services as nights
from matchmaking.nights.recaps import recap
from matchmaking.nights.turns import turns_of
from matchmaking.rounds.past import turns_for_round
from matchmaking.rounds.publishing import cancel_round, publish_round
from tests.support.leagues import ACTOR
from tests.support.nights import begin, bench_of, play_next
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
    return [lobbies.record_result(link.lobby, ACTOR, ranks=[1, 2]) for link in round.lobbies.all()]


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
    assert {(row.won + row.lost, row.sat_out) for row in so_far.standings} == {(4, 1)}
    assert turns_for_round(mode, night) == turns_of(night)


def test_a_substitute_has_not_sat_out_and_a_cancelled_round_is_no_turn(mode, ten, night):
    round = published(mode, ten)
    lobby, (joining, waiting) = round.lobbies.first().lobby, benched(round)
    leaving = lobby.seats.first().player
    lobbies.substitute(lobby, ACTOR, leaving, joining, to_bench=True)
    assert turns_of(night).sat_out == {leaving.pk: 1, waiting.pk: 1}
    assert not recap(night).standings
    cancel_round(round, ACTOR)
    assert turns_of(night) == turns_of(None)


def test_new_teams_and_the_nights_end_leave_a_round_open(mode, ten, night):
    round = published(mode, ten)
    nights.reshuffle(night, ACTOR)
    nights.end_night(night, ACTOR)
    assert finish(round) == recap(night).games


def test_a_round_brings_its_pool_to_the_night(mode, ten):
    night = begin(mode, ["P00", "P01"])
    published(mode, ten)
    assert (night.attendances.count(), night.lobbies.count()) == (10, 2)


@pytest.mark.parametrize("here", [[], ["Yu", "Zed"], ["P00", "Zed"]], ids=["no night", "strangers", "full"])
def test_a_round_that_stays_outside(mode, ten, here, monkeypatch):
    monkeypatch.setattr(night_queries, "MAX_PLAYERS", 10 if "P00" in here else 20)
    if here:
        begin(mode, here)
    published(mode, ten)
    assert not mode.lobbies.exclude(night=None).exists()
    assert mode.nights.count() == bool(here)


def test_the_nights_pages_follow_the_round(owner_client, mode, ten, night):
    play_next(night)
    round = published(mode, ten)
    first = round.lobbies.first().lobby
    for path in ("night/", "night/screen/"):
        page = owner_client.get(CREW + path).text
        assert f"{round}: 2 to play" in page and "Lobby 2" in page and "Rematch" not in page
    own_page = f"{CREW}lobbies/{first.pk}/"
    assert owner_client.post(own_page + "result/", {"winner": "1"}).url == own_page
    nights.reshuffle(night, ACTOR)
    page = owner_client.get(CREW + "night/").text
    assert "On the bench:" in page and f"{round} (1 to play)" in page and "Lobby 2" in page
