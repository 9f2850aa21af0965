"""Random leagues written in every layout come back the same, and damaged files get clean refusals."""

import csv
import io
import random
from contextlib import suppress
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.errors import Refusal
from league.results import GameResult, TeamResult, checked
from league.sheets.reader import Choices, inspect_games, read_games
from league.sheets.roster import read_roster
from league.sheets.servers import read_matchzy_csv
from league.sheets.writer import game_rows, write_games, write_xlsx
from tests.league.sheets.helpers import SAMPLES, brief, workbook

NAMES = [
    "Ana",
    "Bo",
    "Søren",
    "José",
    "Big Tom",
    "O'Neil",
    "Mei",
    "x_Killer_x",
    "Anne-Marie",
    "p007",
    "Nan",
    "Red",
]
DATE_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %B %Y", "%b %d, %Y"]


def random_league(chance, *, teams=2, size=2, scored=True):
    games = []
    for day in range(chance.randint(14, 25)):
        players = chance.sample(NAMES, teams * size)
        scores = chance.sample(range(12), teams)
        sides = [TeamResult(tuple(players[side::teams]), score=scores[side]) for side in range(teams)]
        ranked = checked(GameResult(tuple(sides))).teams
        sides = [TeamResult(team.players, team.rank, team.score if scored else None) for team in ranked]
        games.append(GameResult(tuple(sides), date(2026, 3, 1) + timedelta(day)))
    return games


def best_first(game):
    return sorted(game.teams, key=lambda team: team.rank)


def seats(chance):
    size = chance.randint(1, 5)
    sides = chance.choice([("Team 1", "Team 2"), ("Red", "Blue"), ("Heim", "Gast"), ("A", "B")])
    header = [f"{side} player {seat + 1}" for side in sides for seat in range(size)] + [
        f"{side} score" for side in sides
    ]
    games = random_league(chance, size=size)
    return (
        games,
        header,
        [[[*g.teams[0].players, *g.teams[1].players, *(t.score for t in g.teams)]] for g in games],
    )


def no_header(chance):
    games = random_league(chance, size=chance.randint(1, 4))
    return games, None, [[[cell for team in g.teams for cell in (*team.players, team.score)]] for g in games]


def team_cells(chance):
    games, joiner = (
        random_league(chance, size=chance.randint(1, 5)),
        chance.choice([", ", " & ", "+", "/", "|", ";"]),
    )
    body = [
        [[*(joiner.join(t.players) for t in g.teams), "-".join(str(t.score) for t in g.teams)]] for g in games
    ]
    return games, ["Team A", "Team B", "Score"], body


def winners_and_losers(chance):
    games = random_league(chance, scored=False)
    header = chance.choice([["WO", "WD", "LO", "LD"], ["Ganador 1", "Ganador 2", "Perdedor 1", "Perdedor 2"]])
    return games, header, [[[name for team in best_first(game) for name in team.players]] for game in games]


def winner_column(chance):
    games = random_league(chance, size=1, scored=False)
    body = [[[*(team.players[0] for team in g.teams), best_first(g)[0].players[0]]] for g in games]
    return games, ["Player 1", "Player 2", "Winner"], body


def places(chance):
    games = random_league(chance, teams=4, size=1, scored=False)
    return games, ["1st", "2nd", "3rd", "4th"], [[[team.players[0] for team in best_first(g)]] for g in games]


def row_per_player(chance):
    games = random_league(chance, size=chance.randint(1, 5), scored=False)
    body = [
        [
            [number, name, "WL"[team.rank - 1], chance.randrange(30)]
            for team in game.teams
            for name in team.players
        ]
        for number, game in enumerate(games, 1)
    ]
    return games, ["Match", "Player", "Result", "Kills"], body


