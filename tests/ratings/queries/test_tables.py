import random
from dataclasses import replace
from datetime import date, timedelta

import pytest

from evenside.tidying.merging import merge_players
from league.errors import Refusal
from league.results import GameResult, TeamResult
from league.services.games import edit_game, record_game, restore_game, void_game
from league.services.leagues import create_mode
from league.services.seasons import create_season, delete_season, update_season
from ratings.models import Subtotal
from ratings.queries import tallies
from ratings.queries.leaderboard import leaderboard
from ratings.queries.tables import current_table, table_of
from ratings.queries.tallies import Scope
from ratings.queries.verification import differences
from ratings.services import subtotals
from ratings.services.configuration import update_rating_settings
from ratings.services.table_rules import set_table_rules
from tests.evenside.imports.helpers import exported
from tests.support.histories import add_mixed_history, mixed_game
from tests.support.leagues import ACTOR, NAMES, START, add_history, play, settle
from tests.support.tables import comparable, count_file


def table(mode, season=None, rank_by=""):
    return table_of(Scope(mode.league, mode, season), rank_by)


def places(mode, season=None, rank_by=""):
    return [(row.place, row.name) for row in table(mode, season, rank_by).rows]


def season_of(league, first, last, **fields):
    return create_season(league, ACTOR, name=str(first), starts_on=first, ends_on=last, **fields)


@pytest.fixture
def close_subtotals(monkeypatch):
    monkeypatch.setattr(subtotals, "FEWEST_BEHIND", 2)
    monkeypatch.setattr(subtotals, "MOST_BEHIND", 4)


@pytest.mark.parametrize("seed", range(2))
def test_tables_equal_an_independent_count_through_any_changes(league, mode, close_subtotals, seed):
    rng, scoring = random.Random(seed), {"points": (3, 1, 0), "by_place": ()}
    update_rating_settings(mode, ACTOR, official_system="elo", tracked=[])
    season = season_of(league, date(2025, 1, 8), date(2025, 2, 5))
    add_mixed_history(mode, 8, seed)
    subtotals_used = 0

    def some_game():
        when = START + timedelta(days=rng.choice([rng.randrange(60), 60]), minutes=rng.randrange(60))
        return replace(mixed_game(rng, NAMES, True), played_at=when)

    def new_rules():
        win, by_place = rng.choice([2, 3.1]), rng.choice([(), (4, 2, 0.1)])
        scoring.update(points=(win, 1, 0), by_place=by_place)
        set_table_rules(mode, ACTOR, win_points=win, place_points=by_place, for_past_seasons=True)

    steps = [
        *[lambda: record_game(mode, ACTOR, some_game(), create_players=True)] * 3,
        lambda: edit_game(rng.choice(list(mode.games.all())), ACTOR, some_game(), create_players=True),
        lambda: rng.choice([void_game, restore_game])(rng.choice(list(mode.games.all())), ACTOR),
        lambda: update_season(season, ACTOR, ends_on=date(2025, 2, rng.randint(1, 28))),
        new_rules,
    ]
    for _ in range(25):
        rng.choice(steps)()
        if rng.random() < 0.6:
            settle("ratings")
        text, days = exported(mode), (str(season.starts_on), str(season.ends_on))
        assert comparable(table(mode).as_data()) == count_file(text, **scoring)
        assert comparable(table(mode, season).as_data()) == count_file(text, *days, **scoring)
        subtotals_used += Subtotal.objects.exclude(tallies=None).exists()
    assert subtotals_used > 5


def test_only_the_games_since_the_subtotal_are_read(league, mode, monkeypatch):
    add_history(mode, 150)
    counted, count_game = [], tallies.count_game
    monkeypatch.setattr(tallies, "count_game", lambda *args: counted.append(count_game(*args)))
    assert sum(row.totals.played for row in table(mode).rows) == 4 * 150
    assert len(counted) == subtotals.FEWEST_BEHIND
    assert differences(league) == []
    Subtotal.objects.update(tallies={})
    assert differences(league) == ["Main, all time: the table is miscounted."]


