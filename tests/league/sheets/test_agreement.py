"""Sheets whose headings or words we do not know, and whose columns explain one another."""

import pytest

from league.sheets.reader import inspect_games
from tests.league.sheets.helpers import rows, told, workbook

SIX = ["Ana,Bo,11-9", "Bo,Cy,7-11", "Cy,Ana,11-2", "Ana,Cy,3-11", "Bo,Ana,11-5", "Cy,Bo,8-11"]
SIX_READ = "Ana 11 > Bo 9; Cy 11 > Bo 7; Cy 11 > Ana 2; Cy 11 > Ana 3; Bo 11 > Ana 5; Bo 11 > Cy 8"


def six_games(header, cells, *more):
    return " // ".join(
        [header, *(f"{row},{cell}" for row, cell in zip(SIX, cells.split(), strict=True)), *more]
    )


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("P1,P2,Winner,Score // Ana,Cy,Cy,11-9", "Cy 11 > Ana 9"),
        ("Ana,Bo,Ana,11-4 // Ana,Cy,Cy,11-9 // Bo,Cy,Bo,11-7", "Ana 11 > Bo 4; Cy 11 > Ana 9; Bo 11 > Cy 7"),
        ("P1,P2,Winner,Score // Ana,Cy,Cy,6-4 3-6 6-2 // Ana,Bo,Ana,6-0 6-0", "Cy 2 > Ana 1; Ana 2 > Bo 0"),
        ("Player,Opponent,W/L,Score // Ana,Cy,L,11-9 // Ana,Bo,W,11-3", "Cy 11 > Ana 9; Ana 11 > Bo 3"),
        ("P1,P2,Result,Score // Ana,Cy,L,11-9 // Ana,Bo,W,11-3", "Cy 11 > Ana 9; Ana 11 > Bo 3"),
        ("P1,P2,Winner,Score // Ana,Cy,Cy,9-11 // Ana,Bo,Ana,11-3", "Cy 11 > Ana 9; Ana 11 > Bo 3"),
    ],
)
def test_scores_written_winner_first(text, games):
    assert told(text) == games


@pytest.mark.parametrize(
    ("score", "game"),
    [
        ("2-2 (4-3 pens)", "Ana 2 > Bo 2"),
        ("2-2 (3-4 pens)", "Bo 2 > Ana 2"),
        ("2-2 (p 0-2)", "Bo 2 > Ana 2"),
        ("2-2 aet (1-2 on penalties)", "Bo 2 > Ana 2"),
        ("2-2 pens 3-4", "Bo 2 > Ana 2"),
        ("2:2 n.V. 3:4 i.E.", "Bo 2 > Ana 2"),
        ("2(3)-2(4)", "Bo 2 > Ana 2"),
        ("2-2 (3-4)", "Bo 2 > Ana 2"),
        ("2:2 (1:0)", "Ana 2 = Bo 2"),
        ("2-2 (HT 0-2)", "Ana 2 = Bo 2"),
        ("6-3 3-6 [8-10]", "Bo 2 > Ana 1"),
        ("6-3 3-6 (8-10)", "Bo 2 > Ana 1"),
        ("6-3 3-6 0-1", "Bo 2 > Ana 1"),
        ("7-6 (7-2) 3-6 6-7 (5-7)", "Bo 2 > Ana 1"),
        ("6-3 6-7 (5-7)", "Ana 1 = Bo 1"),
        ("6-3 3-6 2-1", "Ana 1 = Bo 1"),
        ("25-20 20-25 15-13", "Ana 2 > Bo 1"),
    ],
)
def test_what_decides_a_level_score(score, game):
    assert told(f"Home,Away,Score // Cy,Di,3:1 (0:1) // Ana,Bo,{score}") == f"Cy 3 > Di 1; {game}"


def test_a_shoot_out_without_its_score_is_no_draw():
    (problem,) = inspect_games(rows("Home,Away,Score // Cy,Di,3-1 // Ana,Bo,2-2 (Bo won on pens)")).problems
    assert (problem.line, problem.code) == (3, "bad_score")


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Score,Pens // Cy,Di,3-1, // Ana,Bo,2-2,3-4",
        "Home,Away,Score,Rangaistuspotkut // Cy,Di,3-1, // Ana,Bo,2-2,3-4",
        "Home,Away,Score,Jatkoon // Cy,Di,3-1, // Ana,Bo,2-2,Bo",
        "Home,Away,Home goals,Away goals,Away pens,Home pens // Cy,Di,3,1,, // Ana,Bo,2,2,4,3",
        "Home,Away,Home goals,Away goals,RP koti,RP vieras // Cy,Di,3,1,, // Ana,Bo,2,2,3,4",
        "Home,Away,Score,Result // Cy,Di,3-1,W // Ana,Bo,2-2,L",
    ],
)
def test_a_column_decides_level_games(text):
    assert told(text) == "Cy 3 > Di 1; Bo 2 > Ana 2"