def saved(chance, table):
    if chance.random() < 0.15:
        return workbook(Games=table)
    text = io.StringIO()
    csv.writer(text, delimiter=chance.choice(",;\t"), lineterminator=chance.choice(["\n", "\r\n"])).writerows(
        table
    )
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@pytest.mark.parametrize(
    "layout", [seats, no_header, team_cells, winners_and_losers, winner_column, places, row_per_player]
)
@given(seed=st.integers(0, 2**32))
def test_a_league_comes_back_from_every_layout(layout, seed):
    chance = random.Random(seed)
    games, header, body = layout(chance)
    spelling = chance.choice(DATE_FORMATS)
    blocks = [
        [[f"{g.played_at:{spelling}}", *row] for row in rows] for g, rows in zip(games, body, strict=True)
    ]
    table = [row for block in blocks[:: chance.choice([1, -1])] for row in block]
    if header:
        table = [["Date", *header], *table]
        order = chance.sample(range(len(table[0])), len(table[0]))
        table = [[row[column] for column in order] for row in table]
    if chance.random() < 0.3:
        table = [[number or "", *row] for number, row in enumerate(table, not header)]
    table = [["Our league"], []][: chance.randint(0, 2)] + table
    read = read_games(saved(chance, table)).games
    assert [(game.played_at, brief(game)) for game in read] == [
        (game.played_at, brief(game)) for game in games
    ]


@given(
    st.lists(
        st.text("=+-@'\",;|&/#aB1é", min_size=1, max_size=6), min_size=2, max_size=6, unique_by=str.casefold
    ),
    st.none()
    | st.dates(date(1800, 1, 1), date(2100, 1, 1))
    | st.datetimes(timezones=st.none() | st.timezones()).filter(lambda when: 1800 < when.year < 2900),
    st.floats(-1e12, 1e12),
)
def test_the_games_file_keeps_any_name_time_and_number(names, when, number):
    teams = tuple(TeamResult((name,), rank, None, ({"time": number},)) for rank, name in enumerate(names, 1))
    games = [GameResult(teams, when)]
    text = "".join(write_games(games, ["time"]))
    sheet = read_games(text.encode())
    assert sheet.games[0].teams == teams
    assert "".join(write_games(sheet.games, sheet.stat_names)) == text
    from_workbook = read_games(write_xlsx(*game_rows(games, ["time"])))
    assert (from_workbook.players, from_workbook.games[0].played_at) == (names, sheet.games[0].played_at)


SPLINTERS = [
    b",",
    b";",
    b'"',
    b"\n",
    b"\r",
    b"\0",
    b"-",
    b"1",
    b"9" * 30,
    b"1e400",
    b"\xff",
    b" vs ",
    b"[",
    b"&",
    "²½٣".encode(),
]


def damaged(chance, data):
    for _ in range(chance.randint(1, 6)):
        start = chance.randrange(len(data) + 1)
        other = chance.randrange(len(data) + 1)
        insert = chance.choice([b"", chance.choice(SPLINTERS), data[other : other + 20]])
        data = data[:start] + insert + data[start + chance.choice([0, 1, 8, 60]) :]
    return data


SHEETS = [path for path in sorted(SAMPLES.rglob("[a-z]*.*")) if "expected" not in path.name]


@pytest.mark.parametrize(
    "path", [*SHEETS, SAMPLES / "row_per_player.expected.csv"], ids=lambda path: path.name
)
@settings(max_examples=10)
@given(seed=st.integers(0, 2**32))
def test_a_damaged_file_is_read_or_refused_cleanly(path, seed):
    chance = random.Random(seed)
    data = damaged(chance, path.read_bytes())
    for read in (read_roster, read_matchzy_csv):
        with suppress(Refusal):
            read(data)
    with suppress(Refusal):
        inspection = inspect_games(data)
        roles = {chance.randrange(8): chance.choice(inspection.roles)[0] for _ in range(chance.randint(0, 3))}
        games = read_games(data, Choices(skip_bad_rows=True, roles=roles, winner="first")).games
        assert games
        assert all(checked(game) == game for game in games)