def test_a_change_during_the_count_leaves_no_stale_subtotal(league, mode, close_subtotals, monkeypatch):
    first, count = play(mode, "Ana", "Bo"), subtotals.count
    for _ in range(5):
        play(mode, "Bo", "Ana")

    def count_then_void(*args):
        return count(*args), void_game(first, ACTOR)

    monkeypatch.setattr(subtotals, "count", lambda *args: count_then_void(*args)[0])
    subtotals.renew_subtotals(league, [mode], lambda: None)
    assert [(row.name, row.totals.won) for row in table(mode).rows] == [("Bo", 5), ("Ana", 0)]


def test_a_merge_reaches_the_subtotal(league, mode, players, close_subtotals):
    for name in ["Ana", "Cy"] * 4:
        play(mode, name, "Bo")
    settle()
    merge_players(players["Cy"], players["Ana"], ACTOR)
    assert [(row.name, row.totals.played) for row in table(mode).rows] == [("Ana", 8), ("Bo", 8)]


def test_equal_rows_share_a_place_and_tie_breaks_part_them(mode, players):
    play(mode, "Ana", "Bo", scores=[1, 0])
    play(mode, "Cy", "Di", scores=[5, 2])
    play(mode, "Eli", "Fay", scores=[4, 1])
    assert places(mode) == [(1, "Ana"), (1, "Cy"), (1, "Eli"), (4, "Bo"), (4, "Di"), (4, "Fay")]
    set_table_rules(mode, ACTOR, tie_breaks=["difference"])
    assert places(mode) == [(1, "Cy"), (1, "Eli"), (3, "Ana"), (4, "Bo"), (5, "Di"), (5, "Fay")]
    set_table_rules(mode, ACTOR, tie_breaks=["difference", "scored"])
    assert places(mode)[:3] == [(1, "Cy"), (2, "Eli"), (3, "Ana")]
    assert places(mode, rank_by="scored")[2:] == [(3, "Di"), (4, "Ana"), (4, "Fay"), (6, "Bo")]


def test_a_minimum_of_games_keeps_a_lucky_guest_from_the_top(mode):
    set_table_rules(mode, ACTOR, rank_by="points_per_game", min_games=2)
    for winner, loser in ["AB", "AB", "BA", "CA"]:
        play(mode, winner, loser)
    assert places(mode) == [(1, "A"), (2, "B"), (None, "C")]


def test_forfeits_always_count_and_unrated_games_unless_the_mode_says_not(mode):
    play(mode, "Ana", "Bo", is_forfeit=True)
    play(mode, "Cy", "Di", rated=False)
    record_game(mode, ACTOR, GameResult((TeamResult(("Ana", "Cy"), 2),), rated=False))
    settle()
    assert [(row.name, row.totals.won, row.totals.lost, row.rating) for row in table(mode).rows][:2] == [
        ("Ana", 1, 1, None),
        ("Cy", 1, 1, None),
    ]
    set_table_rules(mode, ACTOR, counts_unrated=False)
    assert places(mode) == [(1, "Ana"), (2, "Bo")]
    assert places(mode, rank_by="rating") == [(None, "Ana"), (None, "Bo")]


def test_sets_break_a_tie_by_what_was_scored_within_them(mode):
    set_table_rules(mode, ACTOR, tie_breaks=["difference", "set_difference"])
    for winner, loser, conceded in (("Ana", "Bo", (4, 4)), ("Cy", "Di", (0, 1))):
        teams = (TeamResult((winner,), sets=(6, 6)), TeamResult((loser,), sets=conceded))
        record_game(mode, ACTOR, GameResult(teams), create_players=True)
    assert places(mode) == [(1, "Cy"), (2, "Ana"), (3, "Bo"), (4, "Di")]


def test_where_the_low_score_wins_playing_less_is_no_advantage(league):
    golf = create_mode(league, ACTOR, "Golf", high_score_wins=False)
    play(golf, "Ana", "Bo", scores=[70, 80])
    play(golf, "Ana", "Cy", scores=[72, 75])
    play(golf, "Di", "Cy")
    assert places(golf, rank_by="scored") == [(1, "Ana"), (2, "Cy"), (3, "Bo"), (None, "Di")]


