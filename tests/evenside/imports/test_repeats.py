"""Bringing a file again adds only what is new."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from evenside.tidying.anonymising import anonymise_player
from evenside.tidying.merging import merge_players
from league.errors import Refusal
from league.queries.games import result_of
from league.services.games import edit_game, void_game
from league.services.leagues import create_mode, update_league
from league.services.players import update_player
from league.sheets.repeats import Trace, find_repeats, result_key
from tests.evenside.imports.helpers import bring, dated, exported, history, names, preview, sheet
from tests.support.leagues import ACTOR, play, result


def duels(count, seed):
    """Only twelve results are possible, so most games look like some other."""
    rng = random.Random(seed)
    return [",".join(rng.sample(["Ana", "Bo", "Cy", "Di"], 2)) for _ in range(count)]


@pytest.mark.parametrize(("make", "day"), [(sheet, ""), (dated, "2025-03-01,")])
def test_rematches_are_kept_and_only_added_rows_are_added(mode, make, day):
    rows = [day + row for row in ["Ana,Bo", "Ana,Bo", "Bo,Cy"]]
    assert bring(mode, make(*rows)) == 3
    assert bring(mode, make(*rows)) == 0
    assert bring(mode, make(*rows, day + "Ana,Bo")) == 1
    assert bring(mode, make(*rows)) == 0
    assert history(mode) == ["Ana,Bo", "Ana,Bo", "Bo,Cy", "Ana,Bo"]


def test_a_growing_undated_sheet_keeps_its_order_and_its_place(mode):
    rows = duels(60, seed=1)
    bring(mode, sheet(*rows[:40]))
    play(mode, "Eli", "Fay")
    for size, added in ((41, 1), (45, 4), (60, 15), (60, 0), (50, 0)):
        assert bring(mode, sheet(*rows[:size])) == added
    assert history(mode) == [*rows, "Eli,Fay"]


def test_rows_added_at_the_top_and_in_the_middle(mode):
    rows = duels(60, seed=2)
    bring(mode, sheet(*rows))
    grown = ["Eli,Fay", *rows[:30], "Fay,Eli", *rows[30:]]
    assert bring(mode, sheet(*grown)) == 2
    assert bring(mode, sheet(*grown, "Ana,Bo")) == 1
    assert history(mode)[0] == "Eli,Fay"


def test_another_undated_sheet_of_the_same_players_is_all_new_unless_told_otherwise(mode):
    assert bring(mode, sheet(*duels(80, seed=3))) == 80
    assert bring(mode, sheet(*duels(5, seed=4))) == 5
    assert bring(mode, sheet(*duels(5, seed=4))) == 0
    assert bring(mode, sheet(*duels(5, seed=5)), repeats="skip") == 0
    assert bring(mode, sheet(*duels(5, seed=4)), repeats="add") == 5


def test_a_few_undated_rows_that_may_be_rematches_are_a_question(mode):
    bring(mode, sheet("Ana,Bo", "Bo,Ana"))
    today = sheet("Ana,Bo", "Bo,Ana", "Bo,Ana")
    assert [question["choice"] for question in preview(mode, today)["questions"]] == ["repeats"]
    with pytest.raises(Refusal, match="too few to tell"):
        bring(mode, today)
    assert preview(mode, today, repeats="skip")["to_add"] == 1
    assert bring(mode, today, repeats="add") == 3


def test_unrelated_sheets_are_hardly_ever_taken_for_copies():
    def traces(count, seed, source=0):
        return [Trace(hash(row), row, None, None, source) for row in duels(count, seed)]

    stored = [trace for night in range(1, 41) for trace in traces(6, night, night)]
    mistaken = sum(bool(find_repeats(traces(6, seed), stored).pairs) for seed in range(100, 300))
    assert mistaken <= 4


def test_scores_below_zero_are_told_apart():
    assert result_key([([1], 1, -3), ([2], 2, -1)]) != result_key([([1], 1, -3), ([2], 2, -2)])
    assert result_key([([1, 3], 1, 0), ([2], 3, None)]) == result_key([([2], 2, None), ([3, 1], 1, -0.0)])


def test_its_own_export_adds_nothing_whatever_recorded_the_games(league, mode):
    bring(mode, sheet("Ana,Bo", "Bo,Cy"))
    for when in (None, date(2025, 3, 1), datetime(2025, 3, 1, 19), datetime(2025, 3, 1, 23, 30, tzinfo=UTC)):
        play(mode, "Ana Bo", "Cy Di", scores=[10, 7], played_at=when)
    bring(mode, sheet("Di,Bo"))
    void_game(play(mode, "Ana", "Di"), ACTOR)
    update_league(league, ACTOR, time_zone="Asia/Tokyo")
    assert bring(mode, exported(mode)) == 0
    assert bring(create_mode(league, ACTOR, "Other"), exported(mode)) == 7


def test_a_game_recorded_by_hand_is_found_by_its_day_but_not_at_another_hour(mode):
    play(mode, "Ana", "Bo", played_at=datetime(2025, 3, 1, 19, tzinfo=UTC))
    assert bring(mode, dated("2025-03-01,Ana,Bo", "2025-03-01,Bo,Ana")) == 1
    assert bring(mode, dated("2025-03-01 21:00,Ana,Bo")) == 1
    assert history(mode) == ["Ana,Bo", "Bo,Ana", "Ana,Bo"]


@pytest.mark.parametrize(("make", "day"), [(sheet, ""), (dated, "2025-03-01,")])
def test_tidying_and_editing_bring_nothing_back(league, mode, make, day):
    rows = [day + row for row in ["Ana,Bo", "Cy,Di", "Eli,Fay", "Gus,Ana", "Bobby,Cy", "Cy,Gus"]]
    bring(mode, make(*rows))
    player, games = league.players.get, list(mode.games.order_by("id"))
    update_player(player(name="Ana"), ACTOR, name="Anna")
    merge_players(player(name="Bobby"), player(name="Bo"), ACTOR)
    anonymise_player(player(name="Di"), ACTOR)
    edit_game(games[2], ACTOR, result("Fay", "Eli"))
    void_game(games[3], ACTOR)
    edit_game(games[5], ACTOR, replace(result_of(games[5])), mode=create_mode(league, ACTOR, "Other"))
    before = names(league)

    assert bring(mode, make(*rows, day + "Ana,Bobby")) == 1
    assert history(mode)[-1] == "Anna,Bo"
    assert names(league) == before
