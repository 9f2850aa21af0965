"""Without the `db` fixture, so any query fails these tests."""

import io
import json

import numpy as np
import pytest
from django.core.management import CommandError, call_command

DUELS = [
    ("Ana", 1500, "Bo", 1450),
    ("Cy", 1900, "Di", 1800),
    ("Ana", 1520, "Bo", 1400),
    ("Bo", 1390, "Ana", 1530),
]


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out, stderr=io.StringIO())
    return out.getvalue()


@pytest.fixture(params=["rating", "Rating"])
def duels(tmp_path, request):
    rows = [f"{n},,1,{a},1,,{x}\n{n},,2,{b},2,,{y}\n" for n, (a, x, b, y) in enumerate(DUELS, 1)]
    (tmp_path / "games.csv").write_text(
        f"game,played_at,team,player,rank,score,{request.param}\n" + "".join(rows)
    )
    return str(tmp_path / "games.csv")


def test_network_uses_the_files_own_ratings(duels):
    report = json.loads(run("network", duels, "--format", "json"))
    expected = np.corrcoef([duel[1] for duel in DUELS], [duel[3] for duel in DUELS])[0, 1]
    assert (report["players"], report["links"], report["assortativity"]) == (4, 3, pytest.approx(expected))
    assert [group["names"] for group in report["groups"]] == [["Ana", "Bo"], ["Cy", "Di"]]
    table = run("network", duels)
    assert f"{expected:.4f}" in table
    assert "2 players, among them Cy and Di" in table


def test_simulate_follows_its_options_and_its_seed():
    options = ["simulate", "--system", "elo", "--games", "30", "--team-size", "2", "--no-scores"]
    one, again, other = (json.loads(run(*options, "--seed", seed, "--format", "json")) for seed in "112")
    assert one == again
    assert one["stages"] != other["stages"]
    assert (one["stages"][-1]["games"], one["scenario"]["scores"]) == (30, False)
    assert one["sentences"][0] in run(*options, "--seed", "1")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["network", "missing.csv"], "cannot be read"),
        (["simulate", "--matcher", "luck"], "no matcher"),
        (["simulate", "--spread", "nan"], "must be a number"),
        (["simulate", "--system", "luck"], "no rating system"),
    ],
)
def test_refusals(arguments, words):
    with pytest.raises(CommandError, match=words):
        run(*arguments)
