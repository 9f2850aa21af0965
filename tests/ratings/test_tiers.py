"""Tiers, and the events that spare a bot from polling."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.errors import Refusal
from league.services.games import void_game
from ratings.queries.ladders import tracked_ladder
from ratings.queries.leaderboard import leaderboard
from ratings.queries.tiers import tiers_of, usual_tiers
from ratings.services.configuration import track_system, update_rating_settings
from ratings.services.tiers import set_tiers
from ratings.systems.registry import SYSTEMS
from ratings.tables.tiers import tier_for
from tests.support.leagues import ACTOR, add_history, play, settle

FLOORS = [None, 1400, 1500, 1600]


@pytest.mark.parametrize(
    ("rating", "held", "tier"),
    [(900, None, 0), (1499, None, 1), (1500, 1, 2), (1475, 2, 2), (1474, 2, 1), (1380, 3, 1), (1590, 1, 2)],
)
def test_a_tier_is_reached_at_its_floor_and_lost_a_margin_below(rating, held, tier):
    assert tier_for(rating, FLOORS, held, 25) == tier


@given(st.floats(1300, 1700), st.lists(st.floats(0, 25), min_size=1))
def test_a_rating_that_drifts_within_the_margin_changes_tier_once_at_most(low, drifts):
    held, changes = tier_for(low + drifts[0], FLOORS, None, 25), 0
    for drift in drifts:
        now = tier_for(low + drift, FLOORS, held, 25)
        held, changes = now, changes + (now != held)
    assert changes <= 1


def moves(mode):
    events = mode.league.events.filter(action="tier.changed").order_by("pk")
    names = dict(mode.league.players.values_list("pk", "name"))
    return [
        (names[pk], each.before["tier"], each.after["tier"], each.after["move"])
        for each in events
        for pk in each.after["players"]
    ]


def test_players_are_placed_promoted_and_taken_out_with_an_event_each(mode):
    update_rating_settings(mode, ACTOR, provisional_games=2)
    set_tiers(mode, ACTOR, [("Gold", 1550), ("Bronze", None)])
    games = []
    for winner, loser in [("Ana", "Bo")] * 2 + [("Bo", "Ana")] * 6:
        games.append(play(mode, winner, loser))
        settle()
    assert moves(mode)[:2] == [("Ana", None, "Gold", "in"), ("Bo", None, "Bronze", "in")]
    assert sorted(moves(mode)[2:]) == [("Ana", "Gold", "Bronze", "down"), ("Bo", "Bronze", "Gold", "up")]
    for game in games[1:]:
        void_game(game, ACTOR)
    settle()
    assert sorted(moves(mode)[4:]) == [("Ana", "Bronze", None, "out"), ("Bo", "Gold", None, "out")]


def test_floors_follow_another_official_system_and_a_renamed_tier_keeps_its_players(mode):
    add_history(mode, 40)
    set_tiers(mode, ACTOR, [("Low", None), ("High", 1500)])
    rows, high = leaderboard(mode).rows, mode.tiers.get(name="High")
    assert tiers_of(mode, [row.id for row in rows]) == {
        row.id: "High" if row.rating >= 1500 else "Low" for row in rows
    }
    set_tiers(mode, ACTOR, [("Low", None), ("Top", 1500)])
    assert mode.tiers.get(name="Top") == high and len(moves(mode)) == 8
    update_rating_settings(mode, ACTOR, official_system="bayes")
    settle()
    assert mode.tiers.get(name="Top").floor == 1000
    assert tiers_of(mode, [rows[0].id, rows[-1].id]) == {rows[0].id: "Top", rows[-1].id: "Low"}


def test_the_usual_tiers_lie_among_the_ratings_that_each_system_shows(mode):
    for system in SYSTEMS:
        track_system(mode, ACTOR, system)
    add_history(mode, 40)
    for system in SYSTEMS:
        ladder = tracked_ladder(mode, system)
        ratings = [row.rating for row in leaderboard(mode, ladder).rows]
        _, (_, second), *_, (_, top) = usual_tiers(ladder)
        assert second < sum(ratings) / len(ratings) < top, system


@pytest.mark.parametrize(
    "tiers",
    [[("A", None), ("B", None)], [("A", 1), ("a", 2)], [("", 1)], [("A", float("nan"))], [("x" * 41, 1)]],
)
def test_tiers_that_cannot_be_told_apart_are_refused(mode, tiers):
    with pytest.raises(Refusal):
        set_tiers(mode, ACTOR, tiers)
    assert not mode.tiers.exists()


def test_one_event_says_that_every_rating_has_caught_up(mode, api, owner_client):
    track_system(mode, ACTOR, "elo")
    settle()
    cursor = api.get("").json()["cursor"]
    play(mode, "Ana", "Bo")
    play(mode, "Ana", "Bo")
    feed = f"events/?after={cursor}&action=ratings.caught_up"
    assert api.get(feed).json()["results"] == []
    settle()
    assert (
        len(api.get(feed).json()["results"]) == 1 and api.get("leaderboard/?system=elo").json()["up_to_date"]
    )
    assert "up to date" not in owner_client.get("/leagues/crew/activity/").text
