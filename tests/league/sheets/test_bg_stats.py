import json
from datetime import datetime

import pytest

from league.errors import Refusal
from league.results import ALL_LOST, ALL_WON, TeamResult
from league.sheets.bg_stats import read_bg_stats
from league.sheets.reader import read_games
from tests.league.sheets.helpers import told

ANA, BO, CY, DI, NOBODY, ROBOT, TOM, OTHER_TOM = range(8)
PLAYERS = [
    *({"id": number, "name": name} for number, name in enumerate(["Ana", "Bo", "Cy", "Di"])),
    {"id": NOBODY, "name": "Anonymous player", "isAnonymous": True},
    {"id": ROBOT, "name": "Automa", "metaData": '{"isNpc":1}'},
    {"id": TOM, "name": "Tom"},
    {"id": OTHER_TOM, "name": "tom"},
]
TILES, GOLF, RESCUE = range(3)
GAMES = [
    {"id": TILES, "name": "Tiles", "highestWins": True},
    {"id": GOLF, "name": "Golf", "highestWins": False},
    {"id": RESCUE, "name": "Rescue", "cooperative": True, "noPoints": True},
]


def lost(player, score=None, **more):
    return {"playerRefId": player, "score": score, "winner": False, "rank": 0} | more


def won(player, score=None, **more):
    return lost(player, score, **more) | {"winner": True}


def play(*seats, game=TILES, **more):
    return {"playDate": "2025-03-01 19:00:00", "gameRefId": game, "playerScores": seats} | more


def export(*plays, encoding="utf-8"):
    return json.dumps({"players": PLAYERS, "games": GAMES, "plays": plays}, indent=1).encode(encoding)


@pytest.mark.parametrize(
    ("entry", "result"),
    [
        (play(lost(ANA, "8"), lost(BO, "5"), won(CY, "12")), "Cy 12 > Ana 8 > Bo 5"),
        (play(won(ANA, "12+7"), lost(BO, "-3+10--2+"), lost(CY, "1,5")), "Ana 19 > Bo 9 > Cy 1.5"),
        (play(won(ANA, 7), won(BO, 7), lost(CY, 0)), "Ana 7 = Bo 7 > Cy 0"),
        (play(won(ANA, "7"), lost(BO, "7")), "Ana 7 > Bo 7"),
        (play(won(ANA), won(BO)), "Ana = Bo"),
        (play(won(ANA), lost(BO, ""), lost(CY)), "Ana > Bo = Cy"),
        (play(won(ANA, rank=1), lost(BO, rank=3), lost(CY, rank=2)), "Ana > Cy > Bo"),
        (play(won(ANA, "3"), lost(BO, "9"), lost(CY, "5"), manualWinner=True), "Ana > Bo = Cy"),
        (play(won(ANA, "3"), lost(BO, "9"), lost(CY, "5"), game=GOLF), "Ana > Cy > Bo"),
        (play(won(ANA, "3"), lost(BO, "9"), lost(CY, "5"), scoringSetting=2), "Ana > Cy > Bo"),
        (play(won(ANA, "0"), lost(BO, "0"), scoringSetting=3), "Ana > Bo"),
        (play(won(ANA, team="0"), lost(BO, team="0")), "Ana > Bo"),
        (
            play(won(ANA, "9", team="1"), lost(BO, "4", team="0"), won(CY, "9", team="1"), usesTeams=True),
            "Ana+Cy 9 > Bo 4",
        ),
        (
            play(won(ANA, team="1"), lost(BO, team="0"), lost(CY, team="0"), usesTeams=True, game=RESCUE),
            "Ana > Bo+Cy",
        ),
    ],
)
def test_a_play_keeps_its_winners_and_places(entry, result):
    assert told(export(entry)) == result


@pytest.mark.parametrize(
    ("entry", "rank", "score"),
    [
        (play(won(ANA), won(BO), game=RESCUE), ALL_WON, None),
        (play(lost(ANA), lost(BO), game=RESCUE), ALL_LOST, None),
        (
            play(won(ANA, team="0"), won(BO, team="1"), game=RESCUE, scoringSetting=1, usesTeams=True),
            ALL_WON,
            None,
        ),
        (play(lost(ANA, "21"), lost(BO, "21"), scoringSetting=4), ALL_LOST, 21),
        (play(won(ANA, team="0"), won(BO, team="0"), usesTeams=True), ALL_WON, None),
    ],
)
def test_a_cooperative_play_is_one_unrated_team(entry, rank, score):
    rivals, together = read_games(export(play(won(CY), lost(DI)), entry)).games
    assert (rivals.rated, together.rated) == (True, False)
    assert together.teams == (TeamResult(("Ana", "Bo"), rank, score),)


def test_low_scores_are_kept_only_where_low_scores_win():
    data = export(play(won(ANA, "3"), lost(BO, "9"), game=GOLF))
    assert told(data, high_score_wins=False) == "Ana 3 > Bo 9"
    assert "only the places were kept (line 1)" in read_bg_stats(data, high_score_wins=True).notices[-1]


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (play(won(ANA), lost(BO), ignored=True), "ignored"),
        (play(won(ANA, "50")), "solo"),
        (play(won(ANA), game=RESCUE), "solo"),
        (play(lost(ANA), lost(BO), game=RESCUE, incomplete=True), "incomplete"),
        (play(won(ANA), lost(BO), scoringSetting=6), "cooperative"),
        (play(won(ANA), won(BO), won(CY)), "everyone won"),
        (play(lost(ANA, "5"), lost(BO, "3")), "no winner"),
        (play(won(ANA, "5"), lost(BO, "3"), scoringSetting=9), "incomplete"),
        (play(lost(ANA), lost(BO), won(NOBODY)), "anonymous"),
        (play(won(ANA), lost(ROBOT)), "the game itself"),
        (play(won(TOM), lost(OTHER_TOM)), "two players are called “Tom”"),
        (play(won(ANA), lost(ANA), lost(BO)), "two seats"),
        (play(won(ANA, team="0"), lost(BO, team="0"), lost(CY, team="1"), usesTeams=True), "part of a team"),
    ],
)
def test_what_has_no_result_is_skipped_with_its_reason(entry, reason):
    sheet = read_games(export(play(won(CY), lost(DI)), entry))
    assert sheet.players == ["Cy", "Di"]
    (skipped,) = sheet.skipped
    assert reason in skipped.reason and skipped.lines == [2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_plays_keep_their_times_and_the_titles_that_tell_them_apart(encoding):
    later = play(won(ANA), lost(BO), game=GOLF, playDate="2025-03-02 20:30:00")
    games = read_games(export(later, play(won(BO), lost(ANA)), encoding=encoding)).games
    assert [(game.played_at, game.map) for game in games] == [
        (datetime(2025, 3, 1, 19), "Tiles"),
        (datetime(2025, 3, 2, 20, 30), "Golf"),
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"matches": []}', "not an export of BG Stats"),
        (b'[{"winner": "Ana", "loser": "Bo"}]', "not an export of BG Stats"),
        (b'{"players": [], "games": [], "plays": [7]}', "not an export of BG Stats"),
        (b'{"a":' * 100_000, "not an export of BG Stats"),
        (export(play(won(ANA), lost(BO)))[:-20], "cut short"),
    ],
    ids=["object", "list", "shape", "nested", "cut"],
)
def test_other_json_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_games(data)
