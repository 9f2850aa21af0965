"""What a games file holds never changes how it is read."""

from datetime import UTC, date, datetime

import pytest

from league.errors import Refusal
from league.results import GameResult, TeamResult
from league.sheets.reader import read_games
from league.sheets.writer import DETAILS, write_games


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
