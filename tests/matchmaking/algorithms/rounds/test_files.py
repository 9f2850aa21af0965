from dataclasses import replace

import pytest

from league.errors import Refusal
from league.sheets.table import read_table
from matchmaking.algorithms.rounds.files import grades_by_rank, read_pool, round_rows
from matchmaking.algorithms.rounds.matching import make_round


def read(text, **options):
    return read_pool(read_table(text.encode(), has_header=True), **options)


def test_ratings_in_and_rows_out():
    request = replace(read("Rating;Player\n1500,5;Ana\n900;Bo\n1400;Cy\n"), team_size=1)
    assert request.ratings == {0: 1500.5, 1: 900, 2: 1400}
    rows = round_rows(make_round(request), request.names)
    assert [row[:2] for row in rows] == [(1, 1), (1, 2), ("", "")]
    assert sorted(row[2] for row in rows) == ["Ana", "Bo", "Cy"]


def test_profiles_give_the_sbipr():
    request = read("player,op,bp,whr,grade\n1,80,60,40,b\n")
    assert (request.ratings, request.profiles, request.grades) == ({0: 67}, {0: [80, 60, 40]}, {})
    assert read("player,op,bp,whr,grade\n1,80,60,40,b\n", graded=True).grades == {0: "B"}


def test_a_rating_column_serves_when_parts_are_missing():
    request = read("player,op,bp,whr,sbipr\nAna,80,60,,71\nBo,1,2,3,2\n")
    assert (request.ratings, request.profiles) == ({0: 71, 1: 2}, {})


def test_grades_by_rank_are_the_published_ones(data_folder):
    request = read_pool(read_table((data_folder / "csgo/profiles.csv").read_bytes()), graded=True)
    assert grades_by_rank(request.ratings) == request.grades


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player,op,bp\nAna,1,2\n", "needs the columns"),
        ("player,rating\nAna,1\n ana ,2\n", "Line 3.*already on line 2"),
        ("player,rating\nAna,1\nBo,\n", "Line 3.*number is needed"),
        ("player,rating\nAna,1\nBo,strong\n", "not a number"),
        ("player,rating\nAna,1\n,2\n", "cannot be empty"),
        ("player,rating\nAna,1\nBo,2,5\nCy,3\n", "more cells"),
        ("player,rating\n", "the pool has 0"),
    ],
)
def test_a_bad_pool_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        make_round(read(text))
