import csv
import io
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import gaussian_kde

from league.errors import Refusal
from ratings.sbipr.files import rate_file
from ratings.sbipr.recipe import parse_recipe


def rate(*rows):
    return rate_file("\n".join(rows).encode())


def as_file(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def test_totals_follow_the_papers_formulas():
    rng = np.random.default_rng(0)
    t = {name: rng.integers(1, 50, 30) for name in ["wins", *parse_recipe().stats]}
    t |= {name: rng.integers(50, 99, 30) for name in ["games", "rounds", "shots"]}
    t["kills"] += t["headshots"]

    def rank(values):
        return np.array([gaussian_kde(values).integrate_box_1d(-np.inf, x) for x in values])

    kda, adr, wr = (
        (t["kills"] + t["assists"]) / t["deaths"],
        t["damage"] / t["rounds"],
        t["wins"] / t["games"],
    )
    op = 100 * rank(0.4 * rank(kda) + 0.4 * rank(adr) + 0.2 * rank(wr))
    battle = 0.1 * (t["three_kills"] + t["clutches_won"] + t["flash_assists"])
    battle += 0.15 * (t["four_kills"] + t["first_kills"]) + 0.2 * (t["five_kills"] + t["headshots"])
    hits = 0.37 * t["hits_head"] + 0.17 * t["hits_chest"] + 0.16 * t["hits_stomach"]
    hits += 0.08 * (t["hits_left_arm"] + t["hits_right_arm"]) + 0.07 * (
        t["hits_left_leg"] + t["hits_right_leg"]
    )
    bp, whr = 100 * rank(battle / t["games"]), 100 * rank(7 * hits / t["shots"])

    header, *rows = rate_file(
        as_file([{"player": f"p{i}"} | {k: v[i] for k, v in t.items()} for i in range(30)])
    ).rows()
    assert header == ["player", "op", "bp", "whr", "sbipr", "grade"]
    expected = np.array([op, bp, whr, 0.5 * op + 0.35 * bp + 0.15 * whr]).T
    np.testing.assert_allclose([row[1:5] for row in rows], expected, atol=1e-9)


def test_the_published_profiles_and_grades(data_folder):
    totals, published = (
        list(csv.DictReader((data_folder / "csgo" / name).read_text().splitlines()))
        for name in ("totals.csv", "profiles.csv")
    )
    # The authors' whr counted headshot kills where their text says hits on the head.
    profiles = rate_file(as_file([row | {"hits_head": row["headshots"]} for row in totals])).profiles
    for row in published:
        profile = profiles[row["player"]]
        assert profile.parts == pytest.approx({part: float(row[part]) for part in profile.parts}, abs=1e-8)
        assert profile.grade == row["grade"]
    counts = Counter(profile.grade for profile in profiles.values())
    assert [counts[grade] for grade in "ABCDEFG"] == [229, 418, 391, 401, 395, 396, 237]


def test_gamers_clubs_own_file(data_folder):
    report = rate_file((data_folder / "csgo/stat_lines.csv").read_bytes()).report
    assert (report.lines_read, len(report.left_out), report.stats_missing) == (3385, 20, ())


def test_impossible_lines_are_left_out_and_reported():
    rated = rate(
        "idPlayer,qtKill,qtDeath,qtRoundsPlayed,qtHits,qtShots,flWinner",
        "ana,10,10,10,5,5,1",
        "ana,10,11,10,5,9,1",
        "ana,10,5,10,6,5,1",
        "bo,51,5,10,5,9,0",
        "bo,50,5,10,5,9,0",
        "cy,-1,5,10,5,9,0",
    )
    assert [(line.line, line.reason) for line in rated.report.left_out] == [
        (3, "more deaths (11) than rounds (10)"),
        (4, "more hits (6) than shots (5)"),
        (5, "more kills (51) than rounds (10) × opponents (5)"),
        (7, "negative kills (-1)"),
    ]
    assert [profile.features["kda"] for profile in rated.profiles.values()] == [1, 10]
    assert len(rated.profiles["ana"].left_out) == 2
    assert "Not rated, for want of a usable line: “cy”." in rated.report.sentences()


def test_a_stat_known_for_some_games_is_a_rate_over_those_games():
    rows = ["player,kills,deaths,damage,rounds", "ana,10,5,,20", "Ana ,,7,1500,10", "bo,1,1,100,2"]
    profile = rate(*rows).profiles["ana"]
    assert profile.features == {"kda": 2, "adr": 150}
    assert profile.totals["kills"] == 20


def test_a_part_nobody_has_is_dropped_and_the_rest_rescaled():
    rated = rate("player,kills,deaths,headshots", "ana,9,3,1", "bo,4,4,3", "cy,2,8,2")
    ana = rated.profiles["ana"]
    assert ana.sbipr == pytest.approx((0.5 * ana.parts["op"] + 0.35 * ana.parts["bp"]) / 0.85)
    assert rated.rows()[1][3] is None
    assert rated.report.stats_used == ana.stats_used == ("kills", "deaths", "headshots")
    assert "shots" in rated.report.stats_missing


def test_a_typical_player_stays_typical_without_a_stat():
    rated = rate("player,headshots,five_kills", "ana,4,0", "bo,8,2", "cy,6,1", "di,6,", "ed,,1")
    assert [rated.profiles[name].sbipr for name in ("cy", "di", "ed")] == pytest.approx([50] * 3)
    assert rated.report.partly_known == ("di", "ed")


def test_zero_deaths_count_as_one_and_zero_shots_say_nothing():
    profiles = rate(
        "player,kills,deaths,shots,hits_head", "ana,7,0,0,0", "bo,0,3,10,0", "cy,3,3,10,5"
    ).profiles
    assert profiles["ana"].features == {"kda": 7}
    assert profiles["bo"].features == {"kda": 0, "whr": 0}


def test_identical_players_are_all_average():
    profiles = rate("player,kills,deaths,wins", "ana,1,3,1", "bo,2,6,1", "cy,3,9,1").profiles
    assert {(profile.sbipr, profile.grade) for profile in profiles.values()} == {(50, "D")}


@pytest.mark.parametrize(
    ("new", "old", "kills"),
    [("2024-05-06", "2020-01-01", 200), ("25/5/2024", "1/1/2020", 200), ("5/6/2024", "1/2/2020", 440)],
)
def test_the_latest_hundred_lines_count_by_date_unless_dates_are_unclear(new, old, kills):
    rated = rate("Name,K,D,Date", *[f"ana,2,1,{new}"] * 100, *[f"ana,50,1,{old}"] * 5)
    assert rated.profiles["ana"].totals == {"games": 100, "kills": kills, "deaths": 100}
    assert bool(rated.report.notices) == (kills == 440)


def test_a_games_file_supplies_wins_and_opponents():
    rated = rate(
        "game,played_at,team,player,rank,score,kills,deaths,rounds",
        *["1,,1,ana,1,,6,2,10", "1,,2,bo,2,,2,6,10"],
        *["2,,1,ana,1,,11,2,10", "2,,2,bo,1,,4,6,10"],
    )
    assert rated.profiles["ana"].features == {"kda": 3, "wr": 0.75}
    assert [(line.line, line.player) for line in rated.report.left_out] == [(4, "ana")]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["who,kills,deaths", "ana,1,2"], "headed “player”"),
        (["player,height", "ana,180"], "no stats to rate"),
        (["player,kills,deaths"], "no stats to rate"),
        (["player,kills,deaths", "ana,1,2", "bo,lots,2"], "Line 3.*not a number"),
        (["player,kills,deaths", "ana,1,2", ",1,2"], "Line 3.*cannot be empty"),
        (["player,kills,deaths", "ana,1,2", "bo,1,20000000000000"], "Line 3"),
        (["player,rounds,deaths", "ana,1,2"], "Every line of the file is impossible"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(rows, words):
    with pytest.raises(Refusal, match=words):
        rate(*rows)


cell = st.sampled_from(["", "0", "1", "7", "0.00000001", "999999999999"])


@given(st.lists(st.tuples(st.sampled_from("abcd"), *[cell] * 7), min_size=1, max_size=12))
def test_any_numbers_give_ratings_on_the_scale(rows):
    header = "player,games,kills,assists,deaths,headshots,five_kills,first_kills"
    for profile in rate(header, "z,1,1,1,1,1,1,1", *map(",".join, rows)).profiles.values():
        assert all(0 <= value <= 100 for value in [profile.sbipr, *profile.parts.values()])
        assert np.isfinite([*profile.features.values(), *profile.totals.values()]).all()
