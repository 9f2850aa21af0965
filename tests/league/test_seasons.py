from datetime import date, timedelta

import pytest

from league.errors import Refusal
from league.services.seasons import create_season, update_season
from ratings.queries.leaderboard import leaderboard
from tests.support.leagues import ACTOR, START, add_history, play, settle

JANUARY = {"name": "January", "starts_on": date(2025, 1, 1), "ends_on": date(2025, 1, 31)}


def test_standings_are_kept_after_the_season_ends(league, mode):
    season = create_season(league, ACTOR, **JANUARY)
    play(mode, "Ana", "Bo", played_at=date(2025, 1, 31))
    play(mode, "Ana", "Bo", ranks=[1, 1], played_at=START)
    settle()
    at_the_end = {row.name: row.rating for row in leaderboard(mode).rows}
    play(mode, "Bo Cy", "Ana", played_at=date(2025, 2, 1))
    settle()
    rows = leaderboard(mode, season=season).rows
    assert [(row.name, row.wins, row.draws, row.games) for row in rows] == [
        ("Ana", 1, 1, 2),
        ("Bo", 0, 1, 2),
    ]
    assert {row.name: row.rating for row in rows} == at_the_end


def test_a_fresh_start_widens_even_those_who_sit_out(league, mode):
    add_history(league, 30, start=START - timedelta(days=9))
    season = create_season(league, ACTOR, **JANUARY)
    play(mode, "Ana", "Bo", played_at=START)
    doubts = []
    for widening in (0, 0.5):
        update_season(season, ACTOR, widening=widening)
        settle()
        doubts.append(next(row.uncertainty for row in leaderboard(mode).rows if row.name == "Hana"))
    assert doubts[1] > doubts[0] * 1.05


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"starts_on": date(2025, 1, 31), "ends_on": date(2025, 3, 1)}, "overlap January"),
        ({"starts_on": date(2025, 5, 1), "ends_on": date(2025, 4, 1)}, "end before it starts"),
        ({"starts_on": date(1, 1, 1), "ends_on": date(1, 4, 1)}, "cannot start before"),
        ({"widening": float("nan")}, "must be a number"),
    ],
)
def test_bad_seasons(league, fields, cause):
    create_season(league, ACTOR, **JANUARY)
    with pytest.raises(Refusal, match=cause):
        create_season(league, ACTOR, **JANUARY | fields)
    assert league.seasons.count() == 1
