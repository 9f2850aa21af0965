import json
from datetime import UTC, date, datetime

import pytest

from league.errors import Refusal
from league.sheets.problems import SheetRefusal
from league.sheets.reader import Choices, inspect_games, read_games
from league.sheets.writer import write_games
from tests.league.sheets.helpers import SAMPLES, brief, rows, told, workbook

GAMES_FILE = "game,played_at,team,player,rank,score"


def sample(name):
    return (SAMPLES / name).read_bytes()


def problems(data, **choices):
    with pytest.raises(SheetRefusal) as caught:
        read_games(data, Choices(**choices))
    return [(problem.line, problem.column.strip("“”"), problem.code) for problem in caught.value.problems]


def test_public_histories_come_back_byte_for_byte(data_folder):
    paths = sorted((data_folder / "histories").glob("*.csv"))
    assert paths
    for path in paths:
        sheet = read_games(path.read_bytes())
        assert "".join(write_games(sheet.games, sheet.stat_names)).encode() == path.read_bytes()
        assert sheet.notices == ()


def test_every_bad_row_is_named_at_once():
    assert problems(sample("bad_rows.csv")) == [
        (3, "team 2", "duplicate_player"),
        (4, "team 2", "empty_team"),
        (5, "date", "bad_date"),
        (6, "score 1", "bad_score"),
    ]


def test_bad_rows_can_be_left_out_and_are_explained():
    sheet = read_games(sample("bad_rows.csv"), Choices(skip_bad_rows=True))
    assert sheet.lines == [2]
    assert [list(skipped.lines) for skipped in sheet.skipped] == [[3, 4, 5, 6]]
    assert any("“ten” is not a score" in notice for notice in sheet.notices)


def test_one_bad_row_takes_its_whole_game_with_it():
    text = (
        f"{GAMES_FILE},kills // 1,,1,Ana,1,,x // 1,,1,Cy,1,,2 // 1,,2,Bo,2,,3 // 2,,1,Ana,2,,1 // "
        "2,,2,Bo,1,,1"
    )
    assert problems(rows(text)) == [(2, "kills", "bad_number")]
    assert told(text, skip_bad_rows=True) == "Bo > Ana"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (f"{GAMES_FILE} // 1,,1,Ana,1, // 1,,1,Cy,2, // 1,,2,Bo,2,", (3, "rank", "rows_disagree")),
        (f"{GAMES_FILE} // 1,2026-01-02,1,Ana,1, // 1,2026-01-03,2,Bo,2,", (3, "played_at", "rows_disagree")),
        (f"{GAMES_FILE} // 1,,1,Ana,1,3 // 1,,2,Bo,2,5", (2, "rank", "ranks_contradict_scores")),
        (f"{GAMES_FILE} // 1,,1,Ana,1, // 1,,2,,2,", (3, "player", "empty_name")),
        (f"{GAMES_FILE} // 1,,1,Ana,1, // 1,,,Cy,1, // 1,,2,Bo,2,", (3, "team", "missing_team")),
        (f"{GAMES_FILE} // 1,,1,Ana,1, // 1,,2,Bo,2, // ,,2,Cy,2,", (4, "game", "missing_game")),
        (f"{GAMES_FILE} // 1,,1,Ana,1,1e99 // 1,,2,Bo,2,0", (2, "rank", "bad_number")),
        ("game,player,result // 1,Ana,W // 1,Bo,W // 2,Ana,W // 2,Bo,L", (2, "result", "bad_outcome")),
        ("game,player,won // 1,Ana,1 // 1,Bo,0 // ,Cy,1 // 2,Di,0 // 2,Bo,1", (4, "game", "missing_game")),
        ("game,player,won // 1,Ana,1 // 1,Bo,0 // 2,Di,0 // 2,Bo,1 // 22,Cy,1", (6, "game", "too_few_teams")),
        ("P1,P2,Winner // Ana,Bo,Ana // Ana,Bo,Cy // Bo,Ana,Bo", (3, "Winner", "unknown_winner")),
        ("P1,P2,Score // Ana,Bo,10-7 // Ana,Bo,", (3, "Score", "missing_result")),
        ("P1,P2,Score // Ana,Bo,10-7 // Ana,Bo,2026-10-07 // Bo,Ana,3-1", (3, "Score", "bad_score")),
        ("Winner,Loser // Ana,Bo // Ana,? // Cy,Bo", (3, "Loser", "unknown_player")),
        ("Winner,Loser // Ana,Bo // Silva,Ana,Bo // Cy,Bo", (3, "C", "too_many_cells")),
        ("P1,S1,P2,S2,P3,S3 // Ana,3,Bo,2,Cy,1 // Ana,3,Bo,2,,9", (3, "P3", "empty_team")),
        ("Winner,Loser", (None, "", "no_games")),
        ("fruit,price // apple,3 // pear,4", (None, "", "unknown_layout")),
        ("Player,Rating // Ana,1500 // Bo,1400", (None, "", "unknown_layout")),
    ],
)
def test_a_problem_has_its_line_and_column(text, problem):
    assert problems(rows(text)) == [problem]


