import csv
import io
import json
import math
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command

from ratings.queries.ladders import official_ladder
from tests.support.leagues import add_history


def run(*args):
    output = io.StringIO()
    call_command(*args, stdout=output, stderr=io.StringIO())
    return output.getvalue()


def rows(*args):
    return list(csv.DictReader(io.StringIO(run(*args))))


def forecast(tmp_path, text, *options):
    (tmp_path / "games.csv").write_text(text)
    return {row["game"]: float(row["p"]) for row in rows("forecast", tmp_path / "games.csv", *options)}


# Elo's chance for a lead of 32, which one win between newcomers gives.
AFTER_ONE_WIN = 1 / (1 + 10 ** (-32 / 400))


def test_forecasts_keep_the_files_labels_and_follow_its_dates(tmp_path):
    text = """game,played_at,team,player,rank,score
final,2025-01-03,1,Bo,1,
final,2025-01-03,2,Ana,2,
007,2025-01-01,1,Ana,1,
007,2025-01-01,2,Bo,2,
race,2025-01-02,1,Cy,1,
race,2025-01-02,2,Di,2,
race,2025-01-02,3,Eli,3,
"""
    assert forecast(tmp_path, text, "--system", "elo") == pytest.approx(
        {"007": 0.5, "final": 1 - AFTER_ONE_WIN}
    )


def test_team_1_is_the_one_so_numbered_even_if_listed_second(tmp_path):
    text = "game,played_at,team,player,rank,score\n1,,1,Ana,1,\n1,,2,Bo,2,\n2,,2,Bo,1,\n2,,1,Ana,2,\n"
    assert forecast(tmp_path, text, "--system", "elo")["2"] == pytest.approx(AFTER_ONE_WIN)


def test_unlabelled_games_are_numbered_and_unrated_ones_teach_nothing(tmp_path):
    text = "winner,loser,rated\nAna,Bo,yes\nAna,Bo,no\nAna,Bo,yes\n"
    expected = {"1": 0.5, "2": AFTER_ONE_WIN, "3": AFTER_ONE_WIN}
    assert forecast(tmp_path, text, "--system", "elo") == pytest.approx(expected)


@pytest.mark.parametrize(("option", "message"), [("--system", "no rating system"), ("--preset", "no preset")])
def test_an_unknown_name_is_refused(tmp_path, option, message):
    with pytest.raises(CommandError, match=message):
        forecast(tmp_path, "winner,loser\nAna,Bo\n", option, "nope")


def test_forecasts_joined_to_a_real_history_beat_trueskill(data_folder):
    file = data_folder / "histories" / "foosball_office.csv"
    ranks = {(row["game"], row["team"]): row["rank"] for row in csv.DictReader(file.read_text().splitlines())}

    def log_loss(system):
        found = rows("forecast", file, "--system", system)
        return fmean(
            -math.log(float(row["p"]) if ranks[row["game"], "1"] == "1" else 1 - float(row["p"]))
            for row in found[len(found) // 2 :]
        )

    assert log_loss("joint") < log_loss("trueskill") < math.log(2)


def test_sbipr_leaves_an_unknown_part_empty(tmp_path):
    (tmp_path / "totals.csv").write_text("player,games,kills,deaths\nAna,10,200,100\nBo,10,100,200\n")
    ana, bo = rows("sbipr", tmp_path / "totals.csv")
    assert list(ana) == ["player", "op", "bp", "whr", "sbipr", "grade"]
    assert (ana["bp"], ana["whr"], ana["sbipr"]) == ("", "", ana["op"])
    assert float(ana["op"]) == pytest.approx(100 - float(bo["op"]))
    assert ana["grade"] < bo["grade"]


def test_sbipr_tidies_names_as_an_import_does(tmp_path):
    file = tmp_path / "totals.csv"
    file.write_text("player,games,kills,deaths\nAna\u200b  Lee,10,200,100\nBo,10,100,200\n")
    assert [row["player"] for row in rows("sbipr", file)] == ["Ana Lee", "Bo"]
    file.write_text("player,games,kills,deaths\n" + "Bo,10,100,200\n" * 20 + "\x1b[32mAna,10,200,100\n")
    with pytest.raises(CommandError, match=r"Line 22.*control character"):
        rows("sbipr", file)


@pytest.mark.parametrize("command", ["forecast", "network"])
def test_one_player_spelt_two_ways_is_pointed_out(tmp_path, command):
    (tmp_path / "games.csv").write_text("Winner,Loser\nAna,Bo\nBo,Ana\nAna.,Bo\n")
    remarks = io.StringIO()
    call_command(command, tmp_path / "games.csv", stdout=io.StringIO(), stderr=remarks)
    assert "--merge Ana.=Ana" in remarks.getvalue()


def test_compare_ratings_and_switch(mode):
    assert "Too few games to tell" in run("compare_ratings", "--league", "crew")
    add_history(mode, 12)
    assert "sbatr" in run("compare_ratings", "--league", "crew")
    found = json.loads(run("compare_ratings", "--league", "crew", "--format", "json", "--switch-to", "elo"))
    assert (found["games"], found["systems"]["finding"]) == (12, "too_few_games")
    assert official_ladder(mode).system == "elo"
