import pytest

from league.results import GameResult, TeamResult
from league.sheets.problems import SheetRefusal
from league.sheets.roster import read_roster
from league.sheets.similar import lookalikes
from tests.league.sheets.helpers import rows, workbook

DISCORD, STEAM = "123456789012345678", "76561197960287930"


def guesses(text):
    return {entry.name: entry.guess for entry in read_roster(rows(text)).entries}


@pytest.mark.parametrize(
    "text",
    [
        "Ana // Mark Strong // Agent 47",
        "Ana, Mark Strong, Agent 47",
        "Ana // Mark Strong; Agent 47; ana",
        "1. Ana // 2. Mark Strong //  // 3) Agent 47",
        "Name // Ana // Mark Strong // Agent 47",
        "Our club // #,Player,Town // 1,Ana,Oslo // 2,Mark Strong,Rome // 3,Agent 47,",
    ],
)
def test_a_list_of_names(text):
    assert guesses(text) == {"Ana": None, "Mark Strong": None, "Agent 47": None}


@pytest.mark.parametrize(
    "text",
    [
        "Ana, expert // Bo, Beginner // Cy",
        "Cy // Ana (pro) // Bo: new",
        "Ana expert, Bo beginner, Cy",
        "Ana,1 // Bo,-1 // Cy",
        "Ana\t1600 // Bo\t1400 // Cy",
        "Player;Elo // Ana;1.600,5 // Bo;1.400,5 // Cy;",
    ],
)
def test_strength_as_a_word_or_a_number(text):
    assert guesses(text) == {"Ana": 1, "Bo": -1, "Cy": None}


def test_a_number_after_every_name_is_a_rating():
    assert guesses("Ana 9 // Big Tom 3") == {"Ana": 1, "Big Tom": -1}
    assert guesses("Guest 1 // Guest 2") == {"Guest 1": None, "Guest 2": None}


@pytest.mark.parametrize(
    "data",
    [
        rows(f"Ana, {DISCORD}, {STEAM}"),
        rows(f"Ana <@{DISCORD}>, STEAM_0:0:11101"),
        rows(f"steamid64,Name,Discord ID // [U:1:22202],Ana,{DISCORD}"),
        workbook(Players=[["Ana", STEAM, DISCORD]]),
    ],
)
def test_ids_stay_exact(data):
    (entry,) = read_roster(data).entries
    assert (entry.name, entry.discord_id, entry.steam_id) == ("Ana", DISCORD, STEAM)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (rows("Ana,1.23457E+17"), "rounded_id"),
        (workbook(Players=[["Name", "Discord"], ["Ana", int(DISCORD)]]), "rounded_id"),
        (rows("Name,Discord // Ana,ana#1234"), "bad_id"),
        (rows("Name,Level // Ana,amazing"), "bad_guess"),
        (rows(f"Ana,{DISCORD} // Bo,{DISCORD}"), "duplicate_id"),
        (rows("Ana,weak // ana,strong"), "duplicate_player"),
    ],
)
def test_a_bad_roster_names_the_cause(data, code):
    with pytest.raises(SheetRefusal) as caught:
        read_roster(data)
    assert [problem.code for problem in caught.value.problems] == [code]


def games_of(*names):
    return [GameResult((TeamResult((name,)), TeamResult(("0",)))) for name in names]


@pytest.mark.parametrize(
    ("usual", "rare"),
    [
        ("Søren", "Soren"),
        ("Big Tom", "big_tom"),
        ("Michael", "Micheal"),
        ("Sarah", "Sara"),
        ("Ana Silva", "Silva, Ana"),
        ("Ana", "Ana S."),
    ],
)
def test_the_rarer_spelling_is_offered_for_merging(usual, rare):
    assert [(pair.name, pair.other) for pair in lookalikes(games_of(rare, usual, usual))] == [(rare, usual)]


def test_different_people_are_not_offered():
    numbered = [f"p{number:05}" for number in range(15_000)]
    assert (
        lookalikes(games_of(*numbered, "Tom", "Tim", "Daniel B", "Daniel K", "Player 1", "Player 12")) == []
    )
    assert lookalikes([GameResult((TeamResult(("Maria",)), TeamResult(("Marie",))))]) == []


def test_a_known_name_is_never_the_one_to_go():
    found = lookalikes(games_of("Jose", "Jose", "maria"), known=["José", "Maria", "Marie"])
    assert [(pair.name, pair.other) for pair in found] == [("Jose", "José")]


def test_a_table_without_names_is_refused():
    with pytest.raises(SheetRefusal, match="no column of names"):
        read_roster(b"Elo,Discord\n1800,123456789012345678\n1200,\n")