def test_a_tie_break_far_down_a_long_sheet_is_found():
    text = " // ".join(["P1,P2,Score,Jatko", *["Cy,Di,3-1,", "Cy,Di,0-2,"] * 600, "Ana,Bo,2-2,3-4"])
    assert told(text).endswith("Bo 2 > Ana 2")


def test_sets_are_known_by_their_numbered_headings():
    text = "P1,P2,Erä 1,Erä 2,Erä 3 // Ana,Bo,6-4,3-6,2-6 // Ana,Cy,6-1,6-2,"
    assert told(text) == "Bo 2 > Ana 1; Ana 2 > Cy 0"


@pytest.mark.parametrize(
    ("cells", "ends"),
    [
        ("voitto tappio voitto tappio voitto tappio", ("tappio", "voitto", "tasan")),
        ("V P V P V P", ("P", "V", "X")),
        ("P V P V P V", ("V", "P", "N")),
        ("1 2 1 2 1 2", ("2", "1", "0")),
        ("Ana Cy Cy Cy Bo Bo", ("Bo", "Ana", "")),
    ],
)
def test_scores_tell_what_a_word_means_in_the_games_that_have_none(cells, ends):
    lost, won, drawn = ends
    text = six_games(
        "P1,P2,Score,Lopputulos", cells, f"Ana,Bo,,{lost}", f"Ana,Bo,5-5,{won}", f"Ana,Cy,4-4,{drawn}"
    )
    assert told(text) == f"{SIX_READ}; Bo > Ana; Ana 5 > Bo 5; Ana 4 = Cy 4"


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Serves first", "Ana Bo Ana Ana Bo Cy"),
        ("Pöytä", "1 1 2 2 1 2"),
        ("Half-time", "1-5 5-1 5-2 2-5 0-5 5-4"),
        ("Reversed", "9-11 11-7 2-11 11-3 5-11 11-8"),
        ("Referee", "Cy Ana Bo Bo Cy Ana"),
        ("Season", "2024/25 2024/25 2024/25 2025/26 2025/26 2025/26"),
    ],
)
def test_a_column_that_is_no_result_is_left_alone(header, cells):
    assert told(six_games(f"P1,P2,Score,{header}", cells)) == SIX_READ


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("Team 1,Team 2,Score // Ana - Bo,Cy - Di,10-7", "Ana+Bo 10 > Cy+Di 7"),
        ("Winner,Loser // Ana - Bo,Cy - Di // Bo - Cy,Di - Ana", "Ana+Bo > Cy+Di; Bo+Cy > Ana+Di"),
        ("Winner,Loser // Anne-Marie,Bo // Bo,Cy", "Anne-Marie > Bo; Bo > Cy"),
        ("Match,Score // Ana - Bo,10-7 // Bo - Cy,3-10", "Ana 10 > Bo 7; Cy 10 > Bo 3"),
        (
            "Red,Blue,Score // Ana,Cy,10-7 // Bo,Di, // Ana,Bo,4-10 // Cy,Di,",
            "Ana+Bo 10 > Cy+Di 7; Bo+Di 10 > Ana+Cy 4",
        ),
        ("Winners,Losers // Ana &,Cy & // Bo,Di // Ana,Bo", "Ana+Bo > Cy+Di; Ana > Bo"),
        (
            "Game,Result // Azul,Ana 41 / Bo 37 // Azul,Ana (8) / Bo (5) / Cy (12)",
            "Ana 41 > Bo 37; Cy 12 > Ana 8 > Bo 5",
        ),
        (
            "Players,Points // Ana / Bo / Cy,8 / 5 / 12 // Ana / Bo,41 / 37",
            "Cy 12 > Ana 8 > Bo 5; Ana 41 > Bo 37",
        ),
        ("P1,Legs 1,P2,Legs 2 // Ana,1,Bo,2* // Cy,2*,Ana,0", "Bo 2 > Ana 1; Cy 2 > Ana 0"),
        ("Ana,Bo,1 // Ana,Cy,0 // Bo,Cy,.5", "Ana > Bo; Cy > Ana; Bo = Cy"),
        ("P1,P2,Score // Ana,Bo,2-0 // Cy,BYE,2-0 // Ana,Cy, // Bo,Cy,", "Ana 2 > Bo 0"),
        ("Date,Ana,Bo,Cy // 2026-01-02,41,-11,-30", "Ana 41 > Bo -11 > Cy -30"),
        ("Player,Opponent,Lost // Ana,Bo,1 // Ana,Cy,0", "Bo > Ana; Ana > Cy"),
        ("Player,Opponent,Against,For // Ana,Bo,7,11", "Ana 11 > Bo 7"),
        ("Player,Opponent,GA,GF // Ana,Bo,7,11", "Ana 11 > Bo 7"),
        ("Home,Away,Home conceded,Away conceded // Ana,Bo,7,11", "Ana 11 > Bo 7"),
        ("Player,Lost to // Bo,Ana // Ana,Cy", "Ana > Bo; Cy > Ana"),
        ("Bo lost to Ana 7-11 // Ana loses to Cy 11-3", "Ana 11 > Bo 7; Cy 11 > Ana 3"),
        ("P1,P2,Loser // Ana,Bo,Bo // Ana,Cy,Ana", "Ana > Bo; Cy > Ana"),
        ("Players,Loser // Ana / Bo / Cy,Bo // Ana / Cy,Ana", "Ana = Cy > Bo; Cy > Ana"),
        (
            "P1,P2,Winner // Ana,Bo,A // Cy,Di,D // Bo,Ana,B // Bo,Ana,A",
            "Ana > Bo; Di > Cy; Bo > Ana; Ana > Bo",
        ),
        ("1st,2nd,Last // Ana,Bo,Cy // Cy,Ana,Bo", "Ana > Bo > Cy; Cy > Ana > Bo"),
        ("First out,Second out,Winner // Ana,Bo,Cy // Cy,Ana,Bo", "Cy > Ana = Bo; Bo > Ana = Cy"),
        ("Home,Away,1st half,2nd half // Ana,Bo,3-0,1-4", "Ana 4 = Bo 4"),
        ("Home,Away,Q1,Q2,Q3 // Ana,Bo,20-2,10-11,9-10", "Ana 39 > Bo 23"),
        ("Home,Away,Puolisko 1,Puolisko 2 // Ana,Bo,3-0,1-2 // Bo,Cy,1-1,0-1", "Ana 4 > Bo 2; Cy 2 > Bo 1"),
        ("Home,Away,Tauko,Loppu // Ana,Bo,2-0,9-11 // Bo,Cy,0-1,3-1", "Bo 11 > Ana 9; Bo 3 > Cy 1"),
        ("P1,P2,G1 P1,G1 P2,G2 P1,G2 P2 // Ana,Bo,7,11,9,11", "Bo 2 > Ana 0"),
        ("P1,P2 // Ana (11),Bo (7) // Bo (9),Cy (11)", "Ana 11 > Bo 7; Cy 11 > Bo 9"),
        (
            "P1,P2,Score,,Name,Wins // Ana,Bo,2-1,,Ana,1 // Cy,Bo,0-2,,Bo,1 // Ana,Cy,1-2,,Cy,1",
            "Ana 2 > Bo 1; Bo 2 > Cy 0; Cy 2 > Ana 1",
        ),
        (
            "Player,2026-01-02,2026-01-09,Total // Ana,41,20,61 // Bo,37,60,97 // Cy,,5,5",
            "Ana 41 > Bo 37; Bo 60 > Ana 20 > Cy 5",
        ),
        (
            "Date,Ana deck,Ana points,VictorDeck,VictorPoints // 2026-01-02,Elves,41,Rats,37",
            "Ana 41 > Victor 37",
        ),
        (
            "Track,Ana place,Bo place,Cy place // Spa,4,2,DNS // Imola,x,1,x // Monza,1,7,3",
            "Bo > Ana; Ana > Cy > Bo",
        ),
        (
            "Partner 1,Partner 2,Opponent 1,Opponent 2,Score // Ana,Bo,Cy,Di,10-7",
            "Ana+Bo 10 > Cy+Di 7",
        ),
        (
            "Player 1,Player 2,Player 3,Player 4,W/L Team 2,W/L Team 1 // Ana,Bo,Cy,Di,1,0",
            "Cy+Di > Ana+Bo",
        ),
        ("When,Winner,Loser // 2026-01-03_19-30-00,Ana,Bo // 2026-01-03 1845,Cy,Bo", "Cy > Bo; Ana > Bo"),
        ("P1,P2,P3,P4,Winner 1,Winner 2 // Ana,Bo,Cy,Di,Di,Cy", "Cy+Di > Ana+Bo"),
        ("P1,P2,P3,P4,Winners // Ana,Bo,Cy,Di,Di & Cy", "Cy+Di > Ana+Bo"),
        ("Round,Aff,Neg,Win // 1,Ana,Bo,Neg // 2,Bo,Cy,Aff", "Bo > Ana; Bo > Cy"),
        ("w1,w2,l1,l2,w1_old,l1_old // Ana,Bo,Cy,Di,1500,1600", "Ana+Bo > Cy+Di"),
        (
            "MatchID,Date,BeyA,BeyB,ScoreA,ScoreB // M1,2026-01-02,Ana,Bo,4,2 // M2,2026-01-02,Ana,Cy,1,4 // "
            "M3,2026-01-02,Bo,Ana,0,4",
            "Ana 4 > Bo 2; Cy 4 > Ana 1; Ana 4 > Bo 0",
        ),
        ("P1,P2,S1,S2 // Ana,Bo,2,1 // #N/A,#N/A,0,0 // #N/A,,,", "Ana 2 > Bo 1"),
        ("Team 1,Team 2,Score,Number of players // Owls,Cats,2-1,8", "Owls 2 > Cats 1"),
        ("won,def // Ana,Bo // Bo,Cy", "Ana > Bo; Bo > Cy"),
        ("Name,Game 1,Game 2 // Ana,W,L // Bo,W,W // Cy,L,L // Di,L,W", "Ana+Bo > Cy+Di; Bo+Di > Ana+Cy"),
        ("Date,Winner,Loser // 1,2026-01-02,Ana,Bo // 2,2026-01-03,Cy,Ana", "Ana > Bo; Cy > Ana"),
    ],
)
def test_other_ways_to_keep_a_row_per_game(text, games):
    assert told(text) == games


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (
            "Game,Player,Team,Red goals,Blue goals // 1,Ana,Red,3,4 // 1,Bo,Blue,3,4 // 2,Ana,Blue,1,1 // "
            "2,Bo,Red,1,1",
            "Bo 4 > Ana 3; Ana 1 = Bo 1",
        ),
        ("Game,Player,Lost // 1,Ana,0 // 1,Bo,1 // 2,Ana,1 // 2,Bo,0", "Ana > Bo; Bo > Ana"),
        ("Game,First name,Last name,Place // 1,Tom,Berg,1 // 1,Tom,Baker,2", "Tom Berg > Tom Baker"),
        (
            "Round,Table,Player,Place // 1,1,Ana,1 // 1,1,Bo,2 // 1,2,Cy,1 // 1,2,Di,2",
            "Ana > Bo; Cy > Di",
        ),
        (
            "Game,Player,Team,Goals,Own goals // 1,Ana,A,1,0 // 1,Cy,A,0,0 // 1,Bo,B,2,2 // 1,Di,B,0,0",
            "Ana+Cy 3 > Bo+Di 2",
        ),
        (
            "Date,Game,Player,Points // 2026-01-02,Azul,Ana,50 // 2026-01-02,Azul,Bo,40 // "
            "2026-01-02,Azul,Bo,45 // 2026-01-02,Azul,Ana,30",
            "Ana 50 > Bo 40; Bo 45 > Ana 30",
        ),
        (
            "Game,Player,Place // 1,Ana,1 // 1,Bo,2 // 2,Bo,1 // 2,Ana,2 // 1,Cy,1 // 1,Di,2 // "
            "3,Di,1 // 3,Bo,2",
            "Ana > Bo; Bo > Ana; Cy > Di; Di > Bo",
        ),
        (
            "Night,Player,Profit,Result // 1,Ana,30,won // 1,Bo,5,won // 1,Cy,-15,lost // 1,Di,-20,lost // "
            "2,Ana,-7,lost // 2,Bo,7,won",
            "Ana 30 > Bo 5 > Cy -15 > Di -20; Bo 7 > Ana -7",
        ),
        (
            "Game,Player,Score,Result // 1,Ana,3,P // 1,Bo,1,V // 2,Ana,0,V // 2,Bo,2,P // "
            "3,Ana,,V // 3,Bo,,P",
            "Ana 3 > Bo 1; Bo 2 > Ana 0; Bo > Ana",
        ),
    ],
)
def test_other_ways_to_keep_a_row_per_player(text, games):
    assert told(text) == games


