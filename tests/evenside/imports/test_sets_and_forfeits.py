"""Sets, forfeits and games played together, when a file comes again."""

from dataclasses import replace

import pytest

from evenside.tidying.anonymising import anonymise_player
from evenside.tidying.merging import merge_players
from evenside.transfer import importing
from league.queries.games import all_results, result_of
from league.services.games import edit_game
from league.services.leagues import create_mode
from tests.evenside.imports.helpers import bring, exported, preview, sheet
from tests.support.leagues import ACTOR

OTHERS = ("2025-03-02,Cy,Di,2-0", "2025-03-03,Di,Ed,1-2", "2025-03-04,Ed,Cy,2-1")
IN_SETS = "2025-03-01,Ana,Bo,6-4 3-6 10-7"


def padel(row, header="Date,P1,P2,Score"):
    return sheet(row, *OTHERS, header=header)


def games_file(*rows, more):
    return sheet(*rows, header=f"game,played_at,team,player,rank,score,{more}")


def first(mode):
    return {team.players[0]: (team.score, team.sets) for team in next(all_results(mode)).teams}


def changes(mode, text, **chosen):
    offered = preview(mode, text, **chosen)["corrections"]
    return [tuple(change.values()) for each in offered for change in each["changes"]]


def undo_last(mode):
    importing.undo(mode.imports.filter(is_staged=False).latest("id"), ACTOR)


def edit_first(mode, change):
    game = mode.games.earliest("id")
    edit_game(game, ACTOR, change(result_of(game)), create_players=True)


@pytest.mark.parametrize("is_dated", [True, False])
def test_sets_are_offered_to_games_that_were_imported_without_them(mode, is_dated):
    def text(row):
        lines = padel(row).splitlines()
        return "\n".join(lines if is_dated else [line.partition(",")[2] for line in lines])

    bring(mode, text("2025-03-01,Ana,Bo,2-1"))
    assert changes(mode, text(IN_SETS)) == [("sets", "", "6–4, 3–6, 10–7")]
    assert bring(mode, text(IN_SETS)) == 0
    assert first(mode) == {"Ana": (2, (6, 3, 10)), "Bo": (1, (4, 6, 7))}
    assert changes(mode, text(IN_SETS)) == changes(mode, text("2025-03-01,Ana,Bo,2-1")) == []
    undo_last(mode)
    assert first(mode) == {"Ana": (2, ()), "Bo": (1, ())}


@pytest.mark.parametrize(
    ("row", "after"),
    [
        ("2025-03-01,Ana,Bo,6-4 3-6 10-8", {"Ana": (2, (6, 3, 10)), "Bo": (1, (4, 6, 8))}),
        ("2025-03-01,Bo,Ana,6-4 3-6 10-7", {"Bo": (2, (6, 3, 10)), "Ana": (1, (4, 6, 7))}),
        ("2025-03-01,Ana,Bo,2-0", {"Ana": (2, ()), "Bo": (0, ())}),
        ("2025-03-01,Ana,Bo,1-2", {"Ana": (1, ()), "Bo": (2, ())}),
        ("2025-03-01,Flo,Ana,1-2", {"Ana": (2, (6, 3, 10)), "Flo": (1, (4, 6, 7))}),
        ("2025-02-28,Ana,Bo,2-1", {"Ana": (2, (6, 3, 10)), "Bo": (1, (4, 6, 7))}),
    ],
)
def test_a_correction_keeps_only_sets_that_still_fit(mode, row, after):
    bring(mode, padel(IN_SETS))
    before = list(all_results(mode))
    assert bring(mode, padel(row), doubtful_rows="correct") == 0
    assert first(mode) == after
    assert list(all_results(mode)) != before
    undo_last(mode)
    assert list(all_results(mode)) == before


def test_a_files_sets_do_not_reach_a_game_whose_score_was_changed_here(mode):
    bring(mode, padel("2025-03-01,Ana,Bo,2-1"))
    edit_first(mode, lambda game: replace(game, teams=(game.teams[0], replace(game.teams[1], score=0))))
    assert changes(mode, padel(IN_SETS)) == []


