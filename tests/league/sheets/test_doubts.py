"""A reading that looks wrong is a question, and a refusal names its real cause."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.sheets.problems import SheetRefusal
from league.sheets.reader import Choices, inspect_games, read_games
from tests.league.sheets.helpers import SAMPLES, brief, rows, told, workbook

HARD = SAMPLES / "hard"
ANSWERS = {"diary": {"kept_by": "Me"}, "setting_as_player": {"numbers": "places"}}
PAIRINGS = ["Ana,Bo", "Bo,Cy", "Cy,Ana", "Ana,Cy", "Bo,Ana", "Cy,Bo"]


def asked(data, **choices):
    inspection = inspect_games(rows(data) if isinstance(data, str) else data, Choices(**choices))
    assert not (inspection.is_ready and inspection.questions)
    return [question.choice for question in inspection.questions]


def six_games(header, cells):
    return " // ".join([header, *map(",".join, zip(PAIRINGS, cells.split(), strict=True))])


def exactly(game):
    return game.played_at, sorted((sorted(team.players), team.rank, team.score) for team in game.teams)


@pytest.mark.parametrize("expected", sorted(HARD.glob("*.expected.csv")), ids=lambda path: path.name)
def test_each_hard_sample_gives_its_games_unaided_or_after_one_question(expected):
    (sample,) = set(HARD.glob(expected.name.replace("expected.csv", "*"))) - {expected}
    answer = ANSWERS.get(sample.stem, {})
    assert asked(sample.read_bytes()) == list(answer)
    games = read_games(sample.read_bytes(), Choices(**answer)).games
    assert list(map(exactly, games)) == list(map(exactly, read_games(expected.read_bytes()).games))


@pytest.mark.parametrize(
    ("text", "choice", "answers"),
    [
        (
            "P1,P2,Győztes // Ana,Bo,Ana // Ana,Cy,Cy",
            "unused_results",
            {"use": "Ana > Bo; Cy > Ana", "loser": "Bo > Ana; Ana > Cy"},
        ),
        (
            "P1,P2,Score,Győztes // Ana,Bo,11-4,Ana // Ana,Cy,11-9,Cy",
            "unused_results",
            {"use": "Ana 11 > Bo 4; Cy 11 > Ana 9", "ignore": "Ana 11 > Bo 4; Ana 11 > Cy 9"},
        ),
        (
            "Winners,Losers,Result // Ana,Bo,1 // Ana,Cy,-1",
            "unused_results",
            {"use": "Ana > Bo; Cy > Ana", "ignore": "Ana > Bo; Ana > Cy"},
        ),
        (
            "P1,P2,Eka,Toka // Ana,Bo,6-4,3-6 // Ana,Cy,1-6,2-6",
            "unused_results",
            {"use": "Ana 1 = Bo 1; Cy 2 > Ana 0", "ignore": "Ana 6 > Bo 4; Cy 6 > Ana 1"},
        ),
        (
            "Red,Kaveri,Blue,Score // Ana,Cy,Bo,1-0 // Bo,Ana,Cy,0-2",
            "unused_results",
            {"use": "Ana+Cy 1 > Bo 0; Cy 2 > Ana+Bo 0", "ignore": "Ana 1 > Bo 0; Cy 2 > Bo 0"},
        ),
        (
            "Game,Team,Player,Goals,Lopputulos // 1,A,Ana,1,3 // 1,A,Bo,0,3 // 1,B,Cy,2,2 // 1,B,Di,0,2",
            "unused_results",
            {"use": "Ana+Bo 3 > Cy+Di 2", "ignore": "Cy+Di 2 > Ana+Bo 1"},
        ),
        (
            "P1,P2,Result // Ana,Bo,voitto // Ana,Cy,tappio",
            "winner",
            {"last": "Ana > Bo; Cy > Ana", "first": "Bo > Ana; Ana > Cy"},
        ),
        (
            "Game,Player,Result // 1,Ana,voitto // 1,Bo,tappio // 2,Ana,tappio // 2,Cy,voitto",
            "winner",
            {"last": "Ana > Bo; Cy > Ana", "first": "Bo > Ana; Ana > Cy"},
        ),
        (
            "Kausi,Winner,Loser // 24/25,Ana,Bo // 24/25,Cy,Ana // 24/25,Bo,Cy",
            "fixed_score",
            {
                "ignore": "Ana > Bo; Cy > Ana; Bo > Cy",
                "keep": "Ana 25 > Bo 24; Cy 25 > Ana 24; Bo 25 > Cy 24",
            },
        ),
        ("Player 1,Player 2,Score // 7,12,3-1 // 12,9,0-2", "odd_names", {"keep": "7 3 > 12 1; 9 2 > 12 0"}),
        (
            "Winner,Loser // Ana,Bo // Cy,Ana // WINNER,LOSER // Bo,Cy",
            "odd_names",
            {"skip": "Ana > Bo; Cy > Ana; Bo > Cy"},
        ),
        (
            "Winner,Loser // Ana,Bo // Cy,Ana // Bo,11-7 // Bo,Cy",
            "odd_names",
            {"skip": "Ana > Bo; Cy > Ana; Bo > Cy"},
        ),
        (
            six_games("P1,P2,Score", "3-1 2-0 5-4 1-0 3-2 4-1"),
            "same_winner",
            {"keep": "Ana 3 > Bo 1; Bo 2 > Cy 0; Cy 5 > Ana 4; Ana 1 > Cy 0; Bo 3 > Ana 2; Cy 4 > Bo 1"},
        ),
        (
            "Date,Ana,Bo,Cy // 2026-01-02,1,0,0 // 2026-01-03,,0,1",
            "numbers",
            {"scores": "Ana 1 > Bo 0 = Cy 0; Cy 1 > Bo 0", "places": "Bo = Cy > Ana; Bo > Cy"},
        ),
        ("Date,Ana,Bo,Cy,Di // 2026-01-02,1,0,0,1", "numbers", {"scores": "Ana+Di > Bo+Cy"}),
        (
            "Game,Ana,Bo,Cy // Azul,1.5,1.5,3 // Ra,3,2,1",
            "numbers",
            {"places": "Ana = Bo > Cy; Cy > Bo > Ana"},
        ),
        (
            "Date,Deck1,Deck2,gl1,gl2 // 2026-01-02,Ana,Bo,1662,1383 // 2026-01-03,Bo,Ana,1593,1608",
            "unused_results",
            {"use": "Ana 1662 > Bo 1383; Ana 1608 > Bo 1593"},
        ),
        ("Opponent,Result // Bo,Win // Cy,Loss", "kept_by", {"Ana": "Ana > Bo; Cy > Ana"}),
        (
            "Date,Winner,Loser // 3 March,Ana,Bo // 4 March,Cy,Ana // 5 March,Bo,Cy",
            "unreadable",
            {"ignore": "Ana > Bo; Cy > Ana; Bo > Cy"},
        ),
        (
            "1,Ana,Huns,W // 1,Bo,Goths,L // 2,Ana,Goths,L // 2,Bo,Celts,W",
            "players_in",
            {"B": "Ana > Bo; Bo > Ana"},
        ),
    ],
)
def test_a_doubt_is_one_question_and_its_answer_settles_it(text, choice, answers):
    assert asked(text) == [choice]
    for answer, games in answers.items():
        assert told(text, **{choice: answer}) == games


@pytest.mark.parametrize(
    "text",
    [
        "P1,P2,Score 1,Score 2,Winner // Ana,Bo,70,72,Ana // Ana,Bo,75,71,Bo",
        "Game,Player,Score,Place // 1,Ana,70,1 // 1,Bo,72,2 // 2,Ana,75,2 // 2,Bo,71,1",
    ],
)
def test_winners_with_the_lower_score_are_asked_about(text):
    assert asked(text) == ["high_score_wins"]
    assert not inspect_games(rows(text)).may_skip
    assert told(text, high_score_wins=False) == "Ana 70 > Bo 72; Bo 71 > Ana 75"


@pytest.mark.parametrize(
    ("cell", "code"), [("#REF!", "broken_formula"), ("#N/A", "broken_formula"), ("Di &", "unfinished_team")]
)
def test_what_is_no_name_is_a_problem_of_its_row(cell, code):
    (problem,) = inspect_games(rows(f"P1,P2,Score // Ana,Bo,2-1 // Cy,{cell},1-3 // Bo,Cy,0-1")).problems
    assert (problem.line, problem.column, problem.code) == (3, "“P2”", code)


@pytest.mark.parametrize("name", ["#BEZUG!", "TBD", "2026-01-02", "Di (4-3 pens)"])
def test_what_is_unlike_a_name_is_asked_about(name):
    assert asked(f"Player 1,Player 2,Score // Ana,Bo,2-1 // Cy,{name},1-3 // Bo,Cy,0-1") == ["odd_names"]


def test_a_game_that_neither_side_won_is_a_problem():
    (problem,) = inspect_games(rows("Red,Blue,Red won,Blue won // Ana,Bo,1,0 // Bo,Cy,0,0")).problems
    assert (problem.line, problem.code) == (3, "bad_outcome")


def test_a_date_without_a_year_is_not_taken_for_the_score():
    assert asked("3/4,Ana,Bo,11,6 // 5/4,Bo,Cy,11,3 // 9/4,Cy,Ana,8,11") == ["unused_results"]


def test_lines_without_cells_are_refused_as_such_unless_they_are_pairings():
    (problem,) = inspect_games(rows("Ana // Bo // Cy // Ana")).problems
    assert problem.code == "no_cells"
    assert told(" // ".join(PAIRINGS).replace(",", " "), winner="first").startswith("Ana > Bo; Bo > Cy")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",Ana,Bo,Cy // Ana,x,W,L // Bo,L,x,W // Cy,W,L,x", "cross table"),
        (",Ana,Bo,Cy // Ana,,3,1 // Bo,1,,3 // Cy,3,2,", "cross table"),
        ("Ana,Bo // 3,1 // 4,5 // 9,6 // 11,12 // 15,13 // 16,20", "running totals"),
        ("P1,P2,Score,,P1,P2,Score // Ana,Bo,2-1,,Ed,Flo,2-0 // Bo,Ana,0-2,,Flo,Ed,2-1", "side by side"),
    ],
)
def test_a_table_that_is_no_list_of_games_is_refused_for_what_it_is(text, cause):
    (problem,) = inspect_games(rows(text)).problems
    assert cause in problem.message


def test_labels_are_not_taken_for_winners():
    games = [f"{kind},{pairing}" for kind in ("cup", "friendly") for pairing in PAIRINGS]
    assert asked(" // ".join(["Winner,Loser,Kuka", *games])) == ["unused_results", "odd_names"]
    assert told(" // ".join(["Winner,Loser", *["Ana,Bo", "Cy,Di"] * 4])) == "; ".join(
        ["Ana > Bo; Cy > Di"] * 4
    )


def test_a_remark_in_every_row_is_not_taken_for_a_loser():
    assert asked(six_games("Winner,Loser,More losers", "checked " * 6)) == ["odd_names"]


MISLEADING = " // ".join(
    [
        "Winner,Loser,Kuka,Ketä,Erät",
        *["Ana,Ana,Ana,Bo,2-0", "Bo,Bo,Bo,Cy,1-2", "Cy,Cy,Cy,Ana,2-1", "Ana,Cy,Ana,Cy,0-2"],
    ]
)


def test_many_failed_rows_put_the_layout_in_doubt_and_cannot_be_skipped():
    inspection = inspect_games(rows(MISLEADING), Choices(skip_bad_rows=True))
    assert [question.choice for question in inspection.questions] == ["layout", "players_in", "result_in"]
    assert str(inspection.problems[0]).startswith("3 of 4 games could not be read")
    assert not inspection.may_skip
    with pytest.raises(SheetRefusal):
        told(MISLEADING, skip_bad_rows=True, layout="row_per_game")
    games = told(MISLEADING, layout="row_per_game", players_in="C,D", result_in="E")
    assert games == "Ana 2 > Bo 0; Cy 2 > Bo 1; Cy 2 > Ana 1; Cy 2 > Ana 0"


def test_once_the_columns_are_vouched_for_up_to_half_the_rows_can_be_skipped():
    vouched = {"skip_bad_rows": True, "players_in": "A,B", "result_in": "C"}
    text = "P1,P2,Score // Ana,Bo,2-1 // Bo,Cy,0-2 // Cy,Ana,3-0" + " // Ana,Cy,rain" * 3
    assert not inspect_games(rows(text), Choices(skip_bad_rows=True)).is_ready
    assert told(text, **vouched) == "Ana 2 > Bo 1; Cy 2 > Bo 0; Cy 3 > Ana 0"
    assert not inspect_games(rows(text + " // Ana,Cy,rain"), Choices(**vouched)).is_ready


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "cp1251"), ("Michał", "cp1250")])
def test_names_in_another_code_page_are_refused(name, encoding):
    (problem,) = inspect_games(f"Winner,Loser\n{name},Bo\n".encode(encoding)).problems
    assert problem.code == "garbled_name"


def test_a_player_whose_name_is_a_heading_is_not_left_out():
    text = "Date,Ana,Nick,Bo // 2026-01-02,41,50,37 // 2026-01-03,20,30,60"
    assert asked(text, numbers="scores") == ["unused_results"]
    assert told(text, numbers="scores", unused_results="use").startswith("Nick 50 > Ana 41 > Bo 37")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("P1,P2,Score // Ana,Bo,11-7 // ,,9-11 // Cy,Bo,11-3", 3),
        ("Winner,Loser,Score // Ana,Bo,6-3 // Bo,Di,w/o // Di,Ana,not played", 3),
    ],
)
def test_a_result_is_never_dropped_with_its_row_or_column(text, line):
    assert inspect_games(rows(text)).problems[0].line == line


@pytest.mark.parametrize(
    ("text", "choices", "games"),
    [
        (
            "2,6,10,8,3,5 // 2,10,6,8,10,9",
            {"layout": "row_per_game", "players_in": "A,B,C,D", "result_in": "E,F", "odd_names": "keep"},
            "10+8 5 > 2+6 3; 10+2 10 > 6+8 9",
        ),
        (
            "Kuka,Peli,Sija,Kierrokset // Ana,a,1,9 // Bo,a,2,7 // Ana,b,2,4 // Cy,b,1,5",
            {"layout": "row_per_player", "players_in": "A", "result_in": "C", "numbers": "places"},
            "Ana > Bo; Cy > Ana",
        ),
        (
            "Eka,Ana,Bo // Toka,Bo,Cy // Tulos,2-0,1-2",
            {"layout": "column_per_game", "has_header": False},
            "Ana 2 > Bo 0; Cy 2 > Bo 1",
        ),
    ],
)
def test_plain_answers_are_enough(text, choices, games):
    assert told(text, **choices) == games


def test_a_worksheet_of_results_that_cannot_be_read_is_not_passed_over():
    spring = [["Winner", "Loser"], ["Ana", "Bo"]]
    autumn = [["Date", "Who", "Score"], ["2026-01-02", "Ana Cy", "2-1"], ["2026-01-03", "Bo Cy", "0-2"]]
    data = workbook(Autumn=autumn, Spring=spring)
    assert asked(data) == ["worksheet"]
    assert told(data, worksheet="Spring") == "Ana > Bo"


def nonsense(chance):
    return "".join(chance.choice("bcfhjkmqrz") + chance.choice("äöyu") for _ in range(3)).capitalize()


@given(seed=st.integers(0, 2**32))
def test_a_sheet_in_an_unknown_language_is_read_rightly_or_not_at_all(seed):
    """Its result is a name or a word, beside scores that may be winner first, or level, or missing."""
    chance = random.Random(seed)
    win, loss = chance.sample(sorted({nonsense(chance) for _ in range(5)}), 2)
    by_name, winner_first = chance.random() < 0.5, chance.random() < 0.5
    lines, expected = [",".join(nonsense(chance) for _ in range(4))], []
    for _ in range(chance.randint(10, 20)):
        first, second = chance.sample(["Ana", "Bo", "Cy", "Di", "Ed"], 2)
        has_won, low = chance.random() < 0.5, chance.choice([*range(11), 11, None])
        score = "" if low is None else f"11-{low}" if has_won or winner_first else f"{low}-11"
        winner, loser = (first, second) if has_won else (second, first)
        lines.append(f"{first},{second},{score},{winner if by_name else win if has_won else loss}")
        expected.append(f"{winner} > {loser}" if low is None else f"{winner} 11 > {loser} {low}")
    with suppress(SheetRefusal):
        assert list(map(brief, read_games("\n".join(lines).encode()).games)) == expected
