import json
from itertools import permutations

import pytest

from league.errors import Refusal
from league.sheets.servers import map_game, parse_event, read_matchzy_csv
from tests.league.sheets.helpers import brief, rows

IDS = {name: str(76561198000000001 + number) for number, name in enumerate(["Ana", "Bo", "Cy"])}
STATS = {"headshot_kills": 4, "3k": 1, "flash_assists": 2, "first_kills_t": 1, "first_kills_ct": 2}
STATS |= {"1v1": 1, "1v2": 1, "1v3": 0, "1v4": 0, "1v5": 0}


def payload(kind, scores, teams=((), ()), *, matchid=18, winner="team2"):
    event = {
        "event": kind,
        "matchid": matchid,
        "map_number": 0,
        "winner": winner and {"side": "2", "team": winner},
    }
    for key, score, names in zip(("team1", "team2"), scores, teams, strict=True):
        players = [
            {"steamid": IDS.get(name, name), "name": name, "stats": STATS | {"kills": score}}
            for name in names
        ]
        event[key] = {"score": score, "players": players}
    return event


def event(*args, **options):
    return parse_event(payload(*args, **options))


def test_matchzy_waits_for_the_last_round_in_any_order():
    earlier = event("round_end", (12, 9), (["Ana", "Cy"], ["Bo"]))
    last = event("round_end", (13, 9), (["Ana"], ["Bo"]))
    result = event("map_result", (13, 9), winner="team1")
    assert map_game([earlier, last]) is None
    assert map_game([earlier, result]) is None
    assert brief(map_game([earlier, result], wait=False).result) == "Ana+Cy 13 > Bo 9"
    for events in permutations([earlier, last, result]):
        game = map_game(events)
        assert game.steam_ids == IDS
        assert game.result.teams[0].stats == (
            {"kills": 13, "headshots": 4, "three_kills": 1},
            {"kills": 12, "headshots": 4, "three_kills": 1},
        )


def test_matchzys_win_for_team_2_may_be_a_draw():
    assert event("map_result", (12, 12)).ranks == [1, 1]


def test_get5_has_everything_in_its_result_and_bots_are_left_out():
    game = map_game([event("map_result", (9, 16), (["Ana", "BOT-3"], ["Bo"]), matchid="final")])
    assert brief(game.result) == "Bo 16 > Ana 9"
    assert game.result.teams[0].stats == (
        {
            "kills": 9,
            "headshots": 4,
            "three_kills": 1,
            "flash_assists": 2,
            "first_kills": 3,
            "clutches_won": 2,
        },
    )


@pytest.mark.parametrize(
    ("scores", "winner", "told"), [((15, 15), None, "Ana 15 = Bo 15"), ((5, 2), "team2", "Bo > Ana")]
)
def test_get5_draws_and_forfeits(scores, winner, told):
    assert (
        brief(map_game([event("map_result", scores, (["Ana"], ["Bo"]), matchid="1", winner=winner)]).result)
        == told
    )


def test_old_get5_has_scores_but_no_players():
    old = parse_event(
        {"event": "map_result", "matchid": "1", "map_number": 0, "team1_score": 16, "team2_score": 3}
    )
    assert (old.scores, old.ranks, map_game([old], wait=False)) == ((16, 3), [1, 2], None)


def test_equal_or_blank_names_lose_no_game():
    data = payload("map_result", (16, 9), (["Ana", "Cy"], ["Bo"]), matchid="1", winner="team1")
    data["team1"]["players"][1]["name"], data["team2"]["players"][0]["name"] = "ana", "\u200b"
    assert list(map_game([parse_event(data)]).steam_ids) == ["Ana", f"ana ({IDS['Cy']})", IDS["Bo"]]


def test_other_events_are_passed_over():
    assert parse_event({"event": "going_live", "matchid": 1}) is None


@pytest.mark.parametrize(
    "change",
    [{"matchid": None}, {"map_number": "x"}, {"team1": []}, {"team1": {"score": 1e400}}, {"winner": "team1"}]
    + [{"team1": {"score": 1, "players": players}} for players in (3, [3], [{"steamid": "12"}])],
)
def test_a_malformed_event_is_refused(change):
    with pytest.raises(Refusal) as caught:
        parse_event(payload("map_result", (13, 9)) | change)
    assert caught.value.code == "bad_event"


def test_matchzys_csv_leaves_out_spectators():
    text = (
        f"steamid64,team,name,kills,entry_wins,cash_earned // {IDS['Ana']},Owls,Ana,20,3,9 // "
        "{IDS['Bo']},Spectator,Bo,0,0,0"
    )
    ((player,),) = read_matchzy_csv(rows(text)).values()
    assert (player.steam_id, player.stats) == (IDS["Ana"], {"kills": 20, "first_kills": 3})
    with pytest.raises(Refusal, match="not a whole Steam id"):
        read_matchzy_csv(rows(text.replace(IDS["Ana"], "7.65612E+16")))


def test_what_a_real_server_wrote(data_folder):
    result = parse_event(json.loads((data_folder / "matchzy/map_result.json").read_text()))
    assert (result.match_id, result.scores, result.ranks) == ("18", (13, 9), [1, 2])
    teams = read_matchzy_csv((data_folder / "matchzy/match_data_map0_1.csv").read_bytes())
    assert [len(players) for players in teams.values()] == [5, 5]
    assert teams["team_Player1"][0].stats == {
        "kills": 26, "deaths": 14, "damage": 2078, "assists": 4, "five_kills": 0, "four_kills": 1,
        "three_kills": 2, "shots": 251, "hits": 59, "first_kills": 2, "headshots": 22,
    }  # fmt: skip