def test_day_or_month_first_is_asked():
    data = sample("ambiguous_dates.csv")
    with pytest.raises(SheetRefusal, match="day or the month"):
        read_games(data)
    assert read_games(data, Choices(date_order="day_first")).games[0].played_at == date(2026, 4, 3)
    assert read_games(data, Choices(date_order="month_first")).games[0].played_at == date(2026, 3, 4)


def test_a_future_date_is_a_problem():
    data = rows("date,winner,loser // 2026-03-02,Ana,Bo // 2062-03-02,Ana,Bo")
    assert problems(data, today=date(2026, 3, 2)) == [(3, "date", "future_date")]
    assert len(read_games(data).games) == 2


def test_newest_first_is_turned_round_even_within_a_day():
    text = "date,winner,loser // 2026-03-09,Cy,Di // 2026-03-02,Bo,Cy // 2026-03-02,Ana,Bo"
    assert read_games(rows(text)).lines == [4, 3, 2]
    assert read_games(rows(text), Choices(row_order="oldest_first")).lines == [3, 4, 2]


def test_an_undated_game_follows_the_one_before_it():
    text = (
        "date,winner,loser // 2026-03-01,A1,Bo // 2026-03-09,Cy,Di // ?,Bo,Cy // "
        "2026-03-02,Ana,Bo // 2026-03-10,Di,Bo"
    )
    sheet = read_games(rows(text))
    assert sheet.lines == [2, 5, 3, 4, 6]
    assert sheet.games[3].played_at is None


def test_time_map_notes_and_rated_are_kept():
    text = "Date,Time,Winner,Loser,Map,Notes,Rated // 2026-03-02,7:30 pm,Ana,Bo,Arabia,close one,no"
    (game,) = read_games(rows(text)).games
    assert (game.played_at, game.map, game.notes, game.rated) == (
        datetime(2026, 3, 2, 19, 30),
        "Arabia",
        "close one",
        False,
    )


def test_merges_and_first_spellings():
    text = "Winner,Loser // ana,Robert // ANA,Bob // bob,Ana"
    assert told(text, merges={"BOB": "Robert"}) == "ana > Robert; ana > Robert; Robert > ana"


@pytest.mark.parametrize(
    ("roles", "games"),
    [
        ({0: "losers", 1: "winners", 2: "ignore", 3: "ignore"}, "Bo > Ana"),
        ({2: "score:2", 3: "score:1"}, "Bo 3 > Ana 1"),
        ({0: "players:2", 1: "players:1"}, "Ana 3 > Bo 1"),
        ({0: "players:1"}, "Ana 3 > Bo 1"),
        ({3: "score:2"}, "Ana 3 > Bo 1"),
    ],
)
def test_roles_can_be_overruled(roles, games):
    assert told("P1,P2,Score 1,Score 2 // Ana,Bo,3,1", roles=roles) == games