def test_a_stat_ranks_whatever_it_is_called(mode):
    lines = (TeamResult(("Ana",), 1, stats=({"points": 1},)), TeamResult(("Bo",), 2, stats=({"points": 9},)))
    record_game(mode, ACTOR, GameResult(lines), create_players=True)
    assert [places(mode, rank_by=name)[0][1] for name in ("points", "stat:Points")] == ["Ana", "Bo"]
    with pytest.raises(Refusal, match="can be ranked by"):
        table(mode, rank_by="style")


def test_moves_are_those_of_the_latest_day(mode):
    for day, winner, loser in [
        (1, "A", "B"),
        (1, "A", "C"),
        (2, "B", "C"),
        (3, "C", "D"),
        (3, "C", "A"),
        (3, "C", "B"),
    ]:
        play(mode, winner, loser, played_at=date(2025, 1, day))
    assert [(row.name, row.moved) for row in table(mode).rows] == [
        ("C", 2),
        ("A", -1),
        ("B", -1),
        ("D", None),
    ]


def test_a_season_has_the_ratings_of_all_time_until_a_game_follows_it_and_keeps_them(league, mode):
    season = season_of(league, date(2025, 1, 1), date(2025, 1, 31), rank_by="rating")
    play(mode, "Ana", "Bo", played_at=date(2025, 1, 1))
    settle()
    after_own_game = table(mode).rows[0].rating
    add_history(mode, 30, names=["Bo", "Cy", "Di", "Eli"], start=START + timedelta(days=1))

    def ratings(season):
        return [(row.place, row.name, row.rating) for row in table(mode, season, "rating").rows]

    final = ratings(None)
    assert ratings(season) == final and after_own_game not in [rating for *_, rating in final]
    assert [row.name for row in leaderboard(mode, season=season).rows] == [name for _, name, _ in final]
    play(mode, "Cy", "Di", played_at=date(2025, 2, 1))
    settle()
    assert ratings(season) == final != ratings(None)
    assert differences(league) == []


def test_an_ended_season_keeps_its_rules(league, mode):
    past, running = (
        season_of(league, date(2025, 1, 1), date(2025, 1, 31)),
        season_of(league, league.today(), league.today()),
    )
    assert current_table(league, mode)[0].season is None
    play(mode, "Ana", "Bo", played_at=date(2025, 1, 1))
    play(mode, "Ana", "Bo")
    assert current_table(league, mode)[0].season == running

    def points():
        return [table(mode, each).rows[0].totals.points for each in (past, running, None)]

    for win, expected in ((2, [3, 2, 4]), (5, [3, 5, 10])):
        set_table_rules(mode, ACTOR, win_points=win)
        assert points() == expected
    set_table_rules(mode, ACTOR, for_past_seasons=True)
    assert points() == [5, 5, 10]
    set_table_rules(mode, ACTOR, win_points=2)
    delete_season(running, ACTOR)
    update_season(past, ACTOR, ends_on=league.today())
    assert table(mode, past).rows[0].totals.points == 4


def test_overall_each_game_earns_its_own_modes_points(league, mode, close_subtotals):
    side = create_mode(league, ACTOR, "Side")
    set_table_rules(side, ACTOR, place_points=[10, 4])
    set_table_rules(mode, ACTOR, rank_by="rating")
    for _ in range(3):
        play(mode, "Ana", "Bo", "Cy")
        play(side, "Cy", "Bo", "Ana")
        settle()
    void_game(side.games.last(), ACTOR)
    rows = table_of(Scope(league)).rows
    assert [(row.name, row.totals.points, row.totals.played) for row in rows] == [
        ("Cy", 20, 5),
        ("Ana", 9, 5),
        ("Bo", 8, 5),
    ]


@pytest.mark.parametrize(
    "changes",
    [
        {"tie_breaks": ["luck"]},
        {"place_points": [1, 2]},
        {"place_points": [float("nan")]},
        {"draw_points": 4},
        {"min_games": 0},
    ],
)
def test_senseless_rules_are_refused(mode, changes):
    with pytest.raises(Refusal):
        set_table_rules(mode, ACTOR, **changes)
    assert not mode.table_rules.exists()
