"""Whole maps, round by round, as each server would tell them."""

import pytest

from league.sheets.servers import map_game, parse_event

BLUE, RED = ["A1", "A2", "A3", "A4", "A5"], ["B1", "B2", "B3", "B4", "B5"]
ROUNDS = 22
WHOLE = range(1, ROUNDS + 1)


def steam(name):
    return str(76561198000000000 + int.from_bytes(name.encode()[:2]))


def events_of(stays=(), *, get5=False, lines=None, matchid=18, stop_after=None):
    """Blue wins 13-9. `stays` has (name, team, rounds), in place of all the rounds for a regular."""
    named = {name for name, _, _ in stays}
    regulars = [(name, team, WHOLE) for team, names in enumerate((BLUE, RED)) for name in names]
    everyone = [stay for stay in regulars if stay[0] not in named] + list(stays)

    def event(kind, number, winner, listed=True):
        told = {"event": kind, "matchid": str(matchid) if get5 else matchid, "map_number": 0}
        red = min(number // 2, 9)
        for team, score in enumerate((number - red, red)):
            players = []
            for name, own, rounds in everyone:
                done = sum(each <= number for each in rounds)
                stats = {"kills": done, "deaths": done // 2, "assists": 0, "damage": 90 * done}
                stats |= {"rounds_played": done if get5 else number} | (lines or {}).get(name, {})
                if listed and own == team and (done if get5 else number in rounds):
                    players.append({"steamid": steam(name), "name": name, "stats": stats})
            told[f"team{team + 1}"] = {"score": score, "players": players}
        return told | {"winner": {"side": None, "team": winner}}

    last = stop_after or ROUNDS
    rounds = [event("round_end", number, "team1") for number in range(1, last + 1)]
    if stop_after:
        return [*rounds, event("map_result", last, None)] if get5 else rounds
    return [*rounds, event("map_result", last, "team1", listed=get5)]


def game_of(*args, **options):
    return map_game(map(parse_event, events_of(*args, **options)))


def lineups(game):
    return [sorted(team.players) for team in game.result.teams]


def without(names, gone, *added):
    return sorted({*names, *added} - {gone})


NOTHING = {"kills": 0, "deaths": 0, "damage": 0}
CASES = {
    "a visitor": ([("Vi", 0, [7])], [BLUE, RED]),
    "a visitor in the last round": ([("Vi", 1, [22])], [BLUE, RED]),
    "a sixth for a third of it": ([("Vi", 0, range(1, 8))], [BLUE, RED]),
    "a late substitute": ([("A5", 0, range(1, 19)), ("Su", 0, range(19, 23))], [BLUE, RED]),
    "an early one": ([("A5", 0, range(1, 7)), ("Su", 0, range(7, 23))], [without(BLUE, "A5", "Su"), RED]),
    "one at half time": ([("A5", 0, range(1, 12)), ("Su", 0, range(12, 23))], [BLUE, RED]),
    "a leaver whom nobody replaces": ([("B5", 1, range(1, 9))], [BLUE, RED]),
    "one who left at once": ([("B5", 1, [1])], [BLUE, RED[:4]]),
    "a round on the wrong side": ([("A5", 1, [22]), ("A5", 0, range(1, 22))], [BLUE, RED]),
    "two who change sides": (
        [("A5", 0, [1, 2]), ("B5", 1, [1, 2]), ("A5", 1, range(3, 23)), ("B5", 0, range(3, 23))],
        [without(BLUE, "A5", "B5"), without(RED, "B5", "A5")],
    ),
    "a real six against five": ([("Si", 0, WHOLE)], [[*BLUE, "Si"], RED]),
}


@pytest.mark.parametrize("get5", [False, True], ids=["MatchZy", "Get5"])
@pytest.mark.parametrize("case", CASES)
def test_only_those_who_really_played(case, get5):
    stays, expected = CASES[case]
    assert lineups(game_of(stays, get5=get5)) == expected


def test_get5s_result_alone_tells_a_visitor():
    assert lineups(map_game([parse_event(events_of([("Vi", 0, [7])], get5=True)[-1])])) == [BLUE, RED]


@pytest.mark.parametrize("deaths", [0, 1, ROUNDS])
def test_coaches_are_not_players(deaths):
    lines = dict.fromkeys(["Co", "Ch"], NOTHING | {"deaths": deaths})
    assert lineups(game_of([("Co", 0, WHOLE), ("Ch", 1, WHOLE)], lines=lines)) == [BLUE, RED]


def test_a_coach_who_dealt_some_damage_is_no_player_either():
    line = {"kills": 0, "deaths": 1, "damage": 12}
    assert lineups(game_of([("C1", 0, WHOLE)], lines={"C1": line})) == [BLUE, RED]


def test_a_coach_fills_no_empty_seat_but_a_player_who_hit_nobody_keeps_theirs():
    short = game_of([("A5", 0, []), ("Co", 0, WHOLE)], lines={"Co": NOTHING})
    assert lineups(short) == [BLUE[:4], RED]
    assert lineups(game_of(lines={"B5": NOTHING | {"deaths": 15}})) == [BLUE, RED]


def test_a_substitute_has_their_own_rounds_and_not_the_maps():
    blue = game_of([("A5", 0, range(1, 7)), ("Su", 0, range(7, 23))]).result.teams[0]
    assert dict(zip(blue.players, blue.stats, strict=True))["Su"]["rounds"] == 16


@pytest.mark.parametrize(
    "line", [{"kills": 9, "headshot_kills": 200}, {"deaths": 23}, {"kills": 111}, {"damage": -5}, {"5k": 5}]
)
def test_impossible_stats_go_and_their_player_stays(line):
    game = game_of(lines={"A1": line})
    assert (lineups(game), game.impossible) == ([BLUE, RED], ("A1",))
    assert [bool(line) for line in game.result.teams[0].stats] == [False, True, True, True, True]


@pytest.mark.parametrize("value", ["many", 1e300, 10**30, [], None, True])
def test_a_stat_that_is_no_count_is_unknown(value):
    line = game_of(lines={"A1": {"damage": value}}).result.teams[0].stats[0]
    assert line == {"kills": 22, "deaths": 11, "assists": 0, "rounds": 22}


@pytest.mark.parametrize(
    ("scores", "is_stopped"), [((7, 3), True), ((8, 8), True), ((12, 11), True), ((12, 12), False)]
)
def test_no_winner_is_a_draw_only_at_the_end_of_a_map(scores, is_stopped):
    result = events_of(get5=True, stop_after=min(sum(scores), ROUNDS))[-1]
    result["team1"]["score"], result["team2"]["score"] = scores
    assert map_game([parse_event(result)]).is_stopped == is_stopped