def test_the_preview_says_what_each_column_was_taken_for():
    inspection = inspect_games(sample("team_cells.csv"))
    column = inspection.columns[2]
    assert (column.letter, column.heading, column.examples[0]) == ("C", "Team B", "José & Mei")
    assert column.role_label == dict(inspection.roles)[column.role] == "Players of side 2"


def test_the_fingerprint_follows_the_headings_only():
    texts = ("Winner,Loser // Ana,Bo", "winner;LOSER // Cy;Di // Bo;Cy", "Loser,Winner // Ana,Bo")
    first, same, other = (inspect_games(rows(text)).fingerprint for text in texts)
    assert first == same != other


def test_choices_survive_json():
    choices = Choices(
        roles={2: "score:1"}, merges={"Bob": "Robert"}, date_order="day_first", winning_score=10
    )
    assert Choices.from_json(json.loads(json.dumps(choices.to_json()))) == choices


@pytest.mark.parametrize(
    "data",
    [
        [],
        {"colour": 1},
        {"roles": {"x": "date"}},
        {"roles": {"1": "players:0"}},
        {"winner": []},
        {"merges": {"a": 1}},
    ],
)
def test_bad_choices_are_refused(data):
    with pytest.raises(Refusal) as caught:
        Choices.from_json(data)
    assert caught.value.code == "bad_choice"


SPRING = [["Date", "Winner", "Loser"], [datetime(2026, 3, 2), "Ana", "Bo"]]
AUTUMN = [["Date", "P1", "P2", "Score"], [45_931, "Cy", "Ana", "10-7"]]
STANDINGS = [["Player", "Wins", "Rating"], ["Ana", 3, 1510], ["Bo", 1, 1490], ["Cy", 0, 1400]]


def test_the_worksheet_with_games_is_found():
    sheet = read_games(workbook(Standings=STANDINGS, Games=SPRING, Empty=[]))
    assert [(game.played_at, brief(game)) for game in sheet.games] == [(date(2026, 3, 2), "Ana > Bo")]
    assert sheet.notices == ("Worksheets not read: “Standings”.",)


def test_a_ranking_is_not_taken_for_a_game():
    ranking = [["Rank", "Player", "Points"], [1, "Ana", 9], [2, "Bo", 3]]
    assert told(workbook(Table=ranking, Games=SPRING)) == "Ana > Bo"


def test_several_worksheets_with_games_are_a_question():
    data = workbook(Spring=SPRING, Autumn=AUTUMN, Standings=STANDINGS)
    (question,) = inspect_games(data).questions
    assert [answer.value for answer in question.answers] == ["Spring", "Autumn", "*"]
    assert told(data, worksheet="Spring") == "Ana > Bo"
    assert told(data, worksheet="*") == "Cy 10 > Ana 7; Ana > Bo"
    with pytest.raises(Refusal, match="no worksheet"):
        told(data, worksheet="Winter")


def test_an_unfinished_chess_game_is_skipped_with_a_notice():
    assert read_games(sample("club.pgn")).notices == ("Skipped 1 row (line 17): the game is unfinished.",)


def test_pgn_comments_escapes_and_times():
    text = (
        '[White "Ana \\"Ace\\""] // [Black "Bo"] // [Result "1-0"] // [UTCDate "2026.05.04"] // '
        '[UTCTime "18:00:01"] // '
        '1. e4 { as in // [White "Morphy"] // } 1-0 // '
        '[Date "????.??.??"][White "Bo"][Black "Cy"][Result "0-1"]'
    )
    assert [(game.played_at, brief(game)) for game in read_games(rows(text)).games] == [
        (datetime(2026, 5, 4, 18, 0, 1, tzinfo=UTC), 'Ana "Ace" > Bo'),
        (None, "Cy > Bo"),
    ]