def test_sets_changed_here_outlast_the_file_and_its_undoing(mode):
    bring(mode, padel("2025-03-01,Ana,Bo,2-1"))
    bring(mode, padel(IN_SETS))
    edit_first(
        mode, lambda game: replace(game, teams=(game.teams[0], replace(game.teams[1], sets=(0, 6, 0))))
    )
    assert changes(mode, padel(IN_SETS)) == []
    undo_last(mode)
    assert first(mode)["Bo"] == (1, (0, 6, 0))


def test_sets_tell_a_rematch_from_the_game_that_is_there(mode):
    bring(mode, padel("2025-03-01,Ana,Bo,6-1 6-1"))
    both = padel("2025-03-01,Ana,Bo,6-3 6-3\n2025-03-01,Ana,Bo,6-1 6-1")
    seen = preview(mode, both)
    assert (seen["corrections"], [game["teams"][1]["sets"] for game in seen["first_games"]]) == ([], [[3, 3]])


def test_a_forfeit_is_corrected_only_by_a_file_that_speaks_of_them(mode):
    def text(more, cell):
        return games_file(
            *(f"1,2025-03-01T19:00,{side},,{cell}" for side in ("1,Ana,1", "2,Bo,2")), more=more
        )

    def flags():
        return mode.games.confirmed().values_list("is_forfeit", "rated").get()

    bring(mode, text("forfeit", "yes"))
    assert (flags(), changes(mode, text("rated", "yes"))) == ((True, False), [])
    assert changes(mode, text("forfeit", "no")) == [("forfeit", "yes", "no"), ("rated", "no", "yes")]
    bring(mode, text("forfeit", "no"))
    assert flags() == (False, True)
    undo_last(mode)
    assert flags() == (True, False)


def test_undoing_never_rates_a_forfeit(mode):
    for cell in ("yes", "no"):
        bring(mode, games_file(f"1,2025-03-01T19:00,1,Ana,1,,{cell}", "1,,2,Bo,2,,", more="rated"))
    edit_first(mode, lambda game: replace(game, is_forfeit=True))
    undo_last(mode)
    assert mode.games.values_list("is_forfeit", "rated").get() == (True, False)


def test_losing_together_is_not_winning_together(mode):
    def text(rank):
        return games_file(*(f"1,2025-03-01T19:00,all,{name},{rank},," for name in ("Ana", "Bo")), more="map")

    assert (bring(mode, text(1)), bring(mode, text(1))) == (1, 0)
    assert changes(mode, text(2)) == [("result", "Ana + Bo won together", "Ana + Bo lost together")]


def test_sets_outlast_merging_and_anonymising_and_are_known_again(league, mode):
    bring(mode, padel(IN_SETS))
    merge_players(league.players.get(name="Ana"), league.players.get(name="Cy"), ACTOR)
    anonymise_player(league.players.get(name="Bo"), ACTOR)
    assert list(first(mode).values()) == [(2, (6, 3, 10)), (1, (4, 6, 7))]
    assert (changes(mode, padel(IN_SETS)), bring(mode, padel(IN_SETS))) == ([], 0)


def test_an_export_brings_them_all_back(league, mode):
    rows = ["1,,1,Ana,1,,[6-4 6-2],", "1,,2,Bo,2,,,", "2,,1,Ana,2,,,yes", "2,,2,Bo,1,,,", "3,,all,Ana,2,,,"]
    bring(mode, games_file(*rows, more="sets,forfeit"))
    assert exported(mode).splitlines() == [
        "game,played_at,team,player,rank,score,sets,forfeit,rated",
        "1,,1,Ana,1,2,[6-4 6-2],no,yes",
        "1,,2,Bo,2,0,[4-6 2-6],no,yes",
        "2,,1,Ana,2,,,yes,no",
        "2,,2,Bo,1,,,yes,no",
        "3,,all,Ana,2,,,no,no",
    ]
    other = create_mode(league, ACTOR, "Other")
    assert (bring(mode, exported(mode)), bring(other, exported(mode))) == (0, 3)
    assert list(all_results(other)) == list(all_results(mode))
