"""What a games file holds never changes how it is read."""

from datetime import UTC, date, datetime

import pytest

from league.errors import Refusal
from league.results import ALL_LOST, ALL_WON, GameResult, TeamResult
from league.sheets.reader import read_games
from league.sheets.writer import DETAILS, game_rows, write_games, write_xlsx
from tests.league.sheets.helpers import rows


def game(played_at=None, stats=(), **details):
    teams = (TeamResult((name,), rank, None, stats) for rank, name in enumerate(["Ana", "Bo"], 1))
    return GameResult(tuple(teams), played_at, **details)


def read_back(games, stat_names=()):
    return read_games("".join(write_games(games, stat_names, DETAILS)).encode()).games


@pytest.mark.parametrize(
    "notes", ['Moves:\n[White "Ana"]\n1. e4', *(f"a{gap}b\n" * 60 for gap in (*";|\t", "  "))]
)
def test_notes_that_look_like_another_kind_of_file(notes):
    assert read_back([game(notes=notes)]) == [game(notes=notes)]


def test_stats_that_have_figures_for_names():
    holes = {str(hole): 4 for hole in range(1, 19)}
    assert read_back([game(stats=(holes,))], list(holes)) == [game(stats=(holes,))]


def test_an_instant_keeps_its_place_among_the_leagues_own_days():
    # In Auckland this is the morning of 2 March.
    games = [game(date(2025, 3, 2)), game(datetime(2025, 3, 1, 20, tzinfo=UTC))]
    assert read_back(games) == games
    earlier = game(datetime(2025, 2, 28, 20, tzinfo=UTC))
    assert read_back([games[0], earlier]) == [earlier, games[0]]


def test_a_games_rows_must_agree_on_whether_it_is_rated():
    with pytest.raises(Refusal, match="differs"):
        read_games(b"game,played_at,team,player,rank,score,rated\n1,,1,Ana,1,,yes\n1,,2,Bo,2,,no\n")


HEADER = "game,played_at,team,player,rank,score"


def with_every_kind(line):
    def team(name, rank, score=None, sets=()):
        return TeamResult((name,), rank, score, (line,) if line else (), sets)

    return [
        GameResult((team("Ana", 2, 1, (6, 3, 7)), team("Bo", 1, 2, (4, 6, 10)))),
        GameResult((team("Ana", 1, 1, (6,)), team("Bo", 2, 0, (4,)))),
        GameResult((team("Ana", 1, 15, (999,) * 15), team("Bo", 2, 0, (998,) * 15))),
        GameResult((team("Ana", 2), team("Bo", 1)), rated=False, is_forfeit=True),
        GameResult((team("Ana", ALL_WON, 25),), rated=False),
        GameResult((team("Ana", ALL_LOST),), rated=False),
    ]


@pytest.mark.parametrize("line", [{}, {"sets": 2, "Forfeit": 1, "own_sets": 3}])
def test_sets_forfeits_and_games_together_come_back_beside_stats_of_their_names(line):
    games = with_every_kind(line)
    assert read_back(games, list(line)) == games
    assert read_games(write_xlsx(*game_rows(games, list(line), DETAILS))).games == games


def test_figures_under_sets_and_forfeit_are_stats():
    sheet = read_games(rows(f"{HEADER},sets,forfeit,own_sets // 1,,1,Ana,1,,2,0,5 // 1,,2,Bo,2,,2,0,"))
    assert sheet.games[0].teams[0].stats == ({"sets": 2, "forfeit": 0, "own_sets": 5},)
    empty = read_games(rows(f"{HEADER},rated,sets,forfeit // 1,,1,Ana,1,,no,, // 1,,2,Bo,2,,no,,"))
    assert empty.stat_names == ("sets", "forfeit")


def test_one_team_may_give_the_sets_and_they_give_the_result():
    (game,) = read_games(rows(f"{HEADER},sets // 1,,1,Ana,,, // 1,,2,Bo,,,6-4 6-2")).games
    assert [(team.rank, team.score, team.sets) for team in game.teams] == [(2, 0, (4, 2)), (1, 2, (6, 6))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rated // 1,,1,Ana,1,,no", "only one side"),
        ("forfeit // 1,,1,Ana,1,,yes", "only one side"),
        ("rated // 1,,all,Ana,1,,yes", "cannot be rated"),
        ("rated // 1,,all,Ana,3,,no", "2 if everyone lost"),
        ("forfeit // 1,,1,Ana,1,,yes // 1,,2,Bo,2,,no", "differs"),
        ("sets // 1,,1,Ana,1,,[6-4] // 1,,2,Bo,2,,[6-4]", "sets differ"),
        ("sets // 1,,1,Ana,1,2,[6-4] // 1,,2,Bo,2,0,[4-6]", "come to 1–0"),
        ("sets // 1,,1,Ana,1,,[6-4] // 1,,2,Bo,2,,04-Jun", "into a date"),
    ],
)
def test_what_a_games_file_cannot_say(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_games(rows(f"{HEADER},{text}"))
