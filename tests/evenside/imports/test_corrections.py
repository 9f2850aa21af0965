"""A row that was corrected in the sheet corrects its game, and a rematch does not."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import count

import pytest

from evenside.tidying.anonymising import anonymise_player
from evenside.transfer import importing
from league.errors import Conflict, Refusal
from league.queries.games import all_results, result_of
from league.queries.leagues import find_mode
from league.services import import_undo, imports
from league.services.games import edit_game, void_game
from league.services.leagues import create_league
from league.services.players import create_player, update_player
from league.sheets.alignment import Fit, align
from league.sheets.repeats import Trace, find_repeats
from tests.evenside.imports.helpers import bring, exported, history, names, preview, ratings, sheet
from tests.support.leagues import ACTOR, play, result

ROWS = ["Ana,Bo,6-0", "Cy,Di,6-2", "Ana,Cy,6-4", "Bo,Di,6-3"]
DAY = "2025-03-01,"
dated_or_not = pytest.mark.parametrize("day", ["", DAY, "2025-03-01 19:00,"])


def scored(rows, day=DAY, more=""):
    return sheet(*(day + row for row in rows), header=f"{'Date,' if day else ''}Winner,Loser,Score{more}")


def told(mode):
    """In played order, as in ROWS."""
    games = (sorted(game.teams, key=lambda team: team.rank) for game in all_results(mode))
    return [f"{a.players[0]},{b.players[0]},{a.score:g}-{b.score:g}" for a, b in games]


def offers(mode, text, **chosen):
    return [(each["line"], each["answer"]) for each in preview(mode, text, **chosen)["corrections"]]


def undo_last(league):
    return importing.undo(league.imports.filter(is_staged=False).first(), ACTOR)


@dated_or_not
@pytest.mark.parametrize(("row", "mended"), [(0, "Ana,Bo,6-1"), (1, "Di,Cy,6-2"), (3, "Di,Bo,7-5")])
def test_a_corrected_row_corrects_its_game_and_undo_takes_that_back(league, mode, day, row, mended):
    bring(mode, scored(ROWS, day))
    before, rows = ratings(mode), [*ROWS[:row], mended, *ROWS[row + 1 :], "Ana,Bo,6-2"]
    assert offers(mode, scored(rows, day)) == [(row + 2, "correct")]
    assert bring(mode, scored(rows, day)) == 1
    assert told(mode) == rows
    fresh = find_mode(create_league(ACTOR, "Fresh"))
    bring(fresh, scored(rows, day))
    assert ratings(mode) == ratings(fresh)
    assert (offers(mode, scored(rows, day)), bring(mode, scored(rows, day))) == ([], 0)

    assert undo_last(league).corrections == 1
    assert (told(mode), ratings(mode)) == (ROWS, before)
    assert offers(mode, scored(rows, day)) == [(row + 2, "correct")]


def test_each_correction_can_be_declined_or_added(mode):
    bring(mode, scored(ROWS))
    first, second, *_ = map(str, mode.games.order_by("id").values_list("pk", flat=True))
    rows = ["Ana,Bo,6-1", "Cy,Di,6-5", *ROWS[2:]]
    (offer, _) = preview(mode, scored(rows))["corrections"]
    assert offer["changes"] == [{"field": "result", "before": "Ana beat Bo 6–0", "after": "Ana beat Bo 6–1"}]
    assert (bring(mode, scored(rows), corrections={"*": "keep"}), told(mode)) == (0, ROWS)
    assert bring(mode, scored(rows), corrections={first: "keep", second: "add"}) == 1
    assert told(mode) == [*ROWS, "Cy,Di,6-5"]


@dated_or_not
def test_scores_added_to_every_row(mode, day):
    rows = ["Ana,Bo,6-0", "Bo,Ana,6-2", "Ana,Bo,6-4"]
    bring(mode, sheet(*(day + row[:-4] for row in rows), header=f"{'Date,' if day else ''}Winner,Loser"))
    assert bring(mode, scored([*rows, "Ana,Bo,6-1"], day)) == 1
    assert told(mode) == [*rows, "Ana,Bo,6-1"]


def test_stats_map_notes_and_rated_are_corrected_and_a_blank_erases_nothing(league, mode):
    rows = "1,2025-03-01,1,Ana,1{}\n1,2025-03-01,2,Bo,2{}\n2,2025-03-02,1,Bo,1{}\n2,2025-03-02,2,Ana,2{}\n"
    bring(mode, "game,played_at,team,player,rank\n" + rows.format("", "", "", ""))
    plain, header = exported(mode), "game,played_at,team,player,rank,kills,map,notes,rated\n"
    assert (
        bring(mode, header + rows.format(",9,Dust,Close,no", ",3,Dust,Close,no", ",,,,yes", ",,,,yes")) == 0
    )
    first = next(all_results(mode))
    assert (first.map, first.notes, first.rated, first.teams[1].stats) == (
        "Dust",
        "Close",
        False,
        ({"kills": 3},),
    )
    assert offers(mode, plain) == []

    later = header + rows.format(",10,Nuke,,yes", ",,Nuke,,yes", ",,,,yes", ",,,,yes")
    bring(mode, later, corrections={"*": "correct"})
    now = next(all_results(mode))
    assert (now.map, now.notes, now.rated) == ("Nuke", "Close", True)
    assert [team.stats for team in now.teams] == [({"kills": 10},), ({"kills": 3},)]
    undo_last(league)
    assert next(all_results(mode)) == first
    undo_last(league)
    assert [(game.map, game.rated, game.teams[0].stats) for game in all_results(mode)] == [("", True, ())] * 2


@pytest.mark.parametrize(
    "later",
    [
        [*ROWS, "Ana,Bo,6-1"],
        ["Ana,Bo,6-1", *ROWS],
        [*ROWS[1:], "Ana,Bo,6-1"],
        [ROWS[3], "Ana,Bo,6-1"],
        ["Ana,Bo,6-1"],
    ],
)
def test_a_rematch_on_the_same_day_is_added(mode, later):
    bring(mode, scored(ROWS))
    assert bring(mode, scored(later)) == 1
    assert told(mode) == [*ROWS, "Ana,Bo,6-1"]


def test_the_same_fixtures_in_another_week_are_new_games(mode):
    bring(mode, scored(ROWS, ""))
    assert bring(mode, scored(["Ana,Bo,6-0", "Di,Cy,6-1", "Ana,Cy,6-3", "Bo,Di,7-5"], "")) == 4
    assert bring(mode, scored(ROWS, "2025-03-08,")) == 0


def test_two_swaps_that_cancel_out_do_not_double_a_short_undated_sheet(mode):
    rows = [{"W": "Ana,Bo", "L": "Bo,Ana"}[won] for won in "WWLWLLWLWWLW"]
    bring(mode, sheet(*rows))
    rows[3], rows[7] = rows[7], rows[3]
    assert offers(mode, sheet(*rows)) == [(5, None), (9, None)]
    assert (bring(mode, sheet(*rows), doubtful_rows="correct"), history(mode)) == (0, rows)


def test_another_opponent_in_another_file_is_no_correction(mode):
    bring(mode, scored(["Ana,Bo,6-0"]))
    assert offers(mode, scored(["Ana,Cy,6-0"])) == []


def test_a_lone_row_is_offered_but_added_unless_told(mode):
    bring(mode, scored(ROWS))
    assert offers(mode, scored(["Ana,Bo,6-1"])) == [(2, "add")]
    assert bring(mode, scored(["Ana,Bo,6-1"]), doubtful_rows="correct") == 0
    assert told(mode) == ["Ana,Bo,6-1", *ROWS[1:]]


@pytest.mark.parametrize(
    ("day", "before", "after"),
    [
        (DAY, ["Ana,Bo,6-0"], ["Ana,Bo,6-1"]),
        ("", ["Ana,Bo,6-0", "Ana,Bo,6-2"], ["Ana,Bo,6-0", "Ana,Bo,6-3"]),
    ],
)
@pytest.mark.parametrize("answer", ["correct", "add", "keep"])
def test_what_may_be_either_is_a_question(mode, day, before, after, answer):
    bring(mode, scored(before, day))
    with pytest.raises(Refusal) as refusal:
        bring(mode, scored(after, day))
    assert (refusal.value.code, told(mode)) == ("open_question", before)
    bring(mode, scored(after, day), doubtful_rows=answer)
    assert told(mode) == {"correct": after, "add": before + after, "keep": before}[answer]


def test_a_corrected_name_or_date_is_asked_about(league, mode):
    days = [f"2025-03-0{number},{row}" for number, row in enumerate([*ROWS, "Di,Ana,6-1"], 1)]
    bring(mode, scored(days, "").replace("Winner", "Date,Winner"))
    before = exported(mode)
    mended = (
        scored(days, "")
        .replace("Winner", "Date,Winner")
        .replace("Ana,Cy", "Ana,Zed")
        .replace("03-01", "04-01")
    )
    assert sorted(offers(mode, mended)) == [(2, None), (4, None)]
    assert bring(mode, mended, doubtful_rows="correct") == 0
    assert told(mode) == [ROWS[1], "Ana,Zed,6-4", ROWS[3], "Di,Ana,6-1", ROWS[0]]
    undo_last(league)
    assert (exported(mode), names(league)) == (before, ["Ana", "Bo", "Cy", "Di"])


def test_dates_added_to_an_undated_sheet(league, mode):
    bring(mode, scored(ROWS, ""))
    before = list(mode.games.values_list("sort_time", "precision", "day"))
    assert bring(mode, scored(ROWS)) == 0
    assert ({game.played_at for game in all_results(mode)}, told(mode)) == ({date(2025, 3, 1)}, ROWS)
    undo_last(league)
    assert list(mode.games.values_list("sort_time", "precision", "day")) == before


def test_an_edit_made_here_is_overwritten_only_when_told(mode):
    bring(mode, scored(ROWS))
    game = edit_game(mode.games.earliest("id"), ACTOR, result("Ana", "Bo", scores=[6, 5]))
    assert offers(mode, scored(ROWS)) == []
    mended = scored(["Ana,Bo,6-1", *ROWS[1:]])
    (offer,) = preview(mode, mended, doubtful_rows="correct")["corrections"]
    assert (offer["conflict"], offer["answer"]) == ("edited", "keep")
    assert (bring(mode, mended), told(mode)[0]) == (0, "Ana,Bo,6-5")
    bring(mode, mended, corrections={str(game.pk): "correct"})
    assert told(mode)[0] == "Ana,Bo,6-1"


def test_an_edit_of_something_else_stays_through_a_correction_and_its_undoing(league, mode):
    rows = [f"{row},Rain" for row in ROWS]
    bring(mode, scored(rows, more=",Notes"))
    game = mode.games.earliest("id")
    edit_game(game, ACTOR, replace(result_of(game), notes="Sun", rated=False))
    bring(mode, scored(["Ana,Bo,6-1,Rain", "Cy,Di,6-1,Rain", *rows[2:]], more=",Notes"))
    assert (told(mode)[0], result_of(mode.games.get(pk=game.pk)).notes) == ("Ana,Bo,6-1", "Sun")
    edit_game(mode.games.order_by("id")[1], ACTOR, result("Cy", "Di", scores=[7, 5], notes="Rain"))
    report = undo_last(league)
    assert (report.corrections, report.corrections_kept) == (1, 1)
    assert (told(mode)[:2], mode.games.get(pk=game.pk).rated) == (["Ana,Bo,6-0", "Cy,Di,7-5"], False)


def test_an_edit_during_the_import_stores_nothing(mode):
    bring(mode, scored(ROWS))
    choices = importing.choices_for(mode, {})
    games = importing.examine(
        mode, scored(["Ana,Bo,6-1", *ROWS[1:], "Cy,Bo,6-1"]).encode(), choices
    ).sheet.games

    def edit(plan):
        edit_game(mode.games.earliest("id"), ACTOR, result("Ana", "Bo", scores=[6, 5]))

    with pytest.raises(Conflict, match="meanwhile"):
        imports.import_games(mode, ACTOR, games, name="late.csv", on_plan=edit)
    assert told(mode) == ["Ana,Bo,6-5", *ROWS[1:]]


@dated_or_not
def test_the_sheet_from_before_a_correction_adds_and_changes_nothing(mode, day):
    bring(mode, scored(ROWS, day))
    bring(mode, scored(["Ana,Bo,6-1", *ROWS[1:]], day))
    assert offers(mode, scored(ROWS, day)) == [(2, "keep")]
    assert (bring(mode, scored(ROWS, day)), told(mode)[0]) == (0, "Ana,Bo,6-1")


def test_nor_does_it_bring_back_players_who_were_forgotten_since(league, mode):
    bring(mode, scored(ROWS))
    bring(mode, scored(["Ana,Bo,6-1", *ROWS[1:]]))
    for name in ("Ana", "Bo"):
        anonymise_player(league.players.get(name=name), ACTOR)
    assert (bring(mode, scored(ROWS)), told(mode)[0]) == (0, "Former player 1,Former player 2,6-1")


def test_an_edited_game_does_not_take_the_row_of_its_rematch(mode):
    rows = ["Ana,Bo,6-0", "Ana,Bo,6-1"]
    bring(mode, scored(rows))
    edit_game(mode.games.earliest("id"), ACTOR, result("Ana", "Bo", scores=[6, 1]))
    assert (offers(mode, scored(rows)), bring(mode, scored(rows))) == ([], 0)


def test_a_row_whose_old_game_was_voided_is_a_new_game(mode):
    bring(mode, scored(ROWS))
    void_game(mode.games.earliest("id"), ACTOR)
    assert bring(mode, scored(["Ana,Bo,6-1", *ROWS[1:]])) == 1


def test_a_correction_brings_back_no_forgotten_name(league, mode):
    rows = ["Ana,Bo,6-0,Thanks to Ana", *(f"{row}," for row in ROWS[1:])]
    bring(mode, scored(rows, more=",Notes"))
    anonymise_player(league.players.get(name="Ana"), ACTOR)
    assert offers(mode, scored(rows, more=",Notes")) == []
    bring(mode, scored(rows, more=",Notes").replace("6-0", "6-1"), doubtful_rows="correct")
    assert (told(mode)[0], mode.games.count()) == ("Former player 1,Bo,6-1", 4)
    assert "Ana" not in exported(mode)


def test_details_of_an_old_row_go_to_its_own_player_and_not_to_a_namesake(league, mode):
    rows = "1,2025-03-01,1,Tom,1{}\n1,2025-03-01,2,Bo,2{}\n"
    bring(mode, "game,played_at,team,player,rank\n" + rows.format("", ""))
    update_player(league.players.get(name="Tom"), ACTOR, name="Tom Baker")
    create_player(league, ACTOR, "Tom")
    bring(mode, "game,played_at,team,player,rank,kills\n" + rows.format(",9", ",3"))
    winner = next(all_results(mode)).teams[0]
    assert (winner.players, winner.stats) == (("Tom Baker",), ({"kills": 9},))


def test_an_export_that_was_corrected_corrects_games_recorded_here(mode):
    for hour in (18, 19):
        play(mode, "Ana", "Bo", scores=[6, hour - 15], played_at=datetime(2025, 3, 1, hour, 0, 0, 250, UTC))
    assert bring(mode, exported(mode).replace(",4", ",5")) == 0
    assert told(mode) == ["Ana,Bo,6-3", "Ana,Bo,6-5"]


def test_a_sheet_that_disagrees_with_a_game_recorded_here_that_day_is_a_question(mode):
    play(mode, "Ana", "Bo", scores=[6, 3], played_at=datetime(2025, 3, 1, 19, tzinfo=UTC))
    assert offers(mode, scored(["Ana,Bo,6-4"])) == [(2, None)]


@pytest.mark.parametrize("seed", range(4))
def test_swapped_winners_in_a_long_undated_sheet_of_few_players(mode, seed):
    rng = random.Random(seed)
    rows = [",".join(rng.sample(["Ana", "Bo", "Cy", "Di"], 2)) for _ in range(90)]
    bring(mode, sheet(*rows[:60]))
    wrong = rng.randrange(5, 55)
    rows[wrong] = ",".join(rows[wrong].split(",")[::-1])
    assert bring(mode, sheet(*rows)) == 30
    assert history(mode) == rows


def test_a_very_long_list_of_two_players_is_compared_in_runs():
    def traces(winners, source=0):
        return [Trace(won + 1, "", None, None, source, outcome=won + 1, players=(1, 2)) for won in winners]

    winners = random.Random(1).choices([0, 1], k=20_000)
    stored = traces(winners, source=1)
    wrong = [index for index in range(100, 19_000, 2500) if winners[index]]
    file = traces(won and index not in wrong for index, won in enumerate(winners))
    near = align(file, stored, find_repeats(file, stored)).near
    assert wrong
    assert near == {index: (index, Fit.PLACE) for index in wrong}


def test_many_corrections_go_in_parts_and_what_is_cut_short_can_be_done_again(league, mode, monkeypatch):
    for module in (imports, import_undo):
        monkeypatch.setattr(module, "CORRECTIONS_A_PART", 1)
    mended = ["Ana,Bo,6-1", "Cy,Di,6-1", "Ana,Cy,6-1", ROWS[3]]
    bring(mode, scored(ROWS))
    before = ratings(mode)

    def stopping_at_the_third(module):
        edit_games, calls = module.edit_games, count(1)

        def edit(*args):
            if next(calls) == 3:
                raise Conflict("Edited meanwhile.")
            return edit_games(*args)

        monkeypatch.setattr(module, "edit_games", edit)

    stopping_at_the_third(imports)
    with pytest.raises(Conflict, match="stopped after 2 corrections"):
        bring(mode, scored(mended), corrections={"*": "correct"})
    assert told(mode) == [*mended[:2], *ROWS[2:]]
    undo_last(league)
    bring(mode, scored(mended), corrections={"*": "correct"})
    assert told(mode) == mended

    stopping_at_the_third(import_undo)
    with pytest.raises(Conflict):
        undo_last(league)
    assert told(mode) == [*ROWS[:2], *mended[2:]]
    assert undo_last(league).corrections == 1
    assert (told(mode), ratings(mode)) == (ROWS, before)
