from datetime import UTC, date, datetime

import pytest

from league.sheets.pgn import read_pgn
from league.sheets.problems import SheetRefusal
from league.sheets.reader import read_games
from tests.league.sheets.helpers import brief


def game(**tags):
    tags = {"Event": "Club night", "White": "Ana", "Black": "Bo", "Result": "1-0"} | tags
    return ("".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + "\n1. e4 e5\n\n").encode()


@pytest.mark.parametrize(
    ("tags", "when"),
    [
        ({"Date": "1993.??.??"}, date(1993, 1, 1)),
        ({"Date": "1993.05.??"}, date(1993, 5, 1)),
        ({"Date": "1993.??.17"}, date(1993, 1, 1)),
        ({"Date": "1993.00.00"}, date(1993, 1, 1)),
        ({"Date": "1993"}, date(1993, 1, 1)),
        ({"Date": "????.??.??"}, None),
        ({"Date": "0000.00.00"}, None),
        ({"Date": "17.05.1993"}, date(1993, 5, 17)),
        ({"UTCDate": "1993.05.17", "UTCTime": "??:??:??"}, date(1993, 5, 17)),
        ({"Date": "1993.05.17", "UTCDate": "????.??.??", "UTCTime": "19:00:00"}, date(1993, 5, 17)),
        ({"Date": "1993.??.??", "UTCDate": "1993.05.17"}, date(1993, 5, 17)),
        ({"UTCDate": "1993.05.17", "UTCTime": "19:00:00"}, datetime(1993, 5, 17, 19, tzinfo=UTC)),
    ],
)
def test_what_is_known_of_a_date_is_kept(tags, when):
    assert read_games(game(**tags)).games[0].played_at == when


def test_a_rough_date_is_told():
    (notice,) = read_pgn(game(Date="1993.05.17") + game(Date="1993.??.??")).notices
    assert "first day" in notice and "(line 9)" in notice


@pytest.mark.parametrize(
    ("tags", "reason"),
    [
        *(({"Black": name}, "a bye") for name in ("bye", "BYE", "Bye,", "- bye -", "spielfrei")),
        ({"Black": "?", "Termination": "bye"}, "a bye"),
        *(
            ({"White": name}, "anonymous")
            for name in ("?", "", "?, ?", "NN", "N.N.", "Anonymous", "Guest1234567")
        ),
        *(({"Result": result}, "forfeited") for result in ("+/-", "-/+", "--+", "- - -", "1-0 ff", "0F-1F")),
        *(({"Termination": text}, "forfeited") for text in ("Unplayed", "forfeit")),
        ({"Result": "0-0"}, "neither player scored"),
        ({"Result": "*"}, "unfinished"),
    ],
)
def test_what_two_known_players_did_not_play_out_is_skipped(tags, reason):
    sheet = read_games(game(White="Cy", Black="Di") + game(**tags))
    assert sheet.players == ["Cy", "Di"]
    ((told, lines),) = [(skipped.reason, skipped.lines) for skipped in sheet.skipped]
    assert reason in told and lines == [8]


@pytest.mark.parametrize(
    "tags",
    [
        *({"Black": name} for name in ("Bye, Anna", "Ann", "Nn1987", "White", "李")),
        *({"Termination": text} for text in ("Time forfeit", "forfeit on time", "Ana won - game abandoned")),
    ],
)
def test_real_names_and_losses_on_time_are_rated(tags):
    assert [brief(g) for g in read_games(game(**tags)).games] == [f"Ana > {tags.get('Black', 'Bo')}"]


def test_a_file_with_nothing_to_rate_says_why():
    with pytest.raises(SheetRefusal, match=r"no game that can be imported.*anonymous"):
        read_games(game(Black="NN"))