def test_zeros_that_fill_a_sheet_are_players_who_stayed_away():
    text = " // ".join(["Ana,Bo,Cy,Di", *["10,7,0,0", "0,6,0,10", "0,0,10,8"] * 2])
    assert told(text, numbers="scores") == "; ".join(["Ana 10 > Bo 7; Di 10 > Bo 6; Cy 10 > Di 8"] * 2)
    points = " // ".join(["Ana,Bo,Cy,Di", *["3,1,0,0", "0,1,0,3", "0,0,3,1"] * 2])
    assert told(points, numbers="scores").startswith("Ana 3 > Bo 1 > Cy 0 = Di 0")


def test_a_zero_is_the_best_score_where_the_lowest_wins_and_no_place_among_places():
    assert told("Ana,Bo,Cy // 0,13,7 // 5,0,1", numbers="places") == "Ana > Cy > Bo; Bo > Cy > Ana"
    assert told("Ana,Bo,Cy // 0,2,1 // 2,1,0", numbers="places") == "Cy > Bo; Bo > Ana"


def test_a_rank_that_is_not_the_winners_is_no_place():
    text = "Game,Player,Rank,Winner // 1,Ana,1,Bo // 1,Bo,2,Bo // 2,Ana,1,Ana // 2,Bo,2,Ana"
    assert told(text) == "Bo > Ana; Ana > Bo"


def test_rows_that_repeat_a_games_id_and_score_count_once():
    numbered = [f"{number},{row}" for number, row in enumerate(SIX, 1)]
    assert told(" // ".join(["Match id,P1,P2,Score", *sorted(numbered * 2)])) == SIX_READ
    series = " // ".join(["Match id,P1,P2,Score", *sorted(numbered * 2), "6,Cy,Bo,11-4"])
    assert len(told(series).split(";")) == 13


def test_sums_beside_and_below_the_players_are_left_out():
    text = (
        "Pvm,Ana,Bo,Yhteensä // 2026-01-02,41,37,78 // 2026-01-03,20,60,80 // 2026-01-04,5,4,9 // ,66,101,167"
    )
    assert told(text, numbers="scores") == "Ana 41 > Bo 37; Bo 60 > Ana 20; Ana 5 > Bo 4"


def test_a_few_scores_typed_the_other_way_round_still_go_to_the_winner():
    text = "P1,P2,Winner,Score // " + "Ana,Cy,Cy,11-9 // " * 4 + "Ana,Bo,Bo,8-11"
    assert told(text) == "Cy 11 > Ana 9; " * 4 + "Bo 11 > Ana 8"


def test_points_that_do_not_pick_the_winner_are_a_stat():
    text = (
        "Game,Player,Result,Points // 1,Ana,W,5 // 1,Bo,L,9 // 1,Cy,L,2 // 2,Ana,L,7 // 2,Bo,W,8 // 2,Cy,L,1"
    )
    assert told(text) == "Ana > Bo = Cy; Bo > Ana = Cy"
    assert told(text.replace("W,5", "W,10")) == "Ana 10 > Bo 9 > Cy 2; Bo 8 > Ana 7 > Cy 1"


def test_games_written_from_both_sides_count_once():
    mirrors = [
        f"{second},{first},{'-'.join(score.split('-')[::-1])}"
        for first, second, score in (r.split(",") for r in SIX)
    ]
    assert told(" // ".join(["A,B,Score", *SIX, *mirrors])) == SIX_READ


def test_a_worksheet_that_repeats_the_games_is_no_question():
    games = [["P1", "P2", "Score"], *(row.split(",") for row in SIX)]
    ratings = [[*row, "Elo" if row is games[0] else 1500] for row in games]
    assert told(workbook(Games=games, Ratings=ratings)) == SIX_READ


def test_results_and_dates_come_from_another_worksheet():
    lineups = [["Match", "Player", "Team"], [1, "Ana", "A"], [1, "Bo", "B"], [2, "Ana", "A"], [2, "Cy", "B"]]
    results = [["Match", "Date", "Winner"], [2, "2026-01-09", "B"], [1, "2026-01-02", "A"]]
    data = workbook(Results=results, Lineups=lineups)
    assert told(data) == "Ana > Bo; Cy > Ana"
    assert [str(game.played_at) for game in inspect_games(data).sheet.games] == ["2026-01-02", "2026-01-09"]
